// Inserts conversions from and to the host format and dtype around every kernel. Later passes eliminate adjacent
// inverse conversions.
#include <algorithm>

#include "passes/ascend_v1/kernel_selection/data_flow.h"
#include "passes/ascend_v1/kernel_selection/scoring.h"
#include "passes/ascend_v1/layout/conversion_builders.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/device_types.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

/// Returns the data inputs of `call` for which its kernel has a port.
std::vector<NodeId> collectKernelInputs(const Rewriter& graph, NodeId call) {
  std::vector<NodeId> inputs = collectDataInputs(graph, call);
  inputs.resize(std::min(inputs.size(), graph[call].kernel->inputs.size()));
  return inputs;
}

/// Returns the dtype of `input` before any conversion. A constant is created in the dtype of `target`.
DType inferInputDtype(const Rewriter& graph, NodeId input, const DeviceType& target) {
  const Node& producer = graph[findProducer(graph, input).node];
  if (producer.isConstant()) return target.dtype;
  const DType storageDtype = producer.isCall() ? DType() : inferStorageType(graph, input).dtype;
  return storageDtype.empty() ? inferHostType(graph, input)->dtype : storageDtype;
}

/// Requires that no node of the graph satisfies `isInserted`, so that the pass does not insert its conversions twice.
Constraint requireNotYetInserted(Message requirement, bool (*isInserted)(const Node&)) {
  return requireGraphProperty(std::move(requirement), [isInserted](const Graph& graph) -> MatchResult {
    const auto found = std::ranges::find_if(graph.getNodes(), isInserted);
    return found == graph.getNodes().end()
               ? MatchResult()
               : failMatch("%1 shows that the pass has already run", getDisplayName(*found));
  });
}

/// Fails for a node that has no kernel or that the pass created, and for a kernel with one result that satisfies
/// neither `inputNeedsConversion` nor `outputNeedsConversion`.
template <class InputPredicate>
MatchResult checkNeedsConversion(const Match& match, const InputPredicate& inputNeedsConversion,
                                 bool (*outputNeedsConversion)(const Type&, const DeviceType&)) {
  const Rewriter& graph = match.getGraph();
  const auto& kernel = match.getNode("kernel").kernel;
  if (!kernel || match.getRoot().value >= graph.getOriginalGraph().size())
    return failMatch("no kernel is selected for the node");
  if (hasTupleType(match.getNode("kernel"))) return {};
  for (size_t operandIndex = 0; const NodeId input : collectKernelInputs(graph, match.getRoot())) {
    if (inputNeedsConversion(input, kernel->inputs[operandIndex++])) return {};
  }
  if (!kernel->outputs.empty() &&
      outputNeedsConversion(*inferHostType(graph, match.getRoot()), kernel->outputs.front()))
    return {};
  return failMatch("no input or output needs a conversion");
}

class TransDataInserter {
 public:
  MatchResult checkNeedsTransData(const Match& match) {
    const Rewriter& graph = match.getGraph();
    if (isFeatureMap_.empty()) analyzeGraph(graph);
    const auto inputNeedsConversion = [&](NodeId input, const DeviceType& target) {
      return needsTransData(*inferHostType(graph, input), target) || findBlockedLeafStorage(graph, input);
    };
    return checkNeedsConversion(match, inputNeedsConversion, needsTransData);
  }

  void insertConversions(const Match& match, Rewriter& rewriter) const {
    const auto kernel = match.getNode("kernel").kernel;
    for (uint32_t operandIndex = 0; const NodeId input : collectKernelInputs(rewriter, match.getRoot())) {
      NodeId value = input;
      if (const auto storageType = findBlockedLeafStorage(rewriter, input))
        value = convertToHostFormat(rewriter, value, *storageType, match.getRoot());
      if (needsTransData(*inferHostType(rewriter, input), kernel->inputs[operandIndex])) {
        const InputInfo inputInfo{
            inferStorageType(rewriter, value),
            isFeatureMap_[rewriter.getOriginalGraph()[match.getRoot()].operands[operandIndex].node]};
        const Format priorityFormat = computePriorityFormat({&inputInfo, 1}, {inferHostType(rewriter, value)});
        value = convertToDeviceFormat(rewriter, value, kernel->inputs[operandIndex], match.getRoot());
        rewriter.setAttribute(value, "pri_format", {std::string(priorityFormat.getCanonicalName())});
      }
      if (value != input) rewriter.setInput({match.getRoot(), operandIndex}, value);
      ++operandIndex;
    }
    convertResults(rewriter, match.getRoot(), [&](NodeId result, size_t index) {
      const bool needsConversion =
          index < kernel->outputs.size() && needsTransData(*inferHostType(rewriter, result), kernel->outputs[index]);
      return needsConversion ? convertToHostFormat(rewriter, result, kernel->outputs[index], match.getRoot()) : result;
    });
  }

