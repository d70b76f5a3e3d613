// Declares one writer per export format. The owner of the output device must check it for write errors.
#pragma once

#include "app/export/export.h"

class QImage;

namespace passlens {

void writeSvg(const Figure& figure, QIODevice& out, const ExportOptions& options);
void writePdf(const Figure& figure, QIODevice& out, const ExportOptions& options);
/// Writes `figure` as a PNG. Throws an `Error` if the image is too large, instead of reducing the scale.
void writePng(const Figure& figure, QIODevice& out, const ExportOptions& options);
void writeDot(const Figure& figure, QIODevice& out, const ExportOptions& options);
/// Writes the nodes and edges of the scene, with their coordinates, as JSON.
void writeLayoutJson(const Figure& figure, QIODevice& out, const ExportOptions& options);

/// Writes the kernels in the scene as text IR.
void writeExcerpt(const Figure& figure, QIODevice& out, const ExportOptions& options);

/// Renders `figure` into one image, for the clipboard. Throws an `Error` if the full-resolution image exceeds the
/// in-memory size limit.
QImage renderImage(const Figure& figure);

}  // namespace passlens
