// Keeps the storage types of weights and results consistent with the kernels that use them.
#include <algorithm>
#include <set>

#include "core/support/strings.h"
#include "passes/ascend_v1/kernel_selection/kernel_table.h"
#include "passes/ascend_v1/layout/conversion_builders.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/device_types.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

// In-place updates

class WriteBackInserter {
 public:
  explicit WriteBackInserter(KernelTablePtr table) : table_(std::move(table)) {}

  [[nodiscard]] bool isInPlaceUpdate(const Node& node) const {
    const KernelRow* row = table_->findRow(node.op);
    return node.kernel && row != nullptr && !row->inPlaceInputs.empty();
  }

  [[nodiscard]] MatchResult checkNeedsWriteBack(const Match& match) const {
    if (hasTupleType(match.getNode("update")) || findMismatchedStorage(match.getGraph(), match.getRoot(), 0)) return {};
    return failMatch("the result already has the format and dtype of the updated weight");
  }

  void insertWriteBack(const Match& match, Rewriter& rewriter) const {
    convertResults(rewriter, match.getRoot(), [&](NodeId result, size_t index) {
      const auto storageType = findMismatchedStorage(rewriter, match.getRoot(), index);
      if (!storageType) return result;
      DeviceType currentType = match.getNode("update").kernel->outputs[index];
      const TypePtr type = makeTensorType(currentType.dtype, inferHostShape(rewriter, result));
      NodeId converted = result;
      // No TransData converts directly between two blocked formats.
      for (const DeviceType& nextType :
           {makeDefaultDeviceType(*type), DeviceType{currentType.dtype, storageType->format, storageType->shape}}) {
        if (type->shape->size() <= 1 || currentType.format == nextType.format ||
            currentType.format == storageType->format)
          continue;
        converted = createTransData(rewriter, converted, currentType, nextType, inferHostType(rewriter, result),
                                    match.getRoot());
        currentType = nextType;
      }
      if (currentType.dtype != storageType->dtype)
        converted = createCast(rewriter, converted, {currentType.dtype, storageType->format, storageType->shape},
                               storageType->dtype, type, match.getRoot());
      return NodeBuilder(rewriter, match.getRoot()).createDepend(result, converted);
    });
  }

 private:
  /// Returns the input that `result` overwrites, or an invalid id if there is none.
  [[nodiscard]] NodeId findOverwrittenInput(const Rewriter& graph, OutputRef result) const {
    const KernelRow* row = table_->findRow(graph[result.node].op);
    if (row == nullptr || result.getOutputIndex() >= row->inPlaceInputs.size()) return {};
    const auto operandIndex = row->inPlaceInputs[result.getOutputIndex()];
    return operandIndex ? graph.getInput(result.node, *operandIndex) : NodeId();
  }

  /// Returns the storage type of the parameter that result `index` of `update` overwrites, if it differs from the
  /// kernel's output type, or `std::nullopt` otherwise.
  [[nodiscard]] std::optional<DeviceType> findMismatchedStorage(const Rewriter& graph, NodeId update,
                                                                size_t index) const {
    OutputRef origin{update, index};
    const DeviceType* resultType = findDeviceType(graph, origin);
    while (graph[origin.node].isCall()) {
      const bool isConversion = containsListItem("Cast TransData Transpose Reshape", ' ', graph[origin.node].op);
      const NodeId previous = isConversion ? graph.getInput(origin.node, 0) : findOverwrittenInput(graph, origin);
      if (!previous) return {};
      origin = findProducer(graph, previous);
    }
    const DeviceType storageType = inferStorageType(graph, origin.node);
    if (resultType == nullptr || storageType.dtype.empty()) return {};
    return storageType.dtype != resultType->dtype || storageType.format != resultType->format
               ? std::optional(storageType)
               : std::nullopt;
  }

  KernelTablePtr table_;
};

Rule makeWriteBackRule(const PassOptions& options) {
  const WriteBackInserter inserter(KernelTable::fromOptions(options));
  return makeRule(
      matchCallIf(makeMessage("kernel that updates in place"),
                  [inserter](const Node& node) { return inserter.isInPlaceUpdate(node); }, {matchVariadic()})
          .bindTo("update"),
      {{"G2",
        {makeMessage("the result's format or dtype differs from the weight's, or the node has several results"),
         [inserter](Match& match) { return inserter.checkNeedsWriteBack(match); }}}},
      [inserter](Match& match, Rewriter& rewriter) { inserter.insertWriteBack(match, rewriter); },
      Rule::Order::Topological);
}

