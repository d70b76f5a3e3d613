// The page that is shown before a run is open: actions that open a run, and instructions for writing a dump.
#pragma once

#include <QWidget>

#include "core/support/diagnostic.h"

class QLabel;
class QVBoxLayout;

namespace passlens {

class WelcomePage : public QWidget {
  Q_OBJECT

 public:
  explicit WelcomePage(const QList<QAction*>& openActions);

  /// Replaces the links with `recent` and `examples`, whose actions each open a run.
  void setRunLinks(const QList<QAction*>& recent, const QList<QAction*>& examples);
  void showDiagnostic(const Diagnostic& diagnostic);

 private:
  QVBoxLayout* linkLayout_;
  QLabel* warningLabel_;
};

}  // namespace passlens
