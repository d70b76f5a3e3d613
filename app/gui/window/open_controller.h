// Selects a run to open, from file dialogs, the recent list, the examples or drag and drop.
#pragma once

#include <filesystem>

#include <QObject>

#include "app/gui/window/actions.h"

class QMimeData;

namespace passlens {

class OpenController : public QObject {
  Q_OBJECT

 public:
  OpenController(QWidget& window, const Actions& actions);

  /// Moves `paths` to the top of the recent list.
  void addRecentEntry(const std::vector<std::filesystem::path>& paths);

  /// Returns the local file paths in `mimeData`.
  static std::vector<std::string> getLocalPaths(const QMimeData& mimeData);

 Q_SIGNALS:
  void openRequested(const std::vector<std::string>& paths);

 private:
  void requestOpen(const QStringList& paths);
  void addOpenAction(QMenu& menu, const QString& text, const QStringList& paths);
  void populateRecentMenu();

  QMenu* recentMenu_;
};

}  // namespace passlens
