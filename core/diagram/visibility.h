// Selects the entries that a diagram shows for given `DiagramOptions`.
#pragma once

#include "core/diagram/contracted_graph.h"

namespace passlens {

enum class Visibility : uint8_t { Hidden, Context, Focus };

IndexedVector<EntryId, Visibility> computeVisibility(const Comparison& comparison, const DiagramOptions& options,
                                                     const ContractedGraph& contractedGraph);

}  // namespace passlens
