// The sections of a node's inspector page that describe its history across steps.
#pragma once

#include "app/analysis/provenance/node_history.h"
#include "app/gui/widgets/page_writer.h"

namespace passlens {

/// In a link `event:<index>`, the index counts the past events first and then the later ones.
inline constexpr const char* kEventScheme = "event";

const HistoryEvent& getHistoryEvent(const NodeHistory& history, size_t eventIndex);

/// Writes one link for each step that changed the node, a marker for the current step `stepRef`, and the pass and nodes
/// that the node was created from.
void writeHistorySummary(PageWriter& page, const StepRef& stepRef, const NodeHistory& history);
void writeHistoryEvents(PageWriter& page, const Run& run, const NodeHistory& history);

}  // namespace passlens
