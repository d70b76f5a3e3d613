// Formats the inspector page of one node as rich text. All text from a dump is escaped.
#pragma once

#include <QString>

#include "app/analysis/provenance/node_history.h"
#include "app/render/theme.h"

namespace passlens {

/// A link on a page is `entry:<id>` or `step:<id>`.
inline constexpr const char* kEntryScheme = "entry";
inline constexpr const char* kStepScheme = "step";

QString formatNodePage(const ComparedStep& step, EntryId entry, const NodeHistory& history, const Theme& theme);

}  // namespace passlens
