// Selects the formats and device dtypes of each kernel, and the storage format of each weight.
#include <algorithm>

#include "passes/ascend_v1/kernel_selection/data_flow.h"
#include "passes/ascend_v1/kernel_selection/scoring.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/device_types.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

constexpr const char* kReducePrecisionKey = "reduce_precision";

class KernelSelector {
 public:
  explicit KernelSelector(const PassOptions& options)
      : table_(KernelTable::fromOptions(options)),
        canReducePrecision_(options.isEnabled(kReducePrecisionKey)),
        fractalZ_(options.isReleaseBefore({1, 10}) ? Format::fromName("FracZ") : Format(Format::FractalZ)) {}

  void operator()(Match& match, Rewriter& rewriter) {
    if (isFeatureMap_.empty()) isFeatureMap_ = computeFeatureMapFlags(rewriter);
    const NodeId call = match.getRoot();
    const HostSignature host(rewriter, call);
    std::vector<InputInfo> inputInfos;
    for (const NodeId input : collectDataInputs(rewriter, call))
      inputInfos.push_back({inferStorageType(rewriter, input), isFeatureMap_[input]});
    const KernelRow* row = table_->findRow(rewriter[call].op);
    std::vector<KernelSignature> candidates = findCompatibleCandidates(match, host, row);
    if (candidates.empty()) {
      rewriter.setKernel(call, makeDefaultSignature(host));
      rewriter.setAttribute(call, std::string(kAssumptionKey), {kNoKernelRow});
    } else {
      KernelSignature kernel = assignDeviceShapes(
          selectBestCandidate(std::move(candidates), host, inputInfos, match.remarks), host, row->reshapeType);
      for (auto* ports : {&kernel.inputs, &kernel.outputs}) {
        for (DeviceType& port : *ports) {
          if (port.format == Format::FractalZ) port.format = fractalZ_;
        }
      }
      rewriter.setKernel(call, std::move(kernel));
      if (const auto axis = findIntegerAttribute(rewriter[call], "axis");
          axis && row->formatRule == KernelRow::FormatRule::Reduce)
        rewriter.setAttribute(call, "axis", makeIntegerSequence({*axis}));
      if (row->isAicpu) rewriter.setAttribute(call, "is_AICPU_kernel", {true});
      if (row->isVendorDefined) {
        rewriter.setAttribute(call, std::string(kAssumptionKey), {"vendor's formats"});
        match.addRemark(Remark::Kind::Assumption,
                        makeMessage("The candidates are an approximation of those that the vendor's library returns."));
      }
    }
    for (size_t operandIndex = 0; operandIndex < inputInfos.size(); ++operandIndex)
      assignParameterStorage(rewriter, call, operandIndex, row != nullptr && !row->inPlaceInputs.empty());
  }

 private:
  std::vector<KernelSignature> findCompatibleCandidates(Match& match, const HostSignature& host,
                                                        const KernelRow* row) const {
    const Node& node = match.getNode("kernel");
    const Value* format = node.findAttribute("format");
    if (row == nullptr || (format != nullptr && *format == Value{"NHWC"})) {
      match.addRemark(Remark::Kind::Assumption,
                      makeMessage("The kernel table has no row for %1, so the node stays in DefaultFormat.",
                                  row == nullptr ? node.op : "NHWC " + node.op));
      return {};
    }
    const std::vector<KernelSignature> allCandidates =
        enumerateKernelCandidates(match.getGraph(), match.getRoot(), host, *row);
    for (const PrecisionMode precisionMode : {PrecisionMode::Exact, PrecisionMode::Raised, PrecisionMode::Reduced}) {
      if (precisionMode != PrecisionMode::Exact &&
          (row->requiresExactPrecision || (precisionMode == PrecisionMode::Reduced && !canReducePrecision_)))
        break;
      std::vector<KernelSignature> compatibleCandidates = filterByPrecision(precisionMode, allCandidates, host);
      if (compatibleCandidates.empty()) continue;
      if (precisionMode == PrecisionMode::Raised)
        match.addRemark(Remark::Kind::Info,
                        makeMessage("No kernel supports the node's dtypes, so float16 runs as float32."));
      if (precisionMode == PrecisionMode::Reduced)
        match.addRemark(
            Remark::Kind::Info,
            makeMessage("No kernel supports the node's dtypes, so float32 runs as float16, and int64 as int32."));
      return compatibleCandidates;
    }
    match.addRemark(Remark::Kind::Assumption,
                    makeMessage("No kernel of %1 supports %2, so the node stays in DefaultFormat.", node.op,
                                formatKernelSignature(makeDefaultSignature(host))));
    return {};
  }

