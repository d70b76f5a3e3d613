#include "core/ir/format.h"

#include <algorithm>
#include <array>

namespace passlens {
namespace {

enum class ElementOrder : uint8_t { Unknown, Host, Permuted, Padded, Blocked };

struct FormatProperties {
  Format::Kind kind = Format::Unknown;
  std::string_view name;
  ElementOrder order = ElementOrder::Unknown;
};

constexpr auto kFormatProperties = std::to_array<FormatProperties>({
    {Format::Unknown, "", ElementOrder::Unknown},
    {Format::Default, "DefaultFormat", ElementOrder::Host},
    {Format::ND, "ND", ElementOrder::Host},
    {Format::NCHW, "NCHW", ElementOrder::Host},
    {Format::NCDHW, "NCDHW", ElementOrder::Host},
    {Format::NHWC, "NHWC", ElementOrder::Permuted},
    {Format::HWCN, "HWCN", ElementOrder::Permuted},
    {Format::CHWN, "CHWN", ElementOrder::Permuted},
    {Format::ChannelLast, "ChannelLast", ElementOrder::Permuted},
    {Format::NDHWC, "NDHWC", ElementOrder::Permuted},
    {Format::DHWCN, "DHWCN", ElementOrder::Permuted},
    {Format::DHWNC, "DHWNC", ElementOrder::Permuted},
    {Format::NC1HWC0, "NC1HWC0", ElementOrder::Blocked},
    {Format::NC1HWC0C04, "NC1HWC0_C04", ElementOrder::Blocked},
    {Format::NDC1HWC0, "NDC1HWC0", ElementOrder::Blocked},
    {Format::C1HWNCoC0, "C1HWNCoC0", ElementOrder::Blocked},
    {Format::FractalZ, "FRACTAL_Z", ElementOrder::Blocked},
    {Format::FractalZC04, "FRACTAL_Z_C04", ElementOrder::Blocked},
    {Format::FractalZ3D, "FRACTAL_Z_3D", ElementOrder::Blocked},
    {Format::FractalNz, "FRACTAL_NZ", ElementOrder::Blocked},
    {Format::FractalZnLstm, "FRACTAL_ZN_LSTM", ElementOrder::Blocked},
    {Format::FractalZnRnn, "FRACTAL_ZN_RNN", ElementOrder::Blocked},
    {Format::NdRnnBias, "ND_RNN_BIAS", ElementOrder::Padded},
});
static_assert(kFormatProperties.size() == Format::NdRnnBias + 1 &&
                  std::ranges::is_sorted(kFormatProperties, {}, &FormatProperties::kind),
              "kFormatProperties must have one row per Format::Kind, in declaration order");

}  // namespace

Format Format::fromName(std::string_view name) {
  const auto* row = std::ranges::find(kFormatProperties, name, &FormatProperties::name);
  if (row != kFormatProperties.end()) return row->kind;
  Format format = name == "FracZ" ? FractalZ : Unknown;
  format.printedName_ = std::make_shared<const std::string>(name);
  return format;
}

bool Format::isHostOrder() const { return kFormatProperties[kind_].order == ElementOrder::Host; }

bool Format::isBlocked() const {
  // Graph Engine has many more formats than the table, and their names follow the same convention.
  if (kind_ == Unknown) return getName().starts_with("FRACTAL") || getName().contains("C1");
  return kFormatProperties[kind_].order == ElementOrder::Blocked;
}

std::string_view Format::getName() const { return printedName_ ? *printedName_ : kFormatProperties[kind_].name; }

std::string_view Format::getCanonicalName() const {
  return kind_ == Unknown ? getName() : kFormatProperties[kind_].name;
}

}  // namespace passlens
