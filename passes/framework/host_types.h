// Host types of values, taken from the dump or inferred where the dump omits them.
#pragma once

#include "core/ops/ports.h"
#include "core/rewrite/rewriter.h"

namespace passlens {

/// Returns the host type of `output`. Early releases print no shapes inside a tuple, so those are inferred. The result
/// is never null and never a `Ref`.
TypePtr inferHostType(const Rewriter& graph, OutputRef output);

/// Returns the host type of the producer of `value`, which is the type that MindSpore uses.
inline TypePtr inferHostType(const Rewriter& graph, NodeId value) {
  return inferHostType(graph, findProducer(graph, value));
}

/// Returns the host type of each result of `node`: one type, or one for each tuple element.
std::vector<TypePtr> inferResultTypes(const Rewriter& graph, NodeId node);

/// Returns the host shape of `value`, or an empty shape if it has none.
inline Shape inferHostShape(const Rewriter& graph, NodeId value) {
  return inferHostType(graph, value)->shape.value_or(Shape());
}

inline bool hasTupleType(const Node& node) { return node.type && node.type->isSequence(); }

/// Returns the inputs of `call` before the first monad or unconnected input. Monads come last.
std::vector<NodeId> collectDataInputs(const Rewriter& graph, NodeId call);

}  // namespace passlens
