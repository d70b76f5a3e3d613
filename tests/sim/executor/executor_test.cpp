// Stepping through a simulation, and observing it.
#include "sim/executor/executor.h"

#include <gmock/gmock.h>

#include "tests/support/simulations.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;

/// Logs each event as the name of its hook and the operator of its node.
class EventLogger : public sim::ExecutionObserver {
 public:
  explicit EventLogger(GraphPtr graph) : graph_(std::move(graph)) {}

  void runBeforeKernel(NodeId node) override { logEvent("before", node); }
  void runAfterKernel(const sim::KernelExecution& execution) override { logEvent("after", execution.node); }
  void runAfterNode(NodeId node, const sim::RuntimeValue& value) override {
    logEvent(value.isUnknown() ? "unknown" : "value", node);
  }
  [[nodiscard]] const std::vector<std::string>& getEvents() const { return events_; }

 private:
  void logEvent(const std::string& hook, NodeId node) { events_.push_back(hook + " " + (*graph_)[node].op); }

  GraphPtr graph_;
  std::vector<std::string> events_;
};

/// Adds 10 to the outputs of one node, or replaces them by 10 if they are unknown.
class OutputIncrementer : public sim::ExecutionObserver {
 public:
  explicit OutputIncrementer(NodeId targetNode) : targetNode_(targetNode) {}

  [[nodiscard]] bool canReplaceOutputs() const override { return true; }
  std::optional<sim::Tensor> replaceOutput(NodeId node, size_t /*outputIndex*/, const sim::Tensor* computed) override {
    if (node != targetNode_) return std::nullopt;
    return sim::Tensor(static_cast<float>(10 + (computed != nullptr ? computed->getElement(0) : 0)));
  }

 private:
  NodeId targetNode_;
};

std::vector<std::string> logSimulationEvents(const std::vector<std::string>& lines) {
  const GraphPtr graph = makeGraphFromLines(lines);
  const auto logger = std::make_shared<EventLogger>(graph);
  sim::simulateGraph(*graph, {.observers = {logger}});
  return logger->getEvents();
}

TEST(Executor, StepRunsOneKernelAndSkipsStructuralOperators) {
  const GraphPtr graph = makeGraphFromLines(
      {"%0 = Neg(F32(2))", "%1 = MakeTuple(%0)", "%2 = TupleGetItem(%1, I64(0))", "%3 = Mul(%2, F32(3))"});
  const auto logger = std::make_shared<EventLogger>(graph);
  const sim::SimulationConfig config{.observers = {logger}};
  sim::Executor executor(*graph, config);
  EXPECT_THAT(logger->getEvents(), testing::IsEmpty());
  EXPECT_EQ(executor.step(), getCallByOperator(*graph, "Neg"));
  EXPECT_THAT(logger->getEvents(), ElementsAre("before Neg", "after Neg", "value Neg"));
  EXPECT_EQ(executor.step(), getCallByOperator(*graph, "Mul"));
  EXPECT_FALSE(executor.isFinished());
  EXPECT_FALSE(executor.step());
  EXPECT_TRUE(executor.isFinished());
  EXPECT_FALSE(executor.step());
  EXPECT_THAT(getOutputValues(std::move(executor).takeResult()), ElementsAre(-6));
}

TEST(Executor, StepsIntoEachCallOfSubgraph) {
  const GraphPtr graph = parseGraphText(
      "# IR entry: @main\nsubgraph @main() {\n  %0(a) = call @square(F32(3))\n  %1(b) = call @square(%0)\n"
      "  Return(%1)\n}\nsubgraph @square(%para1_x) {\n  %0(c) = Mul(%para1_x, %para1_x)\n  Return(%0)\n}\n");
  const sim::SimulationConfig config;
  sim::Executor executor(*graph, config);
  std::vector<std::string> operators;
  while (const NodeId kernel = executor.step()) operators.push_back((*graph)[kernel].op);
  EXPECT_THAT(operators, ElementsAre("Mul", "Mul"));
  EXPECT_THAT(getOutputValues(std::move(executor).takeResult()), ElementsAre(81));
}

TEST(Executor, ExposesFloatStatusBetweenSteps) {
  const GraphPtr graph = makeGraphFromLines({"%0 = Neg(F32(1e30))", "%1 = Mul(%0, %0)"});
  const sim::SimulationConfig config;
  sim::Executor executor(*graph, config);
  executor.step();
  EXPECT_FALSE(executor.getDeviceState().isFloatStatusSet());
  executor.step();
  EXPECT_TRUE(executor.getDeviceState().isFloatStatusSet());
  EXPECT_EQ(executor.getDeviceState().getOverflows().at(0).traceIndex, 1);
}

TEST(Executor, ResumesAfterCancellation) {
  const GraphPtr graph = makeGraphFromLines({"%0 = Neg(F32(2))", "%1 = Add(%0, %0)"});
  const sim::SimulationConfig config;
  sim::Executor executor(*graph, config);
  executor.step();
  const std::stop_source stopSource;
  stopSource.request_stop();
  EXPECT_THROW(executor.step(stopSource.get_token()), Canceled);
  while (!executor.isFinished()) executor.step();
  const sim::SimulationResult result = std::move(executor).takeResult();
  EXPECT_EQ(result.trace.size(), 2);
  EXPECT_THAT(getOutputValues(result), ElementsAre(-4));
}

TEST(Executor, RejectsResultOfUnfinishedSimulation) {
  const GraphPtr graph = makeGraphFromLines({"%0 = Neg(F32(2))"});
  const sim::SimulationConfig config;
  EXPECT_THROW(std::ignore = sim::Executor(*graph, config).takeResult(), std::logic_error);
}

TEST(ExecutionObserver, ReportsFailedKernelButDoesNotStartItsDependents) {
  EXPECT_THAT(logSimulationEvents({"%0 = Add(F32(1))", "%1 = Neg(%0)"}),
              ElementsAre("before Add", "after Add", "unknown Add", "unknown Neg", "unknown Return"));
}

TEST(ExecutionObserver, ReplacementsApplyInOrderAndReachUsersAndRetainedOutputs) {
  const GraphPtr graph = makeGraphFromLines({"%0 = Neg(F32(2))", "%1 = Add(%0, %0)"});
  const NodeId neg = getCallByOperator(*graph, "Neg");
  const auto incrementer = std::make_shared<OutputIncrementer>(neg);
  const sim::SimulationResult result =
      sim::simulateGraph(*graph, {.observers = {incrementer, incrementer}, .maxRetainedBytes = 1});
  EXPECT_THAT(getOutputValues(result), ElementsAre(36));
  ASSERT_EQ(result.retainedOutputs.size(), 1);
  EXPECT_THAT(toDoubles(result.retainedOutputs.at(neg).at(0).value_or(0.0F)), ElementsAre(18));
}

TEST(ExecutionObserver, ReplacementUnblocksDependentsOfUnsupportedOperator) {
  const GraphPtr graph = makeGraphFromLines({"%0 = Unsupported(F32(2))", "%1 = Neg(%0)"});
  const sim::SimulationResult result = sim::simulateGraph(
      *graph, {.observers = {std::make_shared<OutputIncrementer>(getCallByOperator(*graph, "Unsupported"))}});
  EXPECT_THAT(getOutputValues(result), ElementsAre(-10));
  EXPECT_EQ(result.failures.size(), 1);
  EXPECT_EQ(result.assumptions.size(), 1);
}

}  // namespace
}  // namespace passlens::test
