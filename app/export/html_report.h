// Exports a run as a self-contained HTML page.
#pragma once

#include <filesystem>
#include <stop_token>

#include "app/platform/output_files.h"
#include "core/timeline/run.h"

namespace passlens {

/// Stages the report of `run` in `files` as `path`.
void saveReport(const Run& run, const std::filesystem::path& path, OutputFiles& files,
                const std::stop_token& stop = {});

}  // namespace passlens
