#include "app/gui/panels/bookmarks_panel.h"

#include <QKeyEvent>

#include "app/text/formatting.h"

namespace passlens {

BookmarksPanel::BookmarksPanel(const RunSession& runs, StepSession& steps, BookmarkSession& bookmarks)
    : LinkList(3), runs_(&runs), steps_(&steps), bookmarks_(&bookmarks) {
  setObjectName("bookmarksPanel");
  setPlaceholderMessage(
      makeMessage("Ctrl+B bookmarks this step or the selected node, with a note. Delete removes a bookmark."));
  connect(&bookmarks, &BookmarkSession::loaded, this, &BookmarksPanel::populateRows);
  connect(&bookmarks, &BookmarkSession::edited, this, &BookmarksPanel::populateRows);
  connect(&runs, &RunSession::refreshed, this, &BookmarksPanel::populateRows);
}

void BookmarksPanel::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Delete || !currentIndex().isValid()) {
    LinkList::keyPressEvent(event);
    return;
  }
  bookmarks_->removeBookmark(static_cast<size_t>(currentIndex().row()));
}

void BookmarksPanel::populateRows() {
  std::vector<Link> links;
  for (const auto& [position, title, note] : bookmarks_->getBookmarks()) {
    const StepId step = runs_->getRun()->findStepByFile(position.step);
    Link& link = links.emplace_back(Link{{.prefix = step ? QString::number(step.value) : "–",
                                          .text = sanitizeText(title),
                                          .detail = sanitizeText(note),
                                          .style = step ? ListRow::Style::Normal : ListRow::Style::Dimmed,
                                          .toolTip = QString::fromStdString(note)}});
    if (step)
      link.onActivated = [this, step, node = position.node] {
        steps_->navigateTo({.stepRef = {*runs_->getRun(), step}, .nodeIdInFile = node});
      };
  }
  setLinks(std::move(links));
}

}  // namespace passlens
