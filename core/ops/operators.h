// Classifies operators and attributes by name, for all releases.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/ir/graph.h"
#include "core/ops/op_schema.h"

namespace passlens {

/// Returns `printedName` without the decorations of its dump format: `Add` for `PrimFunc_Add` and `S-Prim-Add`,
/// `MakeTuple` for `make_tuple`. Does not resolve the aliases in `OpSchema`.
std::string_view getCanonicalOperator(std::string_view printedName);

StructuralOpKind getStructuralOpKind(const Node& node);
inline bool isKernel(const Node& node) { return node.isCall() && getStructuralOpKind(node) == StructuralOpKind::None; }

/// Returns true if MindSpore's backend treats `node` as a "real kernel". This includes Return, and excludes Partial,
/// StateSetItem, DynamicLossScale and the summary operators.
bool isRealKernel(const Node& node);

/// Returns the element index that the TupleGetItem `node` selects. Returns `std::nullopt` for other nodes, or if the
/// index is not a non-negative constant. `Nodes` is `Graph` or `Rewriter`.
template <class Nodes>
std::optional<size_t> findTupleItemIndex(const Nodes& graph, const Node& node) {
  if (getStructuralOpKind(node) != StructuralOpKind::TupleGetItem || node.operands.size() != 2 ||
      !node.operands[1].node)
    return {};
  const std::shared_ptr<const Value>& value = graph[node.operands[1].node].value;
  const int64_t* index = value ? value->getIf<int64_t>() : nullptr;
  if (index == nullptr || *index < 0) return {};
  return static_cast<size_t>(*index);
}

/// Returns the category of `node`. An operator without a schema is `Arithmetic`.
OpCategory getOpCategory(const Node& node);

/// Returns the operators in the name of a `FusionOp_A_B`, in order, or an empty list for any other `op`.
std::vector<std::string_view> getFusedOperators(std::string_view op);

/// Returns true if `node` replaces a fusion group: a FusionOp, or a Graph Engine operator into which others were
/// merged.
bool isFusion(const Node& node);

/// Returns the names of the original operators that the Graph Engine operator `node` replaces.
std::vector<std::string_view> getOriginalOperatorNames(const Node& node);

/// Returns the id of the fusion group to which a buffer fusion pass assigned `node`, or `std::nullopt`.
std::optional<int64_t> findFusionId(const Node& node);
inline constexpr std::string_view kFusionIdKey = "fusion_id";
inline constexpr std::string_view kFusionScopeKey = "fusion_scope";  ///< Used by Graph Engine.

/// The attributes in which PassLens records the axis order of the inputs of a Graph Engine convolution.
inline constexpr std::string_view kImageOrderKey = "_image_order";
inline constexpr std::string_view kFilterOrderKey = "_filter_order";

/// The attribute with which PassLens marks a kernel whose formats depend on an assumption. Its value names the
/// assumption.
inline constexpr std::string_view kAssumptionKey = "passlens_assumed";

/// Returns true if attribute `key` only numbers a node or records the progress of a pass, so that diffs ignore it.
bool isIgnoredInDiff(std::string_view key);

/// Returns true if the compiler derives attribute `key` for its own use, so that it does not affect what a node
/// computes.
bool isCompilerAnnotation(std::string_view key);

}  // namespace passlens
