// Reads and writes a project: the user's state for a run, as one small JSON file. docs/window.md describes the format.
#pragma once

#include "app/analysis/numerics/simulation_options.h"
#include "app/analysis/passes/branched_run.h"

namespace passlens {

inline constexpr const char* kProjectExtension = ".passlens";

/// A step, identified by file name, and optionally a node, identified by its id in that file.
struct ProjectPosition {
  std::string step;
  std::string node;

  bool operator==(const ProjectPosition&) const = default;
};

struct Bookmark {
  ProjectPosition position;
  std::string title;
  std::string note;

  bool operator==(const Bookmark&) const = default;
};

struct Project {
  std::vector<std::filesystem::path> paths;
  std::filesystem::path comparisonPath;
  std::filesystem::path tensorDumpPath;
  ProjectPosition position;
  std::vector<WhatIfRequest> whatIfs;
  SimulationOptions simulationOptions;  ///< Its node ids refer to the step of `position`.
  std::vector<Bookmark> bookmarks;

  bool operator==(const Project&) const = default;
};

/// Returns `project` as JSON. Paths are relative to `baseDirectory`, so the file can be moved together with its runs.
std::string serializeProject(const Project& project, const std::filesystem::path& baseDirectory);

/// Parses `text` and resolves its paths against `baseDirectory`. Throws an `Error` without a file name if `text` is
/// invalid or has a newer format version.
Project parseProject(std::string_view text, const std::filesystem::path& baseDirectory);

}  // namespace passlens
