#include "app/gui/sessions/bookmark_session.h"

#include <algorithm>

#include "core/rewrite/constraints.h"

namespace passlens {

BookmarkSession::BookmarkSession(const RunSession& runs, const StepSession& steps) : steps_(&steps) {
  connect(&runs, &RunSession::opened, this, [this, &runs] {
    bookmarks_ = runs.getOpenedProject().bookmarks;
    Q_EMIT loaded();
  });
}

QString BookmarkSession::getCurrentNote() const {
  const auto found = std::ranges::find(bookmarks_, steps_->getPosition(), &Bookmark::position);
  return found == bookmarks_.end() ? QString() : QString::fromStdString(found->note);
}

void BookmarkSession::setCurrentBookmark(const QString& note) {
  const ProjectPosition currentPosition = steps_->getPosition();
  if (steps_->getViewState() == nullptr || currentPosition.step.empty()) return;
  const ComparedStep& step = steps_->getViewState()->step;
  const std::string nodeSuffix =
      currentPosition.node.empty() ? "" : " · " + getDisplayName(step.getDiff().getNode(steps_->getSelection()));
  std::erase_if(bookmarks_, [&](const Bookmark& bookmark) { return bookmark.position == currentPosition; });
  bookmarks_.push_back({currentPosition, step.stepRefs.after.getStepInfo().name + nodeSuffix, note.toStdString()});
  Q_EMIT edited();
}

void BookmarkSession::removeBookmark(size_t index) {
  bookmarks_.erase(bookmarks_.begin() + static_cast<ptrdiff_t>(index));
  Q_EMIT edited();
}

}  // namespace passlens
