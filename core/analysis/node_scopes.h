// Infers the cell and training phase of each node.
//
// The scopes in a dump are unreliable: every clone of a cell's code has the scope of the first cell that ran it, so
// each residual Add of a ResNet appears to be in the first block. Weight names are reliable. A node that uses a weight
// is therefore assigned to that weight's cell, and a gradient to the cell of its forward node. These nodes are anchors,
// and the cells of the other nodes are interpolated between them.
#pragma once

#include <string>

#include "core/ir/graph.h"

namespace passlens {

enum class TrainingPhase : uint8_t { Forward, Backward, Optimizer };

/// Returns the name of `phase` on the command line: `forward`, `backward` or `optimizer`.
std::string_view getPhaseName(TrainingPhase phase);
/// Returns the phase that `getPhaseName` names `name`, or `std::nullopt`.
std::optional<TrainingPhase> findPhaseByName(std::string_view name);

struct NodeScope {
  TrainingPhase phase = TrainingPhase::Forward;
  std::string cell;    ///< A Python path, such as `layer1.0.conv`.
  NodeId forwardNode;  ///< The forward node of a gradient, or an invalid id if it is unknown.
};

using NodeScopes = IndexedVector<NodeId, NodeScope>;

/// Returns the inferred phase, cell and forward node of every node of `graph`.
NodeScopes inferNodeScopes(const Graph& graph);

/// Returns `features.0.conv` for
/// `Default/network-WithLossCell/_backbone-Net/features-SequentialCell/0-Block/conv-Conv2d`.
std::string getCellPath(std::string_view scope);

}  // namespace passlens
