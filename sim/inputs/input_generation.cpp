// Generates values for the parameters and constants whose data a dump does not contain.
#include <algorithm>
#include <cmath>

#include "core/support/strings.h"
#include "sim/inputs/input_bindings.h"
#include "sim/runtime/runtime_value.h"
#include "sim/tensor/random.h"
#include "sim/tensor/tensor_math.h"

namespace passlens::sim {
namespace {

constexpr int64_t kDynamicDimSize = 2;

struct ValueRange {
  std::string_view keywords;
  float low = -1;
  float high = 1;
  bool isScalarOnly = false;
};

/// The first entry with a keyword that occurs in the node name applies. Order matters, because the name of an optimizer
/// state includes the name of its weight.
constexpr auto kValueRanges = std::to_array<ValueRange>({
    {"scale_sense loss_scale", 128, 128, true},
    {"learning_rate lr", 0.01F, 0.01F, true},
    {"eps", 1e-6F, 1e-6F, true},
    {"momentum beta rho", 0.9F, 0.9F, true},
    {"moment2 adam_v exp_avg_sq mean_square accum", 1e-4F, 1e-3F},
    {"moment adam_m exp_avg", -1e-3F, 1e-3F},
    {"gamma variance", 0.9F, 1.1F},
    {"beta bias mean", -0.1F, 0.1F},
    {"mask", 1, 1},
});

ValueRange chooseValueRange(const Node& leaf, const Shape& shape) {
  const int64_t count = getCheckedElementCount(shape);
  const auto* matchingRange = std::ranges::find_if(kValueRanges, [&](const ValueRange& range) {
    return (count == 1 || !range.isScalarOnly) &&
           std::ranges::any_of(splitString(range.keywords, ' '),
                               [&](std::string_view keyword) { return leaf.name.contains(keyword); });
  });
  if (matchingRange != kValueRanges.end()) return *matchingRange;
  if (count == 1) return {.low = 0.5F};
  if (leaf.isParameter() && !leaf.isWeight) return {};
  // Scale a weight so that multiplying by it preserves the variance of the input.
  const float limit =
      shape.size() < 2 || count == 0 ? 0.1F : std::sqrt(3 * static_cast<float>(shape[0]) / static_cast<float>(count));
  return {.low = -limit, .high = limit};
}

}  // namespace

Tensor generateInput(const Graph& graph, NodeId leaf, uint64_t seed) {
  const Node& node = graph[leaf];
  const auto* literal = node.value ? node.value->getIf<TensorLiteral>() : nullptr;
  // A constant created by a pass may be printed flattened, with its actual shape only in the type.
  Shape shape = node.type ? node.type->shape.value_or(Shape()) : Shape();
  if (literal != nullptr && computeElementCount(shape) != computeElementCount(literal->shape)) shape = literal->shape;
  std::ranges::replace_if(shape, [](int64_t size) { return size < 0; }, kDynamicDimSize);
  const uint64_t key =
      combineFingerprints(seed, computeFingerprint(node.name), static_cast<uint64_t>(getCheckedElementCount(shape)));
  if (const Tensor printedValues = literal != nullptr ? parseLiteralElements(*literal) : Tensor(DType::Float32, {0});
      printedValues.getElementCount() > 0) {
    const auto low = static_cast<float>(reduceAxes(Reduction::Min, printedValues, {0}).getElement(0));
    const auto high = static_cast<float>(reduceAxes(Reduction::Max, printedValues, {0}).getElement(0));
    return low == high ? broadcastTensor(low, shape) : generateUniform(key, shape, low, high);
  }
  // 0 and 1 are valid labels, indices and booleans. A single element may be a count, so it is set to 1.
  if (!(literal != nullptr ? literal->dtype : node.type->dtype).isFloatingPoint())
    return generateUniform(key, shape, getCheckedElementCount(shape) == 1 ? 1 : 0, 2).toInteger();
  const ValueRange range = chooseValueRange(node, shape);
  return generateUniform(key, shape, range.low, range.high);
}

}  // namespace passlens::sim
