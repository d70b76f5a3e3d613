#include "app/gui/views/text_view.h"

#include <algorithm>

#include <QClipboard>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QHeaderView>
#include <QShortcut>
#include <QTableView>

#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr int kLinesAboveSelection = 4;

/// Returns the line number of the entry `id` on `side`. If the node does not exist there, returns the line of the edit
/// that contains it.
int findNearestLine(const DumpText& text, const Diff& diff, EntryId id, Side side) {
  const auto getFirstLine = [&](EntryId entry) {
    return diff[entry].node[side] ? text.lineRangeByNode[diff[entry].node[side]].first : 0;
  };
  if (getFirstLine(id) > 0) return getFirstLine(id);
  while (id.value > 0 && diff[EntryId(id.value - 1)].isAddedOrRemoved()) --id.value;
  while (id.value + 1 < diff.getEntries().size() && getFirstLine(id) == 0) ++id.value;
  return std::max(1, getFirstLine(id));
}

}  // namespace

TextView::TextView(JobRegistry& jobs, StepSession& steps) : AsyncPanel(jobs, {}, Qt::Vertical), steps_(&steps) {
  setObjectName("textView");
  setHandleWidth(4);
  for (const Side side : kSides) panes_[side] = addPane(side);
  connect(&steps, &StepSession::viewStateChanged, this, [this] {
    const ViewState* viewState = steps_->getViewState();
    const ComparisonPtr comparison = viewState != nullptr ? viewState->step.comparison : nullptr;
    if (std::exchange(requestedComparison_, comparison) != comparison) refreshContent();
  });
  connect(&steps, &StepSession::selectionChanged, this, &TextView::scrollToSelection);
}

QTableView* TextView::addPane(Side side) {
  auto* pane = new QTableView(this);
  QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  font.setPixelSize(12);
  pane->setFont(font);
  pane->setAccessibleName(
      formatMessage(side == Side::Before ? makeMessage("File before the step") : makeMessage("File after the step")));
  pane->setModel(&models_[side]);
  pane->setFrameShape(QFrame::NoFrame);
  pane->setShowGrid(false);
  pane->setWordWrap(false);
  pane->setAutoScroll(false);
  pane->setSelectionMode(QAbstractItemView::ContiguousSelection);
  pane->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  pane->horizontalHeader()->hide();
  pane->verticalHeader()->setFont(font);
  pane->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  pane->verticalHeader()->setMinimumSectionSize(1);
  pane->verticalHeader()->setDefaultSectionSize(QFontMetrics(font).height() + 3);
  connect(pane, &QTableView::clicked, this, [this, side](const QModelIndex& index) {
    if (const EntryId entry = models_[side].getLine(index.row()).entry) steps_->selectEntry(entry);
  });
  new QShortcut(QKeySequence::Copy, pane, this, [this, side] { copyLines(side); }, Qt::WidgetShortcut);
  return pane;
}

void TextView::showEvent(QShowEvent* event) {
  AsyncPanel::showEvent(event);
  scrollToSelection();
}

void TextView::clearContent() {
  loadedComparison_ = nullptr;
  for (const Side side : kSides) models_[side].setText(nullptr);
}

void TextView::loadContent() {
  const ViewState* viewState = steps_->getViewState();
  if (viewState == nullptr) return;

  using Texts = Sides<std::shared_ptr<const DumpText>>;
  const ComparedStep& step = viewState->step;
  getJob().start(
      {},
      [step](const Job::Context& /*context*/) {
        return Texts{readDumpText(step, Side::Before), readDumpText(step, Side::After)};
      },
      [this, step](const Texts& texts) {
        loadedComparison_ = step.comparison;
        panes_.before->setVisible(!step.isSingleGraph());
        for (const Side side : kSides) {
          models_[side].setText(texts[side]);
          const auto characterCount =
              static_cast<int>(std::min(texts[side]->maxLineLength, DumpTextModel::kMaxDisplayedLineLength));
          panes_[side]->setColumnWidth(
              0, std::max(width(), (characterCount + 2) * panes_[side]->fontMetrics().horizontalAdvance('0')));
        }
        scrollToSelection();
      });
}

void TextView::scrollToSelection() {
  const EntryId selection = steps_->getSelection();
  if (!loadedComparison_ || !selection) return;
  for (const Side side : kSides) {
    QTableView& pane = *panes_[side];
    const QModelIndex current = pane.currentIndex();
    if (pane.hasFocus() && current.isValid() && models_[side].getLine(current.row()).entry == selection) continue;
    const int row = findNearestLine(models_[side].getText(), loadedComparison_->diff, selection, side) - 1;
    pane.scrollTo(models_[side].index(std::max(0, row - kLinesAboveSelection)), QAbstractItemView::PositionAtTop);
    pane.setCurrentIndex(loadedComparison_->diff[selection].node[side] ? models_[side].index(row) : QModelIndex());
  }
}

void TextView::copyLines(Side side) const {
  QModelIndexList selected = panes_[side]->selectionModel()->selectedIndexes();
  std::ranges::sort(selected, {}, &QModelIndex::row);
  QStringList lines;
  for (const QModelIndex& index : selected) lines << QString::fromUtf8(models_[side].getLine(index.row()).text);
  QGuiApplication::clipboard()->setText(lines.join('\n'));
}

}  // namespace passlens
