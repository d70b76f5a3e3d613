// Merges a Cast into a neighboring kernel, or changes its format to avoid a TransData.
#include <algorithm>
#include <expected>

#include "passes/ascend_v1/kernel_selection/candidates.h"
#include "passes/ascend_v1/layout/conversion_builders.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/device_types.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

Constraint requireCastKernel() {
  return {makeMessage("a kernel is selected for the node"), [](Match& match) {
            const auto& kernel = match.getNode("cast").kernel;
            return kernel && !kernel->inputs.empty() && !kernel->outputs.empty()
                       ? MatchResult()
                       : failMatch("no kernel is selected for the node");
          }};
}

NodePattern matchCast() { return matchCall("Cast", {matchAny("x")}).bindTo("cast"); }

/// A neighbor of a Cast, and the kernel signature with which it performs the conversion itself.
struct CastMergePlan {
  NodeId neighbor;
  KernelSignature kernel;
  std::optional<size_t> outputIndex;  ///< Set if the neighbor is the producer.
};

class CastMerger {
 public:
  explicit CastMerger(const PassOptions& options) : table_(KernelTable::fromOptions(options)), options_(options) {}

  [[nodiscard]] std::expected<CastMergePlan, Message> planMerge(Match& match) const {
    auto consumerPlan = planMergeIntoConsumer(match);
    if (consumerPlan) return consumerPlan;
    auto producerPlan = planMergeIntoProducer(match);
    if (producerPlan) return producerPlan;
    return std::unexpected(makeMessage("%1, and %2", consumerPlan.error(), producerPlan.error()));
  }

  void mergeCast(Match& match, Rewriter& rewriter) const {
    match.remarks.clear();
    auto [neighbor, kernel, outputIndex] = planMerge(match).value();
    match.bindMember("neighbor", neighbor);
    if (table_->findRow(rewriter[neighbor].op)->isVendorDefined)
      match.addRemark(Remark::Kind::Assumption,
                      makeMessage("The candidates are an approximation of those that the vendor's library returns."));
    rewriter.setKernel(neighbor, std::move(kernel));
    if (outputIndex) {
      std::vector<TypePtr> types = inferResultTypes(rewriter, neighbor);
      types[*outputIndex] = inferHostType(rewriter, match.getRoot());
      rewriter.setType(match["x"], types[*outputIndex]);
      if (match["x"] != neighbor) rewriter.setType(neighbor, makeTupleType(std::move(types)));
    }
    rewriter.replaceAllUsesWith(match.getRoot(), match["x"]);
  }

 private:
  [[nodiscard]] std::expected<CastMergePlan, Message> planMergeIntoConsumer(Match& match) const {
    const Rewriter& graph = match.getGraph();
    const std::vector<Use> uses = collectDataUses(graph, match.getRoot());
    if (uses.size() != 1) return std::unexpected(makeMessage("expected 1 user, got %1", uses.size()));
    const Node& consumer = graph[uses[0].user];
    if (!consumer.kernel || uses[0].operandIndex >= consumer.kernel->inputs.size())
      return std::unexpected(makeMessage("the node's user is %1", getDisplayName(consumer)));
    CastMergePlan plan{uses[0].user, *consumer.kernel};
    const DType& dtype = plan.kernel.inputs[uses[0].operandIndex].dtype = match.getNode("cast").kernel->inputs[0].dtype;
    if (!isKernelAvailable(graph, plan))
      return std::unexpected(
          makeMessage("%1 has no kernel that accepts %2", getDisplayName(consumer), dtype.getName()));
    if (const MatchResult check = checkCastIsRemovable(match, match.getNode("cast"), options_); !check)
      return std::unexpected(check.error());
    return plan;
  }

  [[nodiscard]] std::expected<CastMergePlan, Message> planMergeIntoProducer(Match& match) const {
    const Rewriter& graph = match.getGraph();
    if (const MatchResult check = requireSingleDataUse(makeNamedBinding("x")).test(match); !check)
      return std::unexpected(check.error());
    const auto tupleIndex = findTupleItemIndex(graph, match.getNode("x"));
    const NodeId id = tupleIndex ? graph.getInput(match["x"], 0) : match["x"];
    const size_t outputIndex = tupleIndex.value_or(0);
    if (!isKernel(graph[id]) || !graph[id].kernel ||
        outputIndex >= std::min(graph[id].kernel->outputs.size(), inferResultTypes(graph, id).size()))
      return std::unexpected(makeMessage("the input is produced by %1", getDisplayName(graph[id])));
    CastMergePlan plan{id, *graph[id].kernel, outputIndex};
    const DeviceType& result = plan.kernel.outputs[outputIndex] = match.getNode("cast").kernel->outputs[0];
    if (!isKernelAvailable(graph, plan))
      return std::unexpected(
          makeMessage("%1 has no kernel that produces %2", getDisplayName(graph[id]), formatType(result)));
    if (const MatchResult check = checkCastIsRemovable(match, graph[id], options_); !check)
      return std::unexpected(check.error());
    return plan;
  }

