// The menu of theme and language preferences.
#pragma once

#include <functional>

class QMenu;

namespace passlens {

/// Adds the preferences to `menu`. `onThemeChanged` is called after a new theme has been applied.
void populatePreferencesMenu(QMenu& menu, const std::function<void()>& onThemeChanged);

}  // namespace passlens
