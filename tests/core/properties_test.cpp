// Property tests on random graphs and tensors. The seed is fixed; `RC_PARAMS="seed=N"` overrides it.
#include <format>
#include <numeric>

#include <absl/strings/str_join.h>
#include <gmock/gmock.h>
// RapidCheck uses std::aligned_storage, which C++23 deprecates.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <rapidcheck.h>
#pragma GCC diagnostic pop

#include "core/io/graph/text_ir/writer.h"
#include "sim/device/device_layout.h"
#include "tests/support/graphs.h"
#include "tests/support/networks.h"
#include "tests/support/simulations.h"

namespace passlens::test {
namespace {

void expectProperty(const std::function<void()>& property) {
  setenv("RC_PARAMS", "seed=1", 0);  // NOLINT(concurrency-mt-unsafe)
  EXPECT_TRUE(rc::check(property));
}

template <class T>
T generateBelow(T end) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<T>(0, end));
}

const std::vector<std::string> kInputs{"x f32 4,4", "y f32 4,4", "w ref f32 4,4"};

/// A negative operand refers to a graph input.
struct RandomCall {
  std::string formatString;
  std::array<int, 2> operands{};
};

/// Returns random calls in which each uses the previous one, so that none is dead.
std::vector<RandomCall> generateRandomCalls() {
  static const std::vector<std::string> kCallFormats{"Add({0}, {1})",
                                                     "Mul({0}, {1})",
                                                     "Sub({1}, {0})",
                                                     "ReLU({0})",
                                                     "Tanh({0})",
                                                     "Square({0})",
                                                     "Transpose({0}, (I64(1), I64(0)))",
                                                     "Reshape({0}, (I64(4), I64(4)))",
                                                     "MatMul({0}, {1}) {{transpose_a: false, transpose_b: true}}"};
  std::vector<RandomCall> calls(1 + generateBelow<size_t>(8));
  for (int i = 0; RandomCall& call : calls) {
    call = {kCallFormats[generateBelow(kCallFormats.size())], {i - 1, generateBelow(i + 3) - 3}};
    ++i;
  }
  return calls;
}

/// Formats `calls` as IR lines. Call `i` gets the number `numbers[i]`.
std::vector<std::string> formatCallLines(const std::vector<RandomCall>& calls, const std::vector<int>& numbers) {
  const auto formatOperand = [&](int operand) {
    return operand < 0 ? "%" + kInputs[static_cast<size_t>(int64_t{operand} + 3)].substr(0, 1)
                       : "%" + std::to_string(numbers[static_cast<size_t>(operand)]);
  };
  std::vector<std::string> lines;
  for (int i = 0; const auto& [formatString, operands] : calls) {
    const std::string first = formatOperand(operands[0]);
    const std::string second = formatOperand(operands[1]);
    lines.push_back(std::format("{} = {} : f32 4,4", formatOperand(i++),
                                std::vformat(formatString, std::make_format_args(first, second))));
  }
  return lines;
}

std::vector<int> makeSequentialNumbers(size_t count) {
  std::vector<int> numbers(count);
  std::ranges::iota(numbers, 0);
  return numbers;
}

template <class T>
std::vector<T> shuffleItems(std::vector<T> items) {
  for (size_t i = 1; i < items.size(); ++i) std::swap(items[i], items[generateBelow(i + 1)]);
  return items;
}

std::vector<std::string> generateRandomLines() {
  const std::vector<RandomCall> calls = generateRandomCalls();
  return formatCallLines(calls, makeSequentialNumbers(calls.size()));
}

TEST(Properties, WriteThenReadIsIdentity) {
  expectProperty([] {
    const GraphPtr graph = parseGraphText(makeNetworkText(kInputs, generateRandomLines()));
    const std::string written = text_ir::writeGraph(*graph).text;
    RC_ASSERT(Diff(graph, parseGraphText(written)).getChangeCounts().getLevel() == ChangeLevel::None);
    RC_ASSERT(text_ir::writeGraph(*parseGraphText(written)).text == written);
  });
}

TEST(Properties, ShuffledAndRenumberedGraphHasEmptyDiff) {
  expectProperty([] {
    // Three branches that join at the end may be listed in any interleaving.
    std::vector<RandomCall> calls;
    std::vector<size_t> branchOrder;
    std::array<int, 4> starts{};
    for (size_t branch = 0; branch < 3; ++branch) {
      for (RandomCall call : generateRandomCalls()) {
        for (int& operand : call.operands) operand += operand < 0 ? 0 : starts[branch];
        calls.push_back(call);
        branchOrder.push_back(branch);
      }
      starts[branch + 1] = static_cast<int>(calls.size());
    }
    calls.push_back({"Sub({0}, {1})", {starts[1] - 1, starts[2] - 1}});
    calls.push_back({"Sub({0}, {1})", {starts[3], starts[3] - 1}});

    const std::vector<std::string> renumbered =
        formatCallLines(calls, shuffleItems(makeSequentialNumbers(calls.size())));
    std::vector<std::string> interleaved;
    for (const size_t branch : shuffleItems(branchOrder))
      interleaved.push_back(renumbered[static_cast<size_t>(starts[branch]++)]);
    interleaved.insert(interleaved.end(), renumbered.end() - 2, renumbered.end());
    const Diff diff(
        parseGraphText(makeNetworkText(kInputs, formatCallLines(calls, makeSequentialNumbers(calls.size())))),
        parseGraphText(makeNetworkText(shuffleItems(kInputs), interleaved)));
    RC_ASSERT(diff.getChangeCounts().getLevel() == ChangeLevel::None);
  });
}

TEST(Properties, PackThenUnpackIsIdentity) {
  expectProperty([] {
    const Format format = *rc::gen::element(Format::NC1HWC0, Format::FractalZ, Format::FractalNz, Format::NHWC,
                                            Format::HWCN, Format::C1HWNCoC0, Format::NDC1HWC0, Format::FractalZ3D);
    Shape shape(1 + generateBelow<size_t>(4));
    for (size_t axis = 0; axis < shape.size(); ++axis) shape[axis] = 1 + generateBelow<int64_t>(axis < 2 ? 40 : 5);
    std::vector<float> values(static_cast<size_t>(sim::getCheckedElementCount(shape)));
    std::ranges::generate(values, [value = 0.0F] mutable { return ++value; });
    const sim::DeviceLayout layout(format, shape, {});
    const sim::Tensor device = layout.packToDevice(makeFloatTensor(values, shape));
    RC_ASSERT(toDoubles(layout.unpackToHost(device)) == Doubles(values.begin(), values.end()));
    RC_ASSERT(std::ranges::count(toDoubles(device), 0.0) == device.getElementCount() - std::ssize(values));
  });
}

// Passes that change rounding declare it. They do so only for graphs that use the cube unit.
TEST(Properties, PipelinePreservesResults) {
  expectProperty([] {
    const std::vector<std::string> lines = generateRandomLines();
    const bool usesCube = std::ranges::any_of(lines, [](const std::string& line) { return line.contains("MatMul"); });
    RC_LOG() << absl::StrJoin(lines, "\n") << '\n';
    RC_ASSERT(LoweredNetwork(kInputs, lines).computeMaxRelativeError() < (usesCube ? 0.05 : 1e-5));
  });
}

}  // namespace

}  // namespace passlens::test
