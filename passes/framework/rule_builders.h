// Builds rules and passes from a pattern, a list of guards and a rewrite.
#pragma once

#include "core/ops/attributes.h"
#include "core/rewrite/constraints.h"
#include "passes/framework/host_types.h"
#include "passes/framework/node_builder.h"
#include "passes/framework/pass.h"

namespace passlens {

using PassList = std::vector<Pass>;

/// Returns a rule that first matches `pattern`, as guard `G1`, and then checks `guards` in order. Users see the labels
/// of `guards`, which start at `G2`.
Rule makeRule(NodePattern pattern, std::vector<Guard> guards, std::function<void(Match&, Rewriter&)> rewrite,
              Rule::Order order = Rule::Order::FromOutput);

/// Returns a pass whose `rule` does not depend on options.
Pass makePass(std::string name, std::string dumpName, Message summary, Rule rule);

/// Returns true if the device executes `node`, which excludes structural operators and graph calls.
bool isDeviceKernel(const Node& node);
NodePattern matchAnyKernel();
NodePattern matchTupleGetItem(NodePattern tuple, int64_t index);

/// Returns a reference to the pattern binding `name`, which failure reasons identify by that name.
BindingRef makeNamedBinding(const char* name);

Constraint requireFlag(const BindingRef& binding, const char* key, bool expected = true);
Constraint requireRank(const BindingRef& binding, size_t minRank, size_t maxRank);
Constraint requireStaticShape(const BindingRef& binding);
/// Requires that `binding` has at most one data use. Control dependencies are not counted.
Constraint requireSingleDataUse(const BindingRef& binding);
/// Requires that `binding` has the shape `()` or `(1)`.
Constraint requireSingleElement(const BindingRef& binding);

/// Fails with `reason`, for a rewrite that would change computed values. If `options` replays a release, succeeds
/// instead and records `reason` on `match` as a miscompile.
MatchResult rejectUnlessReplaying(Match& match, Message reason, const PassOptions& options);

}  // namespace passlens
