// Defines the records that the device produces while it executes a kernel.
#pragma once

#include "core/ir/graph.h"
#include "sim/tensor/tensor.h"

namespace passlens::sim {

/// One execution of a kernel.
struct KernelExecution {
  enum class FlagAccess : uint8_t { None, Clear, Read };

  NodeId node;
  /// The maximum output magnitude as a fraction of its dtype's maximum, from 0 to 1. Negative if no output is floating
  /// point.
  float rangeUtilization = -1;
  FlagAccess flagAccess = FlagAccess::None;  ///< How the kernel accesses the float-status flag.
  bool floatStatusFlag = false;              ///< The flag after the kernel.
};

/// The non-finite results of one operator.
struct Overflow {
  enum class Cause : uint8_t { Arithmetic, Invalid, Conversion, Cube, CubeOperand };

  size_t traceIndex = 0;  ///< The index in `SimulationResult::trace`.
  NodeId node;
  std::string fusedOperator;  ///< The member operator that overflowed, if `node` is a FusionOp.
  Cause cause = Cause::Arithmetic;
  DType dtype;
  int64_t elementCount = 0;
  Integers firstPosition;  ///< The host coordinates of the first non-finite element.
  bool isSource = false;   ///< True if no input was tainted; false if it propagates an earlier overflow.
};

Message getDisplayName(Overflow::Cause cause);

}  // namespace passlens::sim
