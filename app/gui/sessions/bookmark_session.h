// The bookmarks of the open run.
#pragma once

#include "app/gui/sessions/run_session.h"
#include "app/gui/sessions/step_session.h"

namespace passlens {

class BookmarkSession : public QObject {
  Q_OBJECT

 public:
  BookmarkSession(const RunSession& runs, const StepSession& steps);

  [[nodiscard]] const std::vector<Bookmark>& getBookmarks() const { return bookmarks_; }
  /// Returns the note of the current position, or an empty string if it has none.
  [[nodiscard]] QString getCurrentNote() const;
  /// Bookmarks the current position with `note`, replacing any existing bookmark there.
  void setCurrentBookmark(const QString& note);
  /// Removes the bookmark at `index` in `getBookmarks()`.
  void removeBookmark(size_t index);

 Q_SIGNALS:
  /// Emitted after the bookmarks of a newly opened run were loaded.
  void loaded();
  /// Emitted after a bookmark was added, replaced or removed.
  void edited();

 private:
  const StepSession* steps_;
  std::vector<Bookmark> bookmarks_;
};

}  // namespace passlens