// BatchNorm statistics

std::vector<std::pair<NodeId, DeviceType>> collectStorageUpdates(const Match& match) {
  const Rewriter& graph = match.getGraph();
  const auto& kernel = match.getNode("norm").kernel;
  std::vector<std::pair<NodeId, DeviceType>> storageUpdates;
  for (size_t operandIndex = 0;
       kernel && operandIndex < std::min(kernel->inputs.size(), match.getBoundNodes("inputs").size()); ++operandIndex) {
    const NodeId producer = findProducer(graph, match.getBoundNodes("inputs")[operandIndex]).node;
    const DeviceType& target = kernel->inputs[operandIndex];
    if (graph[producer].isParameter() && inferStorageType(graph, producer).format != target.format)
      storageUpdates.emplace_back(producer,
                                  DeviceType{inferHostType(graph, producer)->dtype, target.format, target.shape});
  }
  return storageUpdates;
}

Rule makeRefreshParameterFormatRule() {
  const auto checkNeedsRefresh = [](Match& match) {
    return collectStorageUpdates(match).empty() ? failMatch("the parameters already have the kernel's formats")
                                                : MatchResult();
  };
  return makeRule(matchCall("BNTrainingUpdate", {matchVariadic("inputs")}).bindTo("norm"),
                  {{"G2", {makeMessage("a parameter's format differs from the kernel's"), checkNeedsRefresh}}},
                  [](Match& match, Rewriter& rewriter) {
                    for (const auto& [parameter, storage] : collectStorageUpdates(match))
                      rewriter.setKernel(parameter, {.outputs = {storage}});
                  });
}

// Splits that copy no data

MatchResult checkSplitsFirstAxis(Match& match) {
  const Node& split = match.getNode("split");
  const int64_t axis = findIntegerAttribute(split, split.op == "Split" ? "axis" : "split_dim").value_or(-1);
  return axis == 0 ? MatchResult() : failMatch("expected split axis 0, got %1", axis);
}

MatchResult checkInputOwnsMemory(Match& match) {
  const Rewriter& graph = match.getGraph();
  const Node& input = graph[findTupleItemIndex(graph, match.getNode("x")) ? graph.getInput(match["x"], 0) : match["x"]];
  const bool isNoOp = containsListItem("Reshape ExpandDims Squeeze Flatten FlattenGrad", ' ', input.op) ||
                      isAttributeTrue(input, "nop_op") || isAttributeTrue(input, "non_task");
  return isKernel(input) && !isNoOp ? MatchResult() : failMatch("the input is produced by %1", getDisplayName(input));
}

MatchResult checkUsersAcceptAliasedInput(Match& match) {
  const Rewriter& graph = match.getGraph();
  for (std::vector worklist = copyUses(graph, match.getRoot()); !worklist.empty();) {
    const NodeId id = worklist.back().user;
    worklist.pop_back();
    const StructuralOpKind kind = getStructuralOpKind(graph[id]);
    if (kind == StructuralOpKind::MakeTuple || kind == StructuralOpKind::TupleGetItem) {
      std::ranges::copy(graph.getUsers(id), std::back_inserter(worklist));
    } else if (kind == StructuralOpKind::Depend || kind == StructuralOpKind::Return ||
               containsListItem("Split SplitV Concat AllReduce AllGather Broadcast ReduceScatter", ' ', graph[id].op) ||
               isAttributeTrue(graph[id], "is_AICPU_kernel")) {
      return failMatch("%1 uses the result", getDisplayName(graph[id]));
    }
  }
  return {};
}

// Grouped filters

bool isFractalZ(const DeviceType& port) { return port.format == Format::FractalZ; }

