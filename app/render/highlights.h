// Search hits and simulation overlays, mapped from the nodes in a collapsed group to the group's item.
#pragma once

#include "app/render/scene_painter.h"

namespace passlens {

struct Highlights {
  absl::flat_hash_set<EntryId> searchHits;
  Overlay overlay;
};

/// Returns `highlights` keyed by the items of `scene`. A collapsed group gets the highest-priority badge of its nodes,
/// or else a badge with its hit count, and has no tint.
Highlights mapHighlightsToItems(const Highlights& highlights, const Scene& scene);

Badge makeBadge(const Message& text, QColor color, int priority);

}  // namespace passlens