  [[nodiscard]] bool isKernelAvailable(const Rewriter& graph, const CastMergePlan& plan) const {
    const KernelRow* row = table_->findRow(graph[plan.neighbor].op);
    if (row == nullptr) return false;
    const auto areEquivalent = [](const DeviceType& a, const DeviceType& b) {
      return a.dtype == b.dtype && a.format == b.format;
    };
    return std::ranges::any_of(
        enumerateKernelCandidates(graph, plan.neighbor, HostSignature(graph, plan.neighbor), *row),
        [&](const KernelSignature& candidate) {
          return std::ranges::equal(candidate.inputs, plan.kernel.inputs, areEquivalent) &&
                 std::ranges::equal(candidate.outputs, plan.kernel.outputs, areEquivalent);
        });
  }

  KernelTablePtr table_;
  PassOptions options_;
};

Rule makeMergeCastRule(const PassOptions& options) {
  const CastMerger merger(options);
  const auto checkCanMerge = [merger](Match& match) {
    const auto plan = merger.planMerge(match);
    return plan ? MatchResult() : std::unexpected(plan.error());
  };
  return makeRule(
      matchCast(),
      {{"G2", requireCastKernel()},
       {"G3",
        {makeMessage("the Cast's only user, or else its producer, has a kernel that performs the conversion"),
         checkCanMerge}}},
      [merger](Match& match, Rewriter& rewriter) { merger.mergeCast(match, rewriter); });
}

/// Returns the format to assign to the matched Cast, or `std::nullopt` if its producer and users have no common format
/// or it feeds only Cast and MakeTuple nodes.
std::optional<Format> findCommonFormat(const Match& match) {
  const Rewriter& graph = match.getGraph();
  std::vector<Format> requestedFormats;
  bool feedsKernel = false;
  for (const Use use : collectDataUses(graph, match.getRoot())) {
    const Node& user = graph[use.user];
    const bool hasPort = user.kernel && use.operandIndex < user.kernel->inputs.size();
    requestedFormats.push_back(
        (hasPort ? user.kernel->inputs[use.operandIndex] : match.getNode("cast").kernel->outputs[0]).format);
    feedsKernel |= user.op != "Cast" && getStructuralOpKind(user) != StructuralOpKind::MakeTuple;
  }
  if (!feedsKernel) return {};
  const auto isRequestedByAllUsers = [&](const Format& format) {
    return std::ranges::count(requestedFormats, format) == std::ssize(requestedFormats);
  };
  const Format producerFormat = inferStorageType(graph, match["x"]).format;
  if (producerFormat == Format::Default || isRequestedByAllUsers(Format::Default)) return Format::Default;
  return isRequestedByAllUsers(producerFormat) ? std::optional(producerFormat) : std::nullopt;
}

MatchResult checkFormatCanChange(Match& match) {
  const auto format = findCommonFormat(match);
  if (!format) return failMatch("the Cast's producer and users have no common format");
  return *format == match.getNode("cast").kernel->outputs[0].format
             ? failMatch("the Cast is already in %1", format->getName())
             : MatchResult();
}

void assignCommonFormat(Match& match, Rewriter& rewriter) {
  KernelSignature kernel = *match.getNode("cast").kernel;
  setKernelFormats(rewriter, match.getRoot(), kernel, findCommonFormat(match).value_or(Format::Default));
  rewriter.setKernel(match.getRoot(), std::move(kernel));
}

}  // namespace

PassList makeCastOptimizationPasses() {
  Pass convertFormatPass =
      makePass("ConvertCastFormat", "convert_cast_format",
               makeMessage("Assigns a Cast the format of its producer or of its users, if that saves a TransData."),
               makeRule(matchCast(),
                        {{"G2", requireCastKernel()},
                         {"G3",
                          {makeMessage("the Cast's neighbors have a common format that differs from its own"),
                           checkFormatCanChange}}},
                        assignCommonFormat));
  convertFormatPass.needsDeviceFormats = true;
  return {{.name = "MergeCastToOp",
           .dumpName = "merge_cast_to_op",
           .summary =
               makeMessage("Merges a Cast into a neighboring kernel. Removing the Cast also removes a rounding step."),
           .optionSpecs = {makeKernelTableOptionSpec()},
           .needsDeviceFormats = true,
           .ruleFactory = makeMergeCastRule},
          std::move(convertFormatPass)};
}

}  // namespace passlens
