// Binds the operands and attributes of a call to the parameters in its operator's schema, because releases differ in
// whether they pass a parameter as an operand or as an attribute.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/ir/graph.h"
#include "core/ops/op_schema.h"

namespace passlens {

/// One parameter of an operator, bound to a call.
struct Argument {
  using Role = OpParameter::Role;

  std::string_view name;
  std::string_view key;  ///< The attribute name in release 1.3.
  Role role = Role::Data;
  std::optional<size_t> operandIndex;  ///< The operand that supplies the argument, or the first one if it is variadic.
  const Value* attribute = nullptr;    ///< The attribute that supplies it instead, or null.
};

/// Binds the parameters of the operator of `call`. `operandCount` excludes monads. Returns an empty list if the
/// operator has no schema.
std::vector<Argument> bindArguments(const Node& call, size_t operandCount);

/// Returns true if `call` may update operand `operandIndex` in place. `operandIndex` and `operandCount` exclude monads,
/// and `hasMonad` is true if the call has a monad operand. If no schema lists the written operands, returns true for
/// every operand of a call that has a monad or whose name suggests an update.
bool mayWriteOperand(const Node& call, size_t operandIndex, size_t operandCount, bool hasMonad);

/// Returns the index of the operand that an in-place update of the output of `call` also updates, or `std::nullopt`.
std::optional<size_t> findAliasedOperand(const Node& call);

}  // namespace passlens
