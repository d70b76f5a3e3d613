// The panel that shows the Python file of the selected node, with the number of nodes that each line created.
#pragma once

#include <QWidget>

#include "app/analysis/provenance/source_listing.h"
#include "app/gui/sessions/history_session.h"
#include "app/gui/widgets/async_panel.h"

class QLabel;

namespace passlens {

class LinkList;

class SourcePanel final : public AsyncPanel<QWidget> {
  Q_OBJECT

 public:
  SourcePanel(JobRegistry& jobs, StepSession& steps, const HistorySession& histories);

  /// Stores `path` as the local path of the displayed file. The resulting directory mapping also applies to nearby
  /// files.
  void setLocalPath(const QString& path);

 Q_SIGNALS:
  /// Emitted with a search query for the nodes of a source line.
  void queryRequested(const QString& query);

 private:
  void clearContent() override;
  void loadContent() override;
  void handleHistoryChange();
  void populateRows(const StepRef& stepRef, const SourceListing& listing, int currentLine);

  StepSession* steps_;
  const HistorySession* histories_;
  QLabel* heading_;
  LinkList* lines_;
  std::string file_;  ///< The path as written in the dump.
};

}  // namespace passlens
