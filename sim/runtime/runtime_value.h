// Defines the values that nodes produce during a simulation.
#pragma once

#include <variant>

#include "core/ir/graph.h"
#include "sim/tensor/tensor.h"

namespace passlens::sim {

/// Mutable tensor storage. Depend and tuple operators share the `Buffer`, so an in-place update is visible through
/// every alias.
struct Buffer {
  Tensor tensor;
  /// The weight from which this buffer was loaded or converted. Dumps do not record which buffers the compiler aliases,
  /// so an update of the converted copy also updates the weight.
  std::shared_ptr<Buffer> aliasedWeight;
  bool isWeight = false;
  bool isTainted = false;  ///< Contains an infinity, a NaN or a saturated result.
  bool isUnknown = false;  ///< Depends on a node that failed, so `tensor` is invalid.
};

using BufferPtr = std::shared_ptr<Buffer>;

/// An element is `std::nullopt` if it depends on a failed node.
using OptionalTensors = std::vector<std::optional<Tensor>>;

struct RuntimeValue;
struct Frame;

struct Closure {
  SubgraphId graph;
  std::shared_ptr<Frame> enclosingFrame;     ///< The frame that contains the free variables.
  std::vector<RuntimeValue> boundArguments;  ///< The leading arguments, bound by Partial.
};

struct RuntimeValue {
  using Sequence = std::vector<RuntimeValue>;
  struct Monad {};

  /// Immutable tuple elements. Copies share them, so passing a tuple as an operand takes constant time.
  struct SharedSequence {
    SharedSequence(Sequence sequence);

    std::shared_ptr<const Sequence> elements;
  };

  /// `monostate` represents Python's `None`. Scalars are tensors of rank 0.
  std::variant<std::monostate, Monad, BufferPtr, SharedSequence, Closure, std::string> content;

  static RuntimeValue fromTensor(Tensor tensor);
  static RuntimeValue makeUnknown();
  /// Converts the IR constant `value`. Throws an `Error` for a tensor whose elements the dump elides.
  static RuntimeValue fromConstant(const Value& value);

  template <class T>
  [[nodiscard]] const T* getIf() const {
    if constexpr (std::is_same_v<T, Sequence>) {
      const auto* shared = std::get_if<SharedSequence>(&content);
      return shared != nullptr ? shared->elements.get() : nullptr;
    } else {
      return std::get_if<T>(&content);
    }
  }
  [[nodiscard]] bool isNone() const { return getIf<std::monostate>() != nullptr; }
  /// Returns true if this value is a single buffer that depends on a failed node.
  [[nodiscard]] bool isUnknown() const { return getIf<BufferPtr>() != nullptr && (*getIf<BufferPtr>())->isUnknown; }
  /// Returns the buffers of this value, with tuples flattened.
  [[nodiscard]] std::vector<BufferPtr> collectBuffers() const;
  [[nodiscard]] Tensors collectTensors() const;
  /// Like `collectTensors`, with `std::nullopt` for each unknown buffer.
  [[nodiscard]] OptionalTensors collectOptionalTensors() const;
  /// Returns the tensor, or a tuple of scalars as a vector. Throws an `Error` for any other kind of value.
  [[nodiscard]] Tensor toTensor() const;
};

/// Returns the printed elements of `literal` as a vector. Throws an `Error` if an element is not a number.
Tensor parseLiteralElements(const TensorLiteral& literal);

}  // namespace passlens::sim
