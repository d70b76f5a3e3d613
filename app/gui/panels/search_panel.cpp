#include "app/gui/panels/search_panel.h"

#include "app/text/formatting.h"
#include "core/query/search.h"

namespace passlens {

SearchPanel::SearchPanel(JobRegistry& jobs, StepSession& steps)
    : AsyncPanel(jobs, {.loadPolicy = LoadPolicy::Immediately}, 1), steps_(&steps) {
  setObjectName("searchPanel");
  showErrorsIn(*this);
  connect(&steps, &StepSession::viewStateChanged, this, [this](bool isNewStep) {
    if (isNewStep) refreshContent();
  });
  connect(this, &ListPanel::rowActivated, this, [this](size_t row) { steps_->navigateToEntry(hits_[row]); });
  reloadContent();
}

void SearchPanel::setQuery(const QString& query) {
  query_ = query.trimmed().toStdString();
  reloadContent();
}

void SearchPanel::moveByHit(int direction) {
  isMovePending_ = getJob().isRunning();
  const int hitCount = getListModel().rowCount();
  if (isMovePending_ || hitCount == 0) return;
  const int currentRow = currentIndex().isValid() ? currentIndex().row() : std::min(0, -direction);
  const int row = (currentRow + direction + hitCount) % hitCount;
  setCurrentRowSilently(row);
  steps_->navigateToEntry(hits_[static_cast<size_t>(row)]);
}

void SearchPanel::clearContent() { applyHits(nullptr, {}); }

void SearchPanel::loadContent() {
  if (query_.empty() || steps_->getViewState() == nullptr) {
    setPlaceholderMessage(makeMessage(
        "Type in the search box: any words, or terms such as\n\nop:Conv2D  scope:layer1  attr:group=32\ndtype:f16  "
        "format:NC1HWC0  shape:32,*\nfusion:3  line:net.py:42  -op:Cast\nReluGradV2(Cast(*), *)"));
    clearContent();
    return;
  }
  const ComparisonPtr comparison = steps_->getViewState()->step.comparison;
  getJob().start(
      makeMessage("Searching"),
      [comparison, query = query_](const Job::Context& /*context*/) {
        return searchDiff(comparison->diff, Query(query));
      },
      [this, comparison](std::vector<EntryId> hits) {
        setPlaceholderMessage(makeMessage("No node of this step matches. Ctrl+Shift+F searches all steps."));
        applyHits(comparison, std::move(hits));
        if (isMovePending_) moveByHit(1);
      });
}

void SearchPanel::applyHits(const ComparisonPtr& comparison, std::vector<EntryId> hits) {
  getListModel().clear();
  hits_ = std::move(hits);
  getListModel().setRows(hits_.size(), [this, comparison](size_t row) {
    const DiffEntry& entry = comparison->diff[hits_[row]];
    const Node& node = comparison->diff.getNode(hits_[row]);
    const std::string subtitle = formatNodeSubtitle(node);
    ListRow hitRow{
        .text = sanitizeText(formatNodeTitle(comparison->diff.getGraph(entry.getLatestSide()), node)),
        .detail = sanitizeText(subtitle + (subtitle.empty() ? "" : "   ") + (node.type ? formatType(*node.type) : " ")),
        .toolTip = sanitizeText(node.name.empty() ? node.getScope() : node.name)};
    if (entry.status != DiffStatus::Same) hitRow.counts = {{entry.status, getStatusSymbol(entry.status)}};
    return hitRow;
  });
  Q_EMIT hitsChanged(hits_);
}

}  // namespace passlens
