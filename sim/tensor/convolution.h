// Computes a 2D convolution and its gradients, choosing the fastest algorithm for each. Images are NCHW and filters are
// OIHW.
#pragma once

#include "core/ops/attributes.h"
#include "sim/tensor/tensor.h"

namespace passlens::sim {

class Convolution {
 public:
  /// Infers the group count from the channel counts. Throws an `Error` if the shapes and `windows` are incompatible.
  Convolution(Shape inputShape, Shape filterShape, const std::array<Window, 2>& windows);

  [[nodiscard]] Tensor computeForward(const Tensor& x, const Tensor& filter) const;
  [[nodiscard]] Tensor computeInputGradient(const Tensor& dy, const Tensor& filter) const;
  [[nodiscard]] Tensor computeFilterGradient(const Tensor& dy, const Tensor& x) const;

 private:
  enum class Direction : uint8_t { Forward, BackwardInput, BackwardFilter };

  /// Returns true if one matrix product per image is the fastest algorithm.
  [[nodiscard]] bool shouldUseMatmul() const;
  [[nodiscard]] bool shouldUseWinograd(const Tensor& a, const Tensor& b) const;
  /// Runs the oneDNN primitive for `direction`, which writes one of `x`, `filter` and `y` and reads the other two.
  void runOneDnn(Direction direction, const Tensor& x, const Tensor& filter, const Tensor& y) const;

  Shape inputShape_;
  Shape filterShape_;
  Shape outputShape_;
  std::array<Window, 2> windows_;
};

}  // namespace passlens::sim
