// Creates the nodes that convert the format or dtype of a value.
#pragma once

#include "core/rewrite/rule.h"
#include "passes/framework/pass_options.h"

namespace passlens {

/// Returns true if converting between `host` and `device` requires a TransData. A tensor of rank 0 or 1 has the same
/// layout in every format.
bool needsTransData(const Type& host, const DeviceType& device);

/// Converts `value` from the host format to the format of `target`, and returns the result. A tensor of lower rank is
/// first reshaped to rank 4 if the format requires it.
NodeId convertToDeviceFormat(Rewriter& rewriter, NodeId value, const DeviceType& target, NodeId prototype);

/// Converts `value` from `storageType` to the host format, and returns the result.
NodeId convertToHostFormat(Rewriter& rewriter, NodeId value, const DeviceType& storageType, NodeId prototype);

NodeId createTransData(Rewriter& rewriter, NodeId value, DeviceType from, DeviceType to, TypePtr type,
                       NodeId prototype);

/// Creates a Cast of `value` to `dtype`. Its host type is always `type`; only its device types show the conversion.
NodeId createCast(Rewriter& rewriter, NodeId value, const DeviceType& from, const DType& dtype, TypePtr type,
                  NodeId prototype);

/// Fails if `node` is a Cast that does more than round, such as a Cast to an integer or Boolean dtype. If `options`
/// replays a release, succeeds instead and records a miscompile on `match`.
MatchResult checkCastIsRemovable(Match& match, const Node& node, const PassOptions& options);

/// Replaces the uses of each result of `kernel` with `convertResult(result, index)`. A tuple is rebuilt from its
/// elements, but its UpdateState users stay connected to `kernel`.
void convertResults(Rewriter& rewriter, NodeId kernel, const std::function<NodeId(NodeId, size_t)>& convertResult);

}  // namespace passlens
