// Stores the position and the bookmarks of each run automatically, in the user's configuration directory.
#pragma once

#include "app/project/project.h"

namespace passlens {

/// Returns the stored state of the run at `runPath`, with `runPath` as its only path. Throws an `Error` if the state is
/// unreadable.
Project loadAutosavedProject(const std::filesystem::path& runPath);

/// Stores the position of `project`, and the bookmarks that it added to or removed from `baseBookmarks`. Other stored
/// bookmarks, which another window may have added, are kept. Throws an `Error` on failure.
void autosaveProject(const Project& project, std::span<const Bookmark> baseBookmarks);

}  // namespace passlens
