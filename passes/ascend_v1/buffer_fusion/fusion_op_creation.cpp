// Replaces each group of kernels that share a fusion id with a FusionOp, and erases the fusion ids.
#include <algorithm>
#include <map>

#include "core/ops/fusion_boundary.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/device_types.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

/// The members of each group in topological order, keyed by subgraph and fusion id.
using FusionGroupMap = std::map<std::pair<SubgraphId, int64_t>, std::vector<NodeId>>;

FusionBoundary computeGroupBoundary(const Match& match) {
  return computeFusionBoundary(match.getGraph(), match.getBoundNodes("members"), UpdateStatePolicy::KeepAsOutput);
}

MatchResult checkNoCycle(Match& match) {
  const bool hasCycle =
      dependsOnAny(match.getGraph(), computeGroupBoundary(match).inputs, match.getBoundNodes("members"));
  return hasCycle ? failMatch("an input of the group is computed from one of its members") : MatchResult();
}

MatchResult checkNoRepeatedInput(Match& match) {
  const NodeId input = computeGroupBoundary(match).repeatedInput;
  return input ? failMatch("the members read %1 twice, which release 1.3 cannot fuse",
                           getDisplayName(match.getGraph()[input]))
               : MatchResult();
}

MatchResult checkGroupIsNontrivial(Match& match) {
  if (match.getBoundNodes("members").size() < 2)
    return failMatch("the group's other members were reassigned to other groups");
  return computeGroupBoundary(match).outputs.empty() ? failMatch("the group's results have no users") : MatchResult();
}

void removeFusionIds(const Match& match, std::string_view guardLabel, Rewriter& rewriter) {
  if (guardLabel == "G1" || guardLabel == "G2") return;
  for (const NodeId member : match.getBoundNodes("members")) {
    rewriter.removeAttribute(member, kFusionIdKey);
    // MindSpore has already set `output_used_num` by the time that it fails to build a group.
    if (guardLabel == "G4" && member != match.getRoot())
      rewriter.setAttribute(member, "output_used_num", makeIntegerSequence({std::ssize(rewriter.getUsers(member))}));
  }
}

NewCall makeFusionOpCall(const Rewriter& graph, const std::vector<NodeId>& members, const FusionBoundary& boundary) {
  NewCall fused{.op = "FusionOp", .inputs = boundary.inputs, .kernel = KernelSignature()};
  for (const NodeId member : members) {
    fused.op += "_" + graph[member].op;
    fused.attributes = mergeAttributes(
        copyAttributesByName(graph[member], "fracz_group " + std::string(kAssumptionKey)), std::move(fused.attributes));
    for (size_t operandIndex = 0; const NodeId input : collectDataInputs(graph, member)) {
      const auto& kernel = graph[member].kernel;
      const bool isLeaf =
          kernel && operandIndex < kernel->inputs.size() && inferStorageType(graph, input).dtype.empty();
      if (std::ranges::contains(boundary.inputs, input))
        fused.kernel->inputs.push_back(isLeaf ? kernel->inputs[operandIndex] : inferStorageType(graph, input));
      ++operandIndex;
    }
  }
  std::vector<TypePtr> types;
  for (const auto& [member, index] : boundary.outputs) {
    types.push_back(inferResultTypes(graph, member)[index]);
    const DeviceType* device = findDeviceType(graph, {member, index});
    fused.kernel->outputs.push_back(device != nullptr ? *device : makeDefaultDeviceType(*types.back()));
  }
  fused.type = types.size() == 1 ? types.front() : makeTupleType(std::move(types));
  if (!graph[members.back()].kernel) fused.kernel.reset();
  return fused;
}

/// Removes `node` from the inputs of each UpdateState that uses it, unless only the monad input would remain.
void removeUpdateStateUses(Rewriter& rewriter, NodeId node) {
  for (const Use use : copyUses(rewriter, node)) {
    if (getStructuralOpKind(rewriter[use.user]) != StructuralOpKind::UpdateState) continue;
    std::vector<NodeId> inputs;
    for (const Operand& input : rewriter[use.user].getInputs()) {
      if (input.node != node) inputs.push_back(input.node);
    }
    if (inputs.size() > 1) rewriter.setInputs(use.user, inputs);
  }
}

void replaceGroup(Match& match, Rewriter& rewriter, const PassOptions& options) {
  const std::vector<NodeId>& members = match.getBoundNodes("members");
  if (options.isReleaseAtLeast({1, 5})) {
    for (const NodeId member : members) removeUpdateStateUses(rewriter, member);
  }
  const FusionBoundary boundary = computeGroupBoundary(match);

  const NodeId fused = rewriter.createCall(makeFusionOpCall(rewriter, members, boundary), match.getRoot());

  for (size_t resultIndex = 0; const auto& [member, index] : boundary.outputs) {
    const NodeId result = boundary.outputs.size() == 1
                              ? fused
                              : NodeBuilder(rewriter, match.getRoot()).createTupleGetItem(fused, resultIndex++);
    if (!hasTupleType(rewriter[member])) rewriter.replaceAllUsesWith(member, result);
    for (const Use use : copyUses(rewriter, member)) {
      if (findTupleItemIndex(rewriter, rewriter[use.user]) == index) rewriter.replaceAllUsesWith(use.user, result);
    }
  }
  // Any remaining external use is a control dependency on a member with several results.
  for (const NodeId member : members) {
    for (const Use use : copyUses(rewriter, member)) {
      if (!findTupleItemIndex(rewriter, rewriter[use.user]) && !std::ranges::contains(members, use.user))
        rewriter.setInput(use, fused);
    }
  }
}

Rule makeReplacementRule(const PassOptions& options) {
  const auto groups = std::make_shared<FusionGroupMap>();
  const auto bindMembers = [groups](Match& match) -> MatchResult {
    const Node& node = match.getNode("last");
    const std::vector<NodeId>& members = (*groups)[{node.owner, findFusionId(node).value_or(0)}];
    if (members.empty() || members.back() != match.getRoot())
      return failMatch("the node is not the last member of its group");
    match.bindings.push_back({"members", members, true});
    return {};
  };
  Rule rule =
      makeRule(matchCallIf(makeMessage("kernel with a fusion id"),
                           [](const Node& node) { return findFusionId(node).has_value(); }, {matchVariadic()})
                   .bindTo("last"),
               {{"G2", {makeMessage("the node is the last member of its group"), bindMembers}},
                {"G3", {makeMessage("no input of the group depends on a member"), checkNoCycle}},
                {"G4", {makeMessage("the members read no external value twice"), checkNoRepeatedInput}},
                {"G5", {makeMessage("the group has at least two members and one result"), checkGroupIsNontrivial}}},
               [options](Match& match, Rewriter& rewriter) { replaceGroup(match, rewriter, options); });
  rule.onGuardFailure = removeFusionIds;
  rule.collectRoots = [groups](const Rewriter& graph) {
    for (const NodeId id : graph.computeTopologicalOrder()) {
      if (const auto fusionId = findFusionId(graph[id])) (*groups)[{graph[id].owner, *fusionId}].push_back(id);
    }
    std::vector<NodeId> lastMembers;
    for (const auto& [key, members] : *groups) lastMembers.push_back(members.back());
    return lastMembers;
  };
  return rule;
}

}  // namespace

Pass makeBufferFusionPass() {
  return {.name = "UbPatternFusion",
          .dumpName = "TbeBufferFusion",
          .summary = makeMessage("Replaces each fusion group with one FusionOp, and erases the fusion ids."),
          .releases = {"1.3", "1.5"},
          .ruleFactory = makeReplacementRule};
}

}  // namespace passlens
