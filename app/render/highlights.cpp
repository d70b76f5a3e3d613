#include "app/render/highlights.h"

#include "app/text/formatting.h"

namespace passlens {

Highlights mapHighlightsToItems(const Highlights& highlights, const Scene& scene) {
  // `highlights` may briefly belong to the previous step, so check the bounds of `id`.
  const auto findItem = [&](EntryId id) {
    return id.value < scene.nodeByEntry.size() && scene.nodeByEntry[id] ? &scene.nodes[scene.nodeByEntry[id]] : nullptr;
  };
  Highlights mapped;
  for (const auto& [entry, tint] : highlights.overlay.tints) {
    if (const NodeItem* item = findItem(entry); item != nullptr && !item->group) mapped.overlay.tints[entry] = tint;
  }
  for (const auto& [entry, badge] : highlights.overlay.badges) {
    if (const NodeItem* item = findItem(entry)) {
      Badge& itemBadge = mapped.overlay.badges.try_emplace(item->entry, badge).first->second;
      if (badge.priority > itemBadge.priority) itemBadge = badge;
    }
  }
  absl::flat_hash_map<EntryId, size_t> hitCountByGroup;
  for (const EntryId entry : highlights.searchHits) {
    if (const NodeItem* item = findItem(entry)) {
      mapped.searchHits.insert(item->entry);
      if (item->group) ++hitCountByGroup[item->entry];
    }
  }

  for (const auto& [entry, hitCount] : hitCountByGroup)
    mapped.overlay.badges.try_emplace(entry, makeBadge(makeMessage("%1 found", hitCount), Theme::getLight().text, 0));
  return mapped;
}

Badge makeBadge(const Message& text, QColor color, int priority) {
  return {TextMeasurer().measureText(formatMessage(text), TextStyle::SmallBold, 120), color, priority};
}

}  // namespace passlens
