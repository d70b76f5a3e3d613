#include "core/ops/operators.h"

#include <algorithm>
#include <array>

#include "core/ops/attributes.h"
#include "core/ops/schemas/families.h"
#include "core/support/strings.h"

namespace passlens {
namespace {

using std::string_view;

constexpr auto kPrefixes = std::to_array<string_view>(
    {"DoSignaturePrimitive::", "PrimitivePy::", "Primitive::", "S-Prim-", "S_Prim_", "PrimFunc_"});

constexpr auto kLegacyNames = std::to_array<std::pair<string_view, string_view>>(
    {{"return", "Return"}, {"make_tuple", "MakeTuple"}, {"tuple_getitem", "TupleGetItem"}, {"switch", "Switch"}});

constexpr auto kIgnoredKeys =
    std::to_array<string_view>({"visited", "unique_id", "forward_unique_id", "forward_node_name"});

/// Prefixes of the attributes in which Graph Engine records the names of an operator's ports.
constexpr auto kIgnoredGraphEngineKeyPrefixes =
    std::to_array<string_view>({"_input_name_", "_output_name_", "_ir_", "_opt_input", "is_input_const"});

constexpr auto kAnnotationKeys = std::to_array<string_view>(
    {"IsFeatureMapInputList", "IsFeatureMapOutput", "pri_format", "input_names", "output_names", "compile_info",
     "is_dynamic_len", "is_kernel_dynamic_impl", "side_effect_mem", "side_effect_propagate", "is_backend_insert",
     "cast_type", "insert_backend", kAssumptionKey});

}  // namespace

string_view getCanonicalOperator(string_view printedName) {
  for (const string_view prefix : kPrefixes) {
    if (printedName.starts_with(prefix)) printedName.remove_prefix(prefix.size());
  }
  for (const auto& [legacyName, canonicalName] : kLegacyNames) {
    if (printedName == legacyName) return canonicalName;
  }
  // Strip the counter of a graph generator such as `unpack_call.57`.
  const size_t last = printedName.find_last_not_of("0123456789");
  return last != string_view::npos && last > 0 && printedName[last] == '.' ? printedName.substr(0, last) : printedName;
}

StructuralOpKind getStructuralOpKind(const Node& node) {
  for (const OpSchema& schema : schemas::kStructuralSchemas) {
    if (node.op == schema.name) return schema.structuralKind;
  }
  return StructuralOpKind::None;
}

bool isRealKernel(const Node& node) {
  if (!isKernel(node)) return getStructuralOpKind(node) == StructuralOpKind::Return;
  return node.op != "Partial" && node.op != "StateSetItem" && node.op != "DynamicLossScale" &&
         !node.op.ends_with("Summary");
}

OpCategory getOpCategory(const Node& node) {
  if (!node.isCall()) return OpCategory::Input;
  if (!isKernel(node)) return OpCategory::Structural;
  if (isFusion(node)) return OpCategory::Fused;
  const OpSchema* schema = findOpSchema(node.op);
  return schema != nullptr ? schema->category : OpCategory::Arithmetic;
}

std::vector<string_view> getFusedOperators(string_view op) {
  constexpr string_view kPrefix = "FusionOp_";
  return op.starts_with(kPrefix) ? splitString(op.substr(kPrefix.size()), '_') : std::vector<string_view>();
}

std::vector<string_view> getOriginalOperatorNames(const Node& node) {
  const Value* attribute = node.findAttribute("_datadump_original_op_names");
  std::vector<string_view> names;
  if (const auto* items = attribute != nullptr ? attribute->getIf<Value::Sequence>() : nullptr) {
    for (const Value& item : *items) {
      if (const auto* name = item.getIf<std::string>()) names.push_back(*name);
    }
  }
  return names;
}

bool isFusion(const Node& node) {
  if (node.op.starts_with("FusionOp_")) return true;
  if (findIntegerAttribute(node, kFusionScopeKey) <= 0) return false;
  // A merged operator gets a new name. An operator that a graph fusion only rewrote keeps its name.
  const std::vector<string_view> names = getOriginalOperatorNames(node);
  return names.size() > 1 && !std::ranges::contains(names, node.name);
}

std::optional<int64_t> findFusionId(const Node& node) {
  if (const auto id = findIntegerAttribute(node, kFusionIdKey); id >= 0) return id;
  const auto scope = findIntegerAttribute(node, kFusionScopeKey);
  return scope > 0 ? scope : std::nullopt;
}

bool isIgnoredInDiff(string_view key) {
  const auto isKeyPrefix = [key](string_view prefix) { return key.starts_with(prefix); };
  return std::ranges::contains(kIgnoredKeys, key) || std::ranges::any_of(kIgnoredGraphEngineKeyPrefixes, isKeyPrefix);
}

bool isCompilerAnnotation(string_view key) {
  return key.starts_with("_datadump") || std::ranges::contains(kAnnotationKeys, key);
}

}  // namespace passlens
