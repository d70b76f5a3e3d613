// Generates random numbers that depend only on a key and an index, so that they are the same across steps and machines.
#pragma once

#include "sim/tensor/tensor.h"

namespace passlens::sim {

/// Returns a Float32 tensor of `shape`, uniformly distributed from `low` to `high` and determined by `key`.
Tensor generateUniform(uint64_t key, Shape shape, float low = 0, float high = 1);

}  // namespace passlens::sim
