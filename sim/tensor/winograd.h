// Winograd convolution for 3 x 3 filters that preserve the image size, with 16 multiplications instead of 36. This is
// F(2 x 2, 3 x 3) of Lavin and Gray, "Fast Algorithms for Convolutional Neural Networks". Its only coefficients are 1
// and 1/2, so its rounding error is close to that of a direct sum, unlike larger tiles. oneDNN implements it only for
// AVX-512.
#pragma once

#include "sim/tensor/tensor.h"

namespace passlens::sim::winograd {

/// Returns true if the magnitudes of `a` and `b` are known to be small enough that no term overflows. The transforms
/// subtract terms, which would turn an infinity into NaN.
bool isOverflowSafe(const Tensor& a, const Tensor& b);

// Images are NCHW and filters are OIHW. The shapes must be compatible.
Tensor computeForward(const Tensor& x, const Tensor& filter);
Tensor computeInputGradient(const Tensor& dy, const Tensor& filter);
Tensor computeFilterGradient(const Tensor& dy, const Tensor& x);

}  // namespace passlens::sim::winograd
