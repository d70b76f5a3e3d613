#include "app/gui/widgets/link_list.h"

namespace passlens {

LinkList::LinkList(int maxLineCount) : ListPanel(maxLineCount) {
  connect(this, &ListPanel::rowActivated, this, &LinkList::activateRow);
}

void LinkList::setLinks(std::vector<Link> links) {
  getListModel().clear();
  links_ = std::move(links);
  getListModel().setRows(links_.size(), [this](size_t row) { return links_[row].row; });
}

void LinkList::activateRow(size_t row) {
  setCurrentRowSilently(static_cast<int>(row));
  // Copy the callback, because it may replace `links_`.
  if (const auto callback = links_[row].onActivated) callback();
}

}  // namespace passlens
