// Locates the directories that PassLens owns.
#pragma once

#include <filesystem>

namespace passlens {

/// Returns PassLens's subdirectory of the user's cache directory. Its contents may be deleted while PassLens is not
/// running.
std::filesystem::path getCacheDirectory();

/// Returns the directory of the bundled example runs, located relative to the executable. Requires a
/// `QCoreApplication`.
std::filesystem::path getExamplesDirectory();

}  // namespace passlens
