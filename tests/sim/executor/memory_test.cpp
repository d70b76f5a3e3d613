// Memory budgets, allocation failures and sharing in the simulator.
#include <gmock/gmock.h>

#include "app/analysis/numerics/bisection.h"
#include "core/support/memory_limit.h"
#include "sim/runtime/runtime_value.h"
#include "sim/tensor/parallel_for.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

TEST(MemoryBudget, DefaultsToThreeQuartersOfLimitAndNeverExceedsLimit) {
  EXPECT_EQ(sim::resolveMemoryBudget(0), getMemoryLimit() / 4 * 3);
  EXPECT_EQ(sim::resolveMemoryBudget(1000), 1000);
  EXPECT_EQ(sim::resolveMemoryBudget(SIZE_MAX), getMemoryLimit());
}

TEST(MemoryBudget, IncludesRetainedBytes) {
  constexpr size_t kParameterBytes = size_t{5} * 2 * 3 * sizeof(float);
  const GraphPtr graph = makeGraphFromLines({"Return(%a)"});
  EXPECT_NO_THROW(sim::checkMemoryBudget(*graph, kParameterBytes));
  EXPECT_THROW(sim::checkMemoryBudget(*graph, kParameterBytes, 1), sim::MemoryBudgetError);
}

TEST(MemoryBudget, BisectFailsInsteadOfSkippingSteps) {
  const TestDirectory directory;
  const auto run = passlens::Run::open({directory.writeFile("a.ir", makeIrText({"%0 = Neg(%a)"})),
                                        directory.writeFile("b.ir", makeIrText({"%0 = Abs(%a)"}))});
  const auto bisectOverBudget = [&] {
    runBisection({{run, StepId(0)}, {run, StepId(1)}}, {.simulationOptions = {.memoryBudget = 1}});
  };
  EXPECT_THAT(captureErrorMessage(bisectOverBudget),
              testing::AllOf(testing::HasSubstr("a.ir"), testing::HasSubstr("memory budget")));
}

TEST(ParallelLoop, RethrowsAllocationFailure) {
  const auto failInLastChunk = [](int64_t /*begin*/, int64_t end) {
    if (end == 64) throw std::bad_alloc();
  };
  EXPECT_THROW(sim::runParallelFor(64, sim::kChunkSize, failInLastChunk), std::bad_alloc);
}

TEST(Tuple, CopySharesElements) {
  const sim::RuntimeValue tuple{sim::RuntimeValue::Sequence(3, sim::RuntimeValue::makeUnknown())};
  const std::vector<sim::RuntimeValue> operands{tuple, tuple};
  EXPECT_EQ(operands[0].getIf<sim::RuntimeValue::Sequence>(), operands[1].getIf<sim::RuntimeValue::Sequence>());
  EXPECT_EQ(operands[0].collectBuffers().size(), 3);
}

}  // namespace
}  // namespace passlens::test
