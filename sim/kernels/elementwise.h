// Builds element-wise kernels from scalar functions.
#pragma once

#include <algorithm>
#include <array>

#include "sim/runtime/kernel.h"

namespace passlens::sim {

/// A string literal as a template argument.
template <size_t kSize>
struct OperandName {
  // NOLINTNEXTLINE(google-explicit-constructor,modernize-avoid-c-arrays): deduces `kSize` from a literal
  constexpr OperandName(const char (&literal)[kSize]) : characters(std::to_array(literal)) {}

  [[nodiscard]] constexpr std::string_view getText() const { return {characters.data(), kSize - 1}; }

  std::array<char, kSize> characters;
};

/// Returns a kernel for the operator `name` that applies `Function` to the operands `kOperands` as floats.
template <OperandName... kOperands, class Function>
Kernel makeFloatKernel(std::string_view name, Function /*formula*/) {
  return {name, [](const KernelContext& context) -> KernelOutputs {
            return mapElements(Function(), context.getTensor(kOperands.getText())...);
          }};
}

/// Returns a kernel for the operator `name` that applies `Function` to the operands `kOperands`, as integers if all are
/// integers and otherwise as floats.
template <OperandName... kOperands, class Function>
Kernel makeNumericKernel(std::string_view name, Function /*formula*/) {
  return {name, [](const KernelContext& context) -> KernelOutputs {
            return mapPreservingIntegers(Function(), context.getTensor(kOperands.getText())...);
          }};
}

}  // namespace passlens::sim
