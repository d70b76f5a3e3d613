// The simulator's implementation of one operator.
#pragma once

#include "sim/runtime/kernel_context.h"

namespace passlens::sim {

/// The output tensors of a kernel, implicitly constructible from one tensor or several.
struct KernelOutputs {
  Tensors tensors;

  // NOLINTBEGIN(google-explicit-constructor)
  KernelOutputs(Tensor output) { tensors.push_back(std::move(output)); }
  KernelOutputs(Tensors outputs) : tensors(std::move(outputs)) {}
  KernelOutputs(std::initializer_list<Tensor> outputs) : tensors(outputs) {}
  // NOLINTEND(google-explicit-constructor)
};

struct Kernel {
  enum class Unit : uint8_t {
    Vector,
    Cube,
    Copy,        ///< Moves elements without computing on them, so it neither overflows nor saturates.
    Conversion,  ///< Like `Copy`, but a change of dtype is checked for overflow even if the input has overflowed.
  };

  std::string_view name;  ///< The canonical name in the operator's `OpSchema`, which also lists its aliases.
  KernelOutputs (*compute)(const KernelContext&);
  Unit unit = Unit::Vector;
};

}  // namespace passlens::sim
