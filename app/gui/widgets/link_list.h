// A list whose rows each run a navigation callback when activated.
#pragma once

#include "app/gui/widgets/list_panel.h"

namespace passlens {

class LinkList : public ListPanel {
  Q_OBJECT

 public:
  struct Link {
    ListRow row;
    std::function<void()> onActivated;  ///< Empty for a row without an action.
  };

  explicit LinkList(int maxLineCount);

  void setLinks(std::vector<Link> links);
  /// Makes `row` current and runs its callback, as if the user had activated it.
  void activateRow(size_t row);

 private:
  std::vector<Link> links_;
};

}  // namespace passlens
