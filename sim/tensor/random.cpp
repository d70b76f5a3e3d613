#include "sim/tensor/random.h"

#include "sim/tensor/parallel_for.h"

namespace passlens::sim {

Tensor generateUniform(uint64_t key, Shape shape, float low, float high) {
  Tensor result(DType::Float32, std::move(shape));
  runParallelForEach(result.getElementCount(), 1, [=, out = result.getMutableData()](int64_t i) {
    // SplitMix64, whose nth output does not depend on the previous outputs.
    uint64_t bits = key + (static_cast<uint64_t>(i + 1) * 0x9E3779B97F4A7C15U);
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    out[i] = low + ((high - low) * static_cast<float>(static_cast<int32_t>(bits >> 40U)) * 0x1p-24F);
  });
  return result;
}

}  // namespace passlens::sim
