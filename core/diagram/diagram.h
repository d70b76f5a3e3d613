// The contents of one diagram: nodes, edges, fusion clusters and frames, with their text but without coordinates. A
// diagram is the union of the before and after graphs, so that one layout serves both and a mapped node does not move.
#pragma once

#include "core/diagram/captions.h"
#include "core/layout/geometry.h"
#include "core/ops/operators.h"

namespace passlens {

using FrameId = Index<struct FrameTag>;

struct Diagram {
  struct DiagramNode {
    EntryId entry;
    FrameId frame;
    DiffStatus status = DiffStatus::Same;
    OpCategory category = OpCategory::Arithmetic;
    bool isContext = false;
    NodeGroupId group;                 ///< Valid for a collapsed group. `entry` is then the group's first entry.
    uint32_t hiddenProducerCount = 0;  ///< The numbers of neighbors that the diagram omits.
    uint32_t hiddenUserCount = 0;
    std::string title;
    std::string subtitle;
    std::vector<DiagramRow> rows;
    absl::InlinedVector<Sides<OutputCaption>, 1> outputs;  ///< The outputs that have a caption. May be empty.
  };

  struct DiagramEdge {
    LayoutNodeId from;
    uint32_t outputIndex = 0;  ///< An index into the `outputs` of the source node, if it has any.
    LayoutNodeId to;
    DiffStatus status = DiffStatus::Same;
    bool isControl = false;
  };

  /// A fusion group.
  struct FusionCluster {
    int64_t fusionId = 0;
    DiffStatus status = DiffStatus::Same;  ///< Added or Removed if the group exists in only one of the graphs.
    std::vector<LayoutNodeId> members;
  };

  IndexedVector<LayoutNodeId, DiagramNode> nodes;
  std::vector<DiagramEdge> edges;
  std::vector<FusionCluster> fusionClusters;
  /// The title of each subgraph. No edge connects two frames. The title is empty if the entry graph is the only frame.
  IndexedVector<FrameId, std::string> frameTitles;
  /// Invalid for an entry that is not drawn. For an entry in a collapsed group, the node of that group.
  IndexedVector<EntryId, LayoutNodeId> nodeIds;
};

/// Builds the diagram of the part of `comparison` that `options` selects. `translate` localizes group titles.
Diagram makeDiagram(const Comparison& comparison, const DiagramOptions& options,
                    Message::Translator translate = Message::getUntranslatedText);

}  // namespace passlens
