// Resolves free variables. A closure refers to a node of an outer subgraph by label, as in `$(@g:x)`. Labels are not
// unique and the outer subgraph can appear later in the file, so these references are bound last.
#pragma once

#include <span>
#include <string_view>

#include "core/ir/graph.h"

namespace passlens::text_ir {

struct FreeVariable {
  NodeId user;
  size_t operandIndex = 0;
  SubgraphId owner;
  std::string_view label;
  TypePtr type;  ///< The operand's type as printed at its user, or null.
};

/// Binds each of `variables` to the last node in `data` that has its label and type and precedes the closure. Marks the
/// operand as ambiguous if another node also matches. A variable that the file does not define becomes a parameter with
/// that name.
void bindFreeVariables(std::span<const FreeVariable> variables, Graph::GraphData& data);

}  // namespace passlens::text_ir