 private:
  /// Computes the feature maps of `graph` and the storage type of each constant. Dumps omit that type; it is the one
  /// that the first use requests.
  void analyzeGraph(const Rewriter& graph) {
    isFeatureMap_ = computeFeatureMapFlags(graph);
    for (const NodeId call : computeExecutionOrder(graph)) {
      if (!graph[call].isCall() || !graph[call].kernel) continue;
      for (size_t operandIndex = 0; const NodeId input : collectKernelInputs(graph, call)) {
        if (const auto& value = graph[findProducer(graph, input).node].value)
          firstUses_.try_emplace(computeFingerprint(*value), graph[call].kernel->inputs[operandIndex]);
        ++operandIndex;
      }
    }
  }

  /// Returns the storage type of `input` if it is a parameter or constant that must first be converted to the host
  /// format, or `std::nullopt` otherwise.
  [[nodiscard]] std::optional<DeviceType> findBlockedLeafStorage(const Rewriter& graph, NodeId input) const {
    const NodeId producer = findProducer(graph, input).node;
    if (graph[producer].isCall()) return {};
    const auto firstUse =
        graph[producer].value ? firstUses_.find(computeFingerprint(*graph[producer].value)) : firstUses_.end();
    const bool isConvertedOnLoad = firstUse != firstUses_.end() && canConvertOnLoad(firstUse->second.format);
    const DeviceType storageType = isConvertedOnLoad ? firstUse->second : inferStorageType(graph, input);
    return needsTransData(*inferHostType(graph, input), storageType) ? std::optional(storageType) : std::nullopt;
  }

  IndexedVector<NodeId, bool> isFeatureMap_;
  /// Keyed by value, because the front end has merged equal constants.
  absl::flat_hash_map<Fingerprint, DeviceType> firstUses_;
};

Rule makeInsertTransDataRule(const PassOptions& /*options*/) {
  const auto inserter = std::make_shared<TransDataInserter>();
  return makeRule(matchAnyKernel(),
                  {{"G2", requireNotYetInserted(makeMessage("the graph has no TransData yet"),
                                                [](const Node& node) { return node.op == "TransData"; })},
                   {"G3",
                    {makeMessage("a port needs a TransData, or the node has several results"),
                     [inserter](Match& match) { return inserter->checkNeedsTransData(match); }}}},
                  [inserter](Match& match, Rewriter& rewriter) { inserter->insertConversions(match, rewriter); });
}

bool needsOutputCast(const Type& host, const DeviceType& port) {
  return host.dtype.isNumeric() && host.dtype != port.dtype;
}

bool needsInputCast(const Rewriter& graph, NodeId input, const DeviceType& target) {
  return inferHostType(graph, input)->dtype.isNumeric() && inferInputDtype(graph, input, target) != target.dtype;
}

void insertPortCasts(Match& match, Rewriter& rewriter) {
  const auto kernel = match.getNode("kernel").kernel;
  for (uint32_t operandIndex = 0; const NodeId input : collectKernelInputs(rewriter, match.getRoot())) {
    if (const DeviceType& target = kernel->inputs[operandIndex]; needsInputCast(rewriter, input, target)) {
      const DeviceType from{inferInputDtype(rewriter, input, target), target.format, target.shape};
      rewriter.setInput({match.getRoot(), operandIndex}, createCast(rewriter, input, from, target.dtype,
                                                                    inferHostType(rewriter, input), match.getRoot()));
    }
    ++operandIndex;
  }
  convertResults(rewriter, match.getRoot(), [&](NodeId result, size_t index) {
    const TypePtr type = inferHostType(rewriter, result);
    const bool needsConversion = index < kernel->outputs.size() && needsOutputCast(*type, kernel->outputs[index]);
    return needsConversion ? createCast(rewriter, result, kernel->outputs[index], type->dtype, type, match.getRoot())
                           : result;
  });
}

Rule makeInsertCastRule(const PassOptions& /*options*/) {
  const auto checkNeedsCast = [](Match& match) {
    return checkNeedsConversion(match, std::bind_front(needsInputCast, std::cref(match.getGraph())), needsOutputCast);
  };
  return makeRule(
      matchAnyKernel(),
      {{"G2", requireNotYetInserted(makeMessage("the graph has no inserted Cast yet"),
                                    [](const Node& node) { return isAttributeTrue(node, "is_backed_cast"); })},
       {"G3", {makeMessage("a port needs a Cast, or the node has several results"), checkNeedsCast}}},
      insertPortCasts);
}

}  // namespace

PassList makeConversionInsertionPasses() {
  return {
      {.name = "InsertTransOp",
       .dumpName = "insert_trans_op",
       .summary = makeMessage("Inserts a TransData on each kernel input and output that is not in the host format."),
       .needsDeviceFormats = true,
       .ruleFactory = makeInsertTransDataRule},
      {.name = "InsertCast",
       .dumpName = "insert_cast",
       .summary = makeMessage("Inserts a Cast on each kernel input and output that does not have the host dtype."),
       .needsDeviceFormats = true,
       .ruleFactory = makeInsertCastRule}};
}

}  // namespace passlens
