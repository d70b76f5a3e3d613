// Computes matrix products with oneDNN.
#pragma once

#include "sim/tensor/tensor.h"

namespace passlens::sim {

/// Multiplies `a` and `b` over their last two axes and broadcasts the other axes. Throws an `Error` if the shapes are
/// incompatible.
Tensor matmul(const Tensor& a, const Tensor& b, bool transposesA = false, bool transposesB = false);

}  // namespace passlens::sim
