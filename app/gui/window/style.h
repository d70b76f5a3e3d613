// The application's widget style, which uses the colors of the canvas theme.
#pragma once

#include <QIcon>

namespace passlens {

/// Applies the theme that the user or the system prefers. May be called again when the preference changes.
void applyStyle();

/// Returns the icon `name` from `resources/icons`, drawn in the text color.
QIcon loadIcon(const QString& name);

}  // namespace passlens
