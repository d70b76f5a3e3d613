// The panel that shows the details of the selected node.
#pragma once

#include <QTextBrowser>

#include "app/gui/sessions/history_session.h"

namespace passlens {

class Inspector : public QTextBrowser {
  Q_OBJECT

 public:
  Inspector(StepSession& steps, const HistorySession& histories);

 private:
  void refreshPage(bool isNewNode);
  void handleLinkClick(const QUrl& link);

  StepSession* steps_;
  const HistorySession* histories_;
};

}  // namespace passlens
