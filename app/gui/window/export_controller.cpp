#include "app/gui/window/export_controller.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QImage>
#include <QSettings>

#include "app/export/html_report.h"
#include "app/export/writers.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr const char* kLastFileKey = "lastExport";

Figure makeViewFigure(const ViewState& viewState) {
  QStringList notes;
  const auto* cursor = std::get_if<RewriteCursor>(&viewState.focusTarget);
  if (cursor != nullptr && !viewState.settings.showsEntireGraph)
    notes << formatPatternOccurrence(viewState.step.comparison->patterns[cursor->patternIndex], cursor->rewriteIndex);
  return {viewState.step, viewState.scene, viewState.settings.isSideBySide && !viewState.step.isSingleGraph(), notes};
}

/// Returns the last exported file. The default is in the home directory, because the working directory is often the
/// dump directory, which PassLens must not suggest writing to.
QFileInfo getLastExportFile() {
  return QFileInfo(QSettings().value(kLastFileKey, QDir::home().filePath("diff.png")).toString());
}

QString formatNameFilter(const ExportFormat& format) {
  return formatMessage(format.description) + " (*." + format.extension + ")";
}

}  // namespace

void ExportController::promptAndSaveImage() {
  if (steps_->getViewState() == nullptr) return;
  const QFileInfo lastFile = getLastExportFile();
  QFileDialog dialog(window_, formatMessage(makeMessage("Export the diagram")), lastFile.path());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  QStringList filters;
  for (const ExportFormat& format : getExportFormats()) filters << formatNameFilter(format);
  dialog.setNameFilters(filters);
  const auto applyNameFilter = [&](const QString& filter) {
    for (const ExportFormat& format : getExportFormats()) {
      if (formatNameFilter(format) == filter) dialog.setDefaultSuffix(format.extension);
    }
  };
  connect(&dialog, &QFileDialog::filterSelected, this, applyNameFilter);
  dialog.selectNameFilter(filters.filter("*." + lastFile.suffix()).value(0, filters.front()));
  applyNameFilter(dialog.selectedNameFilter());
  dialog.selectFile(sanitizeText(steps_->getViewState()->step.stepRefs.after.getStepInfo().name) + "." +
                    dialog.defaultSuffix());
  if (dialog.exec() == QDialog::Accepted) saveImage(dialog.selectedFiles().value(0));
}

void ExportController::saveImage(const QString& path) {
  if (steps_->getViewState() == nullptr) return;
  const auto writeImageFile = [viewState = *steps_->getViewState(), path,
                               inputs = collectInputs_()](const Job::Context& context) {
    OutputFiles files(inputs);
    exportFigure(
        makeViewFigure(viewState), path.toStdString(), files,
        {.progress = [&](double progress) { context.reportProgress(progress); }, .stop = context.getStopToken()});
    files.commit();
    return path;
  };
  exportJob_.start(makeMessage("Exporting"), writeImageFile, [this](const QString& writtenPath) {
    QSettings().setValue(kLastFileKey, writtenPath);
    Q_EMIT finished(formatMessage(makeMessage("Saved %1", writtenPath.toStdString())));
  });
}

void ExportController::promptAndSaveReport() {
  const QString path = QFileDialog::getSaveFileName(window_, formatMessage(makeMessage("Save a report of the run")),
                                                    getLastExportFile().dir().filePath("report.html"), "HTML (*.html)");
  if (!path.isEmpty()) saveReport(path);
}

void ExportController::saveReport(const QString& path) {
  if (steps_->getViewState() == nullptr) return;
  const auto writeReportFile = [run = steps_->getViewState()->step.stepRefs.after.run, file = path.toStdString(),
                                inputs = collectInputs_()](const Job::Context& context) {
    OutputFiles files(inputs);
    passlens::saveReport(run, file, files, context.getStopToken());
    files.commit();
    return file;
  };
  exportJob_.start(makeMessage("Writing the report"), writeReportFile,
                   [this](const std::string& file) { Q_EMIT finished(formatMessage(makeMessage("Saved %1", file))); });
}

void ExportController::copyImage() {
  if (steps_->getViewState() == nullptr) return;
  exportJob_.start(
      makeMessage("Copying"),
      [viewState = *steps_->getViewState()](const Job::Context& /*context*/) {
        return renderImage(makeViewFigure(viewState));
      },
      [this](const QImage& image) {
        QGuiApplication::clipboard()->setImage(image);
        Q_EMIT finished(formatMessage(makeMessage("Copied an image of %1 × %2 pixels", image.width(), image.height())));
      });
}

}  // namespace passlens
