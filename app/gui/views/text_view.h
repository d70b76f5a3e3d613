// Shows the two dump files verbatim, stacked vertically because their lines are long. Lines are highlighted by the
// graph diff instead of a text diff, so renumbering highlights nothing.
#pragma once

#include <QSplitter>

#include "app/gui/models/dump_text_model.h"
#include "app/gui/sessions/step_session.h"
#include "app/gui/widgets/async_panel.h"

class QTableView;

namespace passlens {

class TextView final : public AsyncPanel<QSplitter> {
  Q_OBJECT

 public:
  TextView(JobRegistry& jobs, StepSession& steps);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void clearContent() override;
  void loadContent() override;
  QTableView* addPane(Side side);
  void scrollToSelection();
  void copyLines(Side side) const;

  StepSession* steps_;
  Sides<DumpTextModel> models_;
  Sides<QTableView*> panes_{};
  ComparisonPtr requestedComparison_;
  ComparisonPtr loadedComparison_;  ///< Null until the files of `requestedComparison_` have been read.
};

}  // namespace passlens
