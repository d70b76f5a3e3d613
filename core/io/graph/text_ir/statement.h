// Splits one node of text IR into its fields without interpreting them:
//
//   %4(label) = operator[hint](operand, ...) {instance name: x} primitive_attrs: {...}
//       : (host types) -> (host type)
//       : (device types) -> (device types)
//       # Fullname with scope: (...)
//       # In file ...
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/io/text_scanning.h"

namespace passlens::text_ir {

/// The PassLens syntax for an unconnected operand. MindSpore has no equivalent.
inline constexpr std::string_view kUnconnectedOperand = "%none";
/// The PassLens prefix for a Graph Engine control edge.
inline constexpr std::string_view kControlEdgePrefix = "^";

struct Statement {
  bool isNode = false;             ///< The line has at least a result and the start of an operand list.
  bool isWellFormed = false;       ///< If false, only the fields before the syntax error are set.
  std::optional<uint32_t> number;  ///< `std::nullopt` for a return.
  std::string_view label;
  std::string_view head;  ///< The operator or the callee reference. Can be empty in release 1.0.
  std::string_view operands;
  std::array<std::string_view, 3> attributeBlocks;  ///< Indexed by `AttributeBlock`.
  std::string_view strategy;                        ///< The parallel strategy block.

  std::string_view hostTypes;
  std::string_view deviceTypes;
  std::string_view fullName;
  std::string_view scope;
  std::string_view comments;
};

/// Returns true if `line`, inside a subgraph, starts a node. Other lines are blank or declare a constant.
bool isStatementStart(std::string_view line);

/// Parses the node whose first line is `line`, and consumes its remaining lines from `lines`.
Statement readStatement(std::string_view line, LineReader& lines);

}  // namespace passlens::text_ir
