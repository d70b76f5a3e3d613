#include "app/export/export.h"

#include "app/export/writers.h"

namespace passlens {

std::span<const ExportFormat> getExportFormats() {
  static const std::array kFormats{
      ExportFormat{"png", makeMessage("PNG image"), writePng},
      ExportFormat{"svg", makeMessage("SVG image"), writeSvg},
      ExportFormat{"pdf", makeMessage("PDF document"), writePdf},
      ExportFormat{"dot", makeMessage("Graphviz graph"), writeDot},
      ExportFormat{"json", makeMessage("Layout coordinates"), writeLayoutJson},
      ExportFormat{"ir", makeMessage("Runnable text IR"), writeExcerpt},
  };
  return kFormats;
}

const ExportFormat& getExportFormatForPath(const std::filesystem::path& path) {
  QStringList extensions;
  for (const ExportFormat& format : getExportFormats()) {
    extensions << QString(".") + format.extension;
    if (QString::fromStdString(path).endsWith(extensions.back(), Qt::CaseInsensitive)) return format;
  }
  throw Error(path.string(),
              makeMessage("unsupported file extension: expected one of %1", extensions.join(", ").toStdString()));
}

void exportFigure(const Figure& figure, const std::filesystem::path& path, OutputFiles& files,
                  const ExportOptions& options) {
  const ExportFormat& format = getExportFormatForPath(path);
  files.addFile(path, [&](QIODevice& file) { format.write(figure, file, options); });
}

}  // namespace passlens