  static KernelSignature makeDefaultSignature(const HostSignature& host) {
    KernelSignature kernel;
    for (const TypePtr& type : host.inputs) kernel.inputs.push_back(makeDefaultDeviceType(*type));
    for (const TypePtr& type : host.outputs) kernel.outputs.push_back(makeDefaultDeviceType(*type));
    return kernel;
  }

  /// Sets the storage type of the parameter that feeds input `operandIndex` of `call`. A weight takes the format of its
  /// first use. An in-place update (`overridesFormat`) or any use of a Cast of the weight overrides that format.
  void assignParameterStorage(Rewriter& rewriter, NodeId call, size_t operandIndex, bool overridesFormat) const {
    const Format format = rewriter[call].kernel->inputs[operandIndex].format;
    NodeId producer = findProducer(rewriter, rewriter.getInput(call, operandIndex)).node;
    if (rewriter[producer].op == "Cast" && rewriter[producer].kernel && !isFeatureMap_[producer] &&
        rewriter.getInput(producer, 0)) {
      KernelSignature cast = *rewriter[producer].kernel;
      setKernelFormats(rewriter, producer, cast, format);
      rewriter.setKernel(producer, std::move(cast));
      producer = findProducer(rewriter, rewriter.getInput(producer, 0)).node;
      overridesFormat = true;
    }
    if (!rewriter[producer].isParameter()) return;
    DeviceType storageType = inferStorageType(rewriter, producer);
    if (rewriter[producer].isWeight && (storageType.dtype.empty() || overridesFormat)) {
      const bool canUseFormat =
          (format == Format::Default || canConvertOnLoad(format)) && !isGraphCallArgument(rewriter, producer);
      storageType = makeDeviceType(*inferHostType(rewriter, producer), inferHostType(rewriter, producer)->dtype,
                                   canUseFormat ? format : storageType.format);
    }
    const KernelSignature storage{.outputs = {std::move(storageType)}};
    if (!rewriter[producer].kernel || *rewriter[producer].kernel != storage) rewriter.setKernel(producer, storage);
  }

  /// Returns true if `weight` is passed to another graph, which takes its arguments in DefaultFormat.
  static bool isGraphCallArgument(const Rewriter& graph, NodeId weight) {
    return std::ranges::any_of(graph.getUsers(weight), [&](Use use) {
      return graph[use.user].op == "Partial" || graph[use.user].op == "call";
    });
  }

  KernelTablePtr table_;
  bool canReducePrecision_;
  Format fractalZ_;  ///< `Format::FractalZ`, spelled as the replayed release prints it.
  IndexedVector<NodeId, bool> isFeatureMap_;
};

MatchResult checkTypeIsInferred(Match& match) {
  return match.getNode("kernel").type ? MatchResult() : failMatch("the file contains no type for the node");
}

}  // namespace

Pass makeKernelSelectionPass() {
  return {
      .name = "SelectKernel",
      .dumpName = "select_kernel_after",
      .summary = makeMessage("Selects the formats and device dtypes of each kernel from the kernel table."),
      .optionSpecs = {makeKernelTableOptionSpec(),
                      makeBooleanOptionSpec(kReducePrecisionKey,
                                            makeMessage("Run float32 as float16 if no kernel supports float32"), true)},
      .ruleFactory = [](const PassOptions& options) {
        Rule rule =
            makeRule(matchAnyKernel(), {{"G2", {makeMessage("the node's type is inferred"), checkTypeIsInferred}}},
                     KernelSelector(options));
        rule.collectRoots = computeExecutionOrder;
        return rule;
      }};
}

}  // namespace passlens
