// The panel that lists the bookmarked steps and nodes with their notes.
#pragma once

#include "app/gui/sessions/bookmark_session.h"
#include "app/gui/widgets/link_list.h"

namespace passlens {

class BookmarksPanel : public LinkList {
  Q_OBJECT

 public:
  BookmarksPanel(const RunSession& runs, StepSession& steps, BookmarkSession& bookmarks);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void populateRows();

  const RunSession* runs_;
  StepSession* steps_;
  BookmarkSession* bookmarks_;
};

}  // namespace passlens
