// Describes each known operator once: its names, category and parameters. The entries are in `core/ops/schemas`.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "core/ir/graph.h"

namespace passlens {

/// Structural operators forward or order values without computing anything. Every other call is a kernel.
enum class StructuralOpKind : uint8_t { None, Load, Depend, UpdateState, MakeTuple, TupleGetItem, Return };

/// What the simulator's interpreter does itself for an operator that has no kernel and is not structural.
enum class Intrinsic : uint8_t { None, MakeSequence, GetItem, Identity, Switch, SwitchLayer, Call, Partial };

enum class OpCategory : uint8_t {
  Convolution,  ///< Includes matrix products and recurrent cells.
  Normalization,
  Activation,
  Pooling,  ///< Includes reductions.
  Conversion,
  ShapeManipulation,
  Optimizer,  ///< Includes assignments.
  Fused,
  Control,  ///< Includes collectives.
  Arithmetic,
  Structural,
  Input,
};

/// A named input of an operator. Releases differ in whether they pass some inputs as operands or as attributes.
struct OpParameter {
  enum class Role : uint8_t {
    Data,             ///< An operand that the operator only reads.
    Written,          ///< An operand that the operator updates in place.
    Aliased,          ///< An operand that the output stands for: an in-place update of the output also updates it.
    Variadic,         ///< Any number of operands. Only the first parameter can be variadic.
    DataOrAttribute,  ///< An operand or an attribute, which no pass converts.
    Attribute,        ///< An attribute in release 1.3, and an operand in some later ones.
    Constant,         ///< An operand in the front end, which the Ascend backend converts to an attribute.
  };

  // NOLINTNEXTLINE(google-explicit-constructor): allows a table to list a data operand by its name
  constexpr OpParameter(const char* parameterName, Role parameterRole = Role::Data,
                        std::array<std::string_view, 2> attributeAliases = {}, std::string_view attributeKey = {})
      : name(parameterName),
        role(parameterRole),
        aliases(attributeAliases),
        key(attributeKey.empty() ? name : attributeKey) {}

  std::string_view name;  ///< The name by which a kernel reads the argument.
  Role role;
  std::array<std::string_view, 2> aliases;  ///< Attribute names in other dialects. Unused elements are empty.
  std::string_view key;                     ///< The attribute name in release 1.3.
};

/// The parameters of an operator in a dialect that orders its operands differently. A node does not record its dialect,
/// so `operandCount` identifies it.
struct DialectSignature {
  size_t operandCount = 0;
  std::initializer_list<OpParameter> parameters;
};

/// The lists refer to static tables.
struct OpSchema {
  std::string_view name;                            ///< The canonical name.
  std::initializer_list<std::string_view> aliases;  ///< The operator's names in other releases and dialects.
  OpCategory category = OpCategory::Arithmetic;
  StructuralOpKind structuralKind = StructuralOpKind::None;
  Intrinsic intrinsic = Intrinsic::None;
  /// The longest signature, in operand order and without monads. Attributes that are never operands are not listed.
  /// Empty if PassLens reads no argument of the operator.
  std::initializer_list<OpParameter> parameters;
  std::initializer_list<DialectSignature> dialectSignatures;
  std::string_view writeCondition;  ///< If set, the boolean argument that enables the writes to `Written` operands.

  // Shape inference, for the outputs whose shapes early releases do not print.
  /// For each leading output, the operand that has the same shape. An empty name means that none has.
  std::initializer_list<std::string_view> outputShapeSources;
  /// Returns the shape of any other output of `call`, whose first operand has the shape `shape`. May be null.
  Shape (*inferOutputShape)(const Node& call, Shape shape, size_t outputIndex) = nullptr;

  /// Returns the parameters of a call that has `operandCount` operands, excluding monads.
  [[nodiscard]] std::span<const OpParameter> getParameters(size_t operandCount) const;
};

/// Returns the schema whose canonical name or alias is `op`, or null if there is none.
const OpSchema* findOpSchema(std::string_view op);

/// Returns all schemas, grouped by family.
std::span<const OpSchema> getOpSchemas();

}  // namespace passlens