/// Recomputes the shapes of the FRACTAL_Z ports of node `id` for `groupCount` groups. Returns the nodes connected to
/// those ports.
std::vector<NodeId> applyGroupLayout(Rewriter& rewriter, NodeId id, int64_t groupCount) {
  KernelSignature kernel = rewriter[id].kernel ? *rewriter[id].kernel : KernelSignature();
  std::vector<NodeId> neighbors;
  const auto updatePortShape = [&](DeviceType& port, const TypePtr& host) {
    if (!isFractalZ(port)) return false;
    port.shape =
        computeDeviceShape(port.format, host->shape.value_or(Shape()), {.groupCount = groupCount}).value_or(port.shape);
    return true;
  };
  for (size_t operandIndex = 0; operandIndex < std::min(kernel.inputs.size(), collectDataInputs(rewriter, id).size());
       ++operandIndex) {
    const NodeId input = rewriter.getInput(id, operandIndex);
    if (updatePortShape(kernel.inputs[operandIndex], inferHostType(rewriter, input)))
      neighbors.push_back(findProducer(rewriter, input).node);
  }
  // A structural operator forwards the FRACTAL_Z value through which it was reached.
  bool producesFractalZ = !rewriter[id].kernel;
  const std::vector<TypePtr> types = inferResultTypes(rewriter, id);
  for (size_t index = 0; index < std::min(types.size(), kernel.outputs.size()); ++index)
    producesFractalZ |= updatePortShape(kernel.outputs[index], types[index]);
  for (const Use use : producesFractalZ ? collectDataUses(rewriter, id) : std::vector<Use>()) {
    const auto& userKernel = rewriter[use.user].kernel;
    if (userKernel ? use.operandIndex < userKernel->inputs.size() && isFractalZ(userKernel->inputs[use.operandIndex])
                   : !isKernel(rewriter[use.user]))
      neighbors.push_back(use.user);
  }
  if (rewriter[id].kernel) rewriter.setKernel(id, std::move(kernel));
  if (isKernel(rewriter[id])) rewriter.setAttribute(id, "fracz_group", {groupCount});
  return neighbors;
}

MatchResult checkNeedsGroupLayout(Match& match) {
  const int64_t groupCount = findIntegerAttribute(match.getNode("conv"), "group").value_or(1);
  if (groupCount <= 1) return failMatch("group is %1", groupCount);
  return match.getNode("conv").findAttribute("fracz_group") == nullptr ? MatchResult()
                                                                       : failMatch("the node already has fracz_group");
}

void propagateGroupLayout(Match& match, Rewriter& rewriter) {
  const int64_t groupCount = findIntegerAttribute(match.getNode("conv"), "group").value_or(1);
  std::set visited{match.getRoot()};
  for (std::vector worklist{match.getRoot()}; !worklist.empty();) {
    const NodeId id = worklist.back();
    worklist.pop_back();
    for (const NodeId neighbor : applyGroupLayout(rewriter, id, groupCount)) {
      if (visited.insert(neighbor).second) worklist.push_back(neighbor);
    }
  }
}

}  // namespace

PassList makeStoragePasses() {
  PassList passes{
      {.name = "DealRefAndSpiltUnSupportedTransdata",
       .dumpName = "deal_ref_and_transdata_spilt",
       .summary =
           makeMessage("Writes the result of an in-place update back to its weight, in the weight's format and dtype."),
       .optionSpecs = {makeKernelTableOptionSpec()},
       .ruleFactory = makeWriteBackRule},
      makePass("RefreshParameterFormat", "refresh_parameter_format",
               makeMessage("Stores the parameters of a BNTrainingUpdate in its format."),
               makeRefreshParameterFormatRule()),
      makePass(
          "SplitOpOptimizer", "split_op_optimizer",
          makeMessage("Marks a split of the first axis as non_task, because its outputs can alias its input."),
          makeRule(
              matchAnyCall({"Split", "SplitV"}, {matchAny("x")}).bindTo("split"),
              {{"G2", {makeMessage("the node splits the first axis"), checkSplitsFirstAxis}},
               {"G3", requireStaticShape("split")},
               {"G4", {makeMessage("the input is a kernel result with its own memory"), checkInputOwnsMemory}},
               {"G5",
                {makeMessage("all users are AI Core kernels that neither split nor concatenate"),
                 checkUsersAcceptAliasedInput}}},
              [](Match& match, Rewriter& rewriter) { rewriter.setAttribute(match.getRoot(), "non_task", {true}); })),
      makePass(
          "SetFraczGroupAttr", "set_fracz_group_attr",
          makeMessage("Lays out the filter of a grouped convolution by groups, wherever it is in FRACTAL_Z."),
          makeRule(
              matchAnyCall({"Conv2D", "Conv2DBackpropInput", "Conv2DBackpropFilter"}, {matchVariadic()}).bindTo("conv"),
              {{"G2",
                {makeMessage("the convolution has several groups and no group layout yet"), checkNeedsGroupLayout}}},
              propagateGroupLayout))};
  for (Pass& pass : passes) pass.needsDeviceFormats = true;
  return passes;
}

}  // namespace passlens
