// Exports a figure to a file in the format selected by its extension.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stop_token>

#include "app/export/figure.h"
#include "app/platform/output_files.h"

class QIODevice;

namespace passlens {

struct ExportOptions {
  std::optional<double> scale;  ///< PNG pixels per scene pixel. Defaults to 2, or to 1 for a very large figure.
  std::function<void(double)> progress;
  std::stop_token stop;
};

struct ExportFormat {
  const char* extension;
  Message description;
  void (*write)(const Figure& figure, QIODevice& out, const ExportOptions& options);
};

std::span<const ExportFormat> getExportFormats();

/// Returns the format for the extension of `path`. Throws an `Error` that lists the supported extensions if none
/// matches.
const ExportFormat& getExportFormatForPath(const std::filesystem::path& path);

/// Stages `figure` in `files` as `path`, in the format that the extension of `path` selects.
void exportFigure(const Figure& figure, const std::filesystem::path& path, OutputFiles& files,
                  const ExportOptions& options = {});

}  // namespace passlens
