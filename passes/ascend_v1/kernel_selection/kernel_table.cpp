#include "passes/ascend_v1/kernel_selection/kernel_table.h"

#include <algorithm>
#include <array>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/support/diagnostic.h"
#include "core/support/strings.h"

namespace passlens {
namespace {

using Json = nlohmann::json;

constexpr const char* kKernelsKey = "kernels";
constexpr const char* kRowKeys = "operators forms T F rule lowest_rank fusion reshape updates vendor aicpu exact";

template <class Enum>
using EnumName = std::pair<std::string_view, Enum>;

constexpr auto kFormatRuleNames = std::to_array<EnumName<KernelRow::FormatRule>>({
    {"fixed", KernelRow::FormatRule::Fixed},
    {"agnostic", KernelRow::FormatRule::Agnostic},
    {"producer", KernelRow::FormatRule::Producer},
    {"broadcast", KernelRow::FormatRule::Broadcast},
    {"reduce", KernelRow::FormatRule::Reduce},
});

constexpr auto kFusionTypeNames = std::to_array<EnumName<FusionType>>({
    {"opaque", FusionType::Opaque},
    {"elementwise", FusionType::Elementwise},
    {"convolution", FusionType::Convolution},
    {"reduction", FusionType::Reduction},
    {"segment", FusionType::Segment},
});

constexpr auto kFormatAbbreviations = std::to_array<EnumName<Format::Kind>>({
    {"D", Format::Default},
    {"5HD", Format::NC1HWC0},
    {"FZ", Format::FractalZ},
    {"NZ", Format::FractalNz},
    {"C6", Format::C1HWNCoC0},
    {"ZL", Format::FractalZnLstm},
});

/// Returns the format that `token` names or abbreviates, in its canonical spelling. Throws an `Error` if it is unknown.
Format parseTableFormat(std::string_view token) {
  for (const auto& [abbreviation, kind] : kFormatAbbreviations) {
    if (token == abbreviation) return kind;
  }
  const Format::Kind kind = Format::fromName(token).getKind();
  if (kind == Format::Unknown) throw Error(makeMessage("unknown format %1", token));
  return kind;
}

DType parseTableDtype(std::string_view token) {
  if (const std::optional<DType> dtype = DType::parse(token)) return *dtype;
  throw Error(makeMessage("unknown dtype %1", token));
}

KernelRow::Port::DtypeSpec parseDtypeSpec(std::string_view token) {
  if (token == "T") return KernelRow::Port::DtypePlaceholder::RowDtype;
  if (token == "any") return KernelRow::Port::DtypePlaceholder::HostDtype;
  return parseTableDtype(token);
}

template <class Element>
std::vector<Element> parseList(std::string_view list, std::string_view separators,
                               Element (*parseElement)(std::string_view)) {
  return splitTokens(list, separators) | std::views::transform(parseElement) | std::ranges::to<std::vector>();
}

/// Parses `token`, which has the syntax `dtype[|dtype...][:format][?|*]`. Throws an `Error` if it is invalid.
KernelRow::Port parsePort(std::string_view token) {
  KernelRow::Port port;
  if (token.ends_with('?') || token.ends_with('*')) {
    port.arity = token.ends_with('?') ? KernelRow::Port::Arity::Optional : KernelRow::Port::Arity::Variadic;
    token.remove_suffix(1);
  }
  const size_t colonOffset = token.find(':');
  port.dtypes = parseList(token.substr(0, colonOffset), "|", parseDtypeSpec);
  if (port.dtypes.empty()) throw Error(makeMessage("a port has no dtype"));
  if (colonOffset != std::string_view::npos) port.format = parseTableFormat(token.substr(colonOffset + 1));
  return port;
}

KernelRow::Signature parseSignature(std::string_view text) {
  const size_t arrowOffset = text.find("->");
  if (arrowOffset == std::string_view::npos)
    throw Error(makeMessage(R"(invalid entry in "forms": expected "inputs -> outputs", got "%1")", text));
  return {parseList(text.substr(0, arrowOffset), " ", parsePort),
          parseList(text.substr(arrowOffset + 2), " ", parsePort)};
}

/// Returns the enumerator that `row[key]` names, or the first of `choices` if `key` is absent. Throws an `Error` if the
/// name is not in `choices`.
template <class Enum>
Enum parseChoice(const Json& row, const char* key, std::span<const EnumName<Enum>> choices) {
  const std::string token = row.value(key, std::string(choices.front().first));
  for (const auto& [name, enumerator] : choices) {
    if (token == name) return enumerator;
  }
  const auto names = choices | std::views::keys | std::views::join_with(' ') | std::ranges::to<std::string>();
  throw Error(makeMessage("invalid value for %1: expected one of %3, got %2", key, token, names));
}

KernelRow parseRow(const Json& json) {
  for (const auto& entry : json.items()) {
    if (!containsListItem(kRowKeys, ' ', entry.key()))
      throw Error(makeMessage("unknown row key %1: expected one of %2", entry.key(), kRowKeys));
  }
  KernelRow row{.dtypes = parseList(json.value("T", "f16 f32"), " ", parseTableDtype),
                .formats = parseList(json.value("F", "D"), " ", parseTableFormat),
                .formatRule = parseChoice<KernelRow::FormatRule>(json, "rule", kFormatRuleNames),
                .fusionType = parseChoice<FusionType>(json, "fusion", kFusionTypeNames),
                .minRank = json.value("lowest_rank", size_t{0}),
                .reshapeType = json.value("reshape", ""),
                .isVendorDefined = json.value("vendor", false),
                .isAicpu = json.value("aicpu", false),
                .requiresExactPrecision = json.value("exact", false)};
  for (const Json& signature : json.at("forms")) row.signatures.push_back(parseSignature(signature.get<std::string>()));
  for (const Json& input : json.value("updates", Json::array()))
    row.inPlaceInputs.push_back(input.is_null() ? std::nullopt : std::optional(input.get<size_t>()));
  return row;
}

int computeLineNumber(std::string_view text, size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace

void KernelTable::addRows(std::string_view json, const std::string& file) {
  std::string operators;
  const auto makeRowError = [&](const Message& cause) {
    if (operators.empty()) return Error(file, cause);
    return Error(Diagnostic{file, computeLineNumber(json, json.find('"' + operators + '"')),
                            makeMessage("in the row of %1: %2", operators, cause)});
  };
  try {
    const Json table = Json::parse(json);
    for (const Json& entry : table.at(kKernelsKey)) {
      operators = entry.at("operators").get<std::string>();
      const auto row = std::make_shared<const KernelRow>(parseRow(entry));
      for (const std::string_view op : splitTokens(operators, " ")) rows_[std::string(op)] = row;
      operators.clear();
    }
  } catch (const Json::parse_error& error) {
    throw Error(
        Diagnostic{file, computeLineNumber(json, error.byte - 1), makeMessage("invalid JSON: %1", error.what())});
  } catch (const Json::exception& error) {
    throw makeRowError(makeMessage("%1", error.what()));
  } catch (const Error& error) {
    throw makeRowError(error.getDiagnostic().cause);
  }
}

KernelTablePtr KernelTable::fromOptions(const PassOptions& options) {
  static const KernelTablePtr kBuiltInTable = [] {
    const auto table = std::make_shared<KernelTable>();
    table->addRows(getBuiltInKernelTableJson(), "kernels.json");
    return table;
  }();
  const std::string& file = options.getValue(kKernelsKey);
  if (file.empty()) return kBuiltInTable;
  const auto table = std::make_shared<KernelTable>(*kBuiltInTable);
  FileBuffer buffer;
  table->addRows(runWithFileContext(file, [&] { return buffer.readFile(file); }), file);
  return table;
}

const KernelRow* KernelTable::findRow(std::string_view op) const {
  const auto found = rows_.find(absl::string_view(op.data(), op.size()));
  return found == rows_.end() ? nullptr : found->second.get();
}

FusionType KernelTable::getFusionType(std::string_view op) const {
  const KernelRow* row = findRow(op);
  return row == nullptr ? FusionType::Opaque : row->fusionType;
}

PassOptionSpec makeKernelTableOptionSpec() {
  return {kKernelsKey, makeMessage("A JSON file whose rows replace those of the built-in kernel table")};
}

}  // namespace passlens
