#include "core/ir/dtype.h"

#include <algorithm>
#include <array>

namespace passlens {
namespace {

struct DTypeProperties {
  DType::Kind kind = DType::Unknown;
  std::string_view name;
  std::string_view abbreviation;
  std::string_view displayName;
  std::string_view numpyName;
  std::optional<int64_t> typeId;  ///< Absent above 45, where ids differ between releases.
  size_t byteSize = 0;
};

constexpr auto kDTypeProperties = std::to_array<DTypeProperties>({
    {DType::Unknown, "", "", "", "", {}, 0},
    {DType::Bool, "Bool", "Bool", "bool", "|b1", 30, 1},
    {DType::Int8, "Int8", "I8", "i8", "|i1", 32, 1},
    {DType::Int16, "Int16", "I16", "i16", "<i2", 33, 2},
    {DType::Int32, "Int32", "I32", "i32", "<i4", 34, 4},
    {DType::Int64, "Int64", "I64", "i64", "<i8", 35, 8},
    {DType::UInt8, "UInt8", "U8", "u8", "|u1", 37, 1},
    {DType::UInt16, "UInt16", "U16", "u16", "<u2", 38, 2},
    {DType::UInt32, "UInt32", "U32", "u32", "<u4", 39, 4},
    {DType::UInt64, "UInt64", "U64", "u64", "<u8", 40, 8},
    {DType::Float16, "Float16", "F16", "f16", "<f2", 42, 2},
    {DType::BFloat16, "BFloat16", "BF16", "bf16", "", 45, 2},
    {DType::Float32, "Float32", "F32", "f32", "<f4", 43, 4},
    {DType::Float64, "Float64", "F64", "f64", "<f8", 44, 8},
    {DType::Complex64, "Complex64", "C64", "c64", "<c8", {}, 8},
    {DType::Complex128, "Complex128", "C128", "c128", "<c16", {}, 16},
});
static_assert(kDTypeProperties.size() == DType::Complex128 + 1 &&
                  std::ranges::is_sorted(kDTypeProperties, {}, &DTypeProperties::kind),
              "kDTypeProperties must have one row per DType::Kind, in declaration order");

/// Returns the numeric dtype whose row satisfies `predicate`, or `std::nullopt`.
template <class Predicate>
std::optional<DType> findNumericDtypeIf(const Predicate& predicate) {
  const auto* row = std::ranges::find_if(kDTypeProperties.begin() + 1, kDTypeProperties.end(), predicate);
  return row == kDTypeProperties.end() ? std::nullopt : std::optional<DType>(row->kind);
}

}  // namespace

DType DType::fromName(std::string_view name) {
  DType dtype = findByName(name).value_or(DType());
  if (!dtype.isNumeric() && !name.empty()) dtype.unknownName_ = std::make_shared<const std::string>(name);
  return dtype;
}

std::optional<DType> DType::findByName(std::string_view name) {
  return findNumericDtypeIf(
      [name](const DTypeProperties& row) { return name == row.name || name == row.abbreviation; });
}

std::optional<DType> DType::parse(std::string_view text) {
  if (auto dtype = findByName(text)) return dtype;
  return findNumericDtypeIf([text](const DTypeProperties& row) { return text == row.displayName; });
}

std::optional<DType> DType::findByTypeId(int64_t id) {
  return findNumericDtypeIf([id](const DTypeProperties& row) { return id == row.typeId; });
}

std::optional<DType> DType::findByNumpyName(std::string_view name) {
  if (name.empty()) return std::nullopt;
  return findNumericDtypeIf([name](const DTypeProperties& row) { return name == row.numpyName; });
}

bool DType::isFloatingPoint() const {
  if (unknownName_) return unknownName_->contains("Float");
  return kind_ == Float16 || kind_ == BFloat16 || kind_ == Float32 || kind_ == Float64;
}

std::string_view DType::getName() const { return unknownName_ ? *unknownName_ : kDTypeProperties[kind_].name; }

std::string_view DType::getDisplayName() const {
  return unknownName_ ? *unknownName_ : kDTypeProperties[kind_].displayName;
}

std::string_view DType::getAbbreviation() const { return kDTypeProperties[kind_].abbreviation; }

std::string_view DType::getNumpyName() const { return kDTypeProperties[kind_].numpyName; }

size_t DType::getByteSize() const { return kDTypeProperties[kind_].byteSize; }

}  // namespace passlens
