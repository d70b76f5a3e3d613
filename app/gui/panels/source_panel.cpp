#include "app/gui/panels/source_panel.h"

#include <QFileDialog>
#include <QFontDatabase>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/gui/sessions/path_mappings.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/link_list.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

Message makeListingHeading(const SourceListing& listing, const std::string& file) {
  if (!listing.path)
    return makeMessage("%1 was not found on this machine. Showing the lines quoted in the dump.", file);
  if (listing.isStale) return makeMessage("%1 has changed since the dump was written.", listing.path->string());
  return makeMessage("%1", listing.path->string());
}

}  // namespace

SourcePanel::SourcePanel(JobRegistry& jobs, StepSession& steps, const HistorySession& histories)
    : AsyncPanel(jobs, {}),
      steps_(&steps),
      histories_(&histories),
      heading_(new ElidedLabel("faint")),
      lines_(new LinkList(1)) {
  setObjectName("sourcePanel");
  auto* locateButton = new QToolButton;
  locateButton->setText(formatMessage(makeMessage("Locate the file…")));
  auto* headerLayout = new QHBoxLayout;
  headerLayout->setContentsMargins(8, 2, 4, 2);
  headerLayout->addWidget(heading_, 1);
  headerLayout->addWidget(locateButton);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(headerLayout);
  layout->addWidget(lines_);
  QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  font.setPixelSize(12);
  showErrorsIn(*lines_);
  lines_->setObjectName("sourceLines");
  lines_->setFont(font);
  lines_->setPlaceholderMessage(makeMessage("Select a node to see its Python source."));

  connect(&histories, &HistorySession::changed, this, &SourcePanel::handleHistoryChange);
  connect(locateButton, &QToolButton::clicked, this, [this] {
    if (!file_.empty())
      setLocalPath(QFileDialog::getOpenFileName(this, formatMessage(makeMessage("Locate %1", file_))));
  });
}

void SourcePanel::setLocalPath(const QString& path) {
  if (path.isEmpty()) return;
  storePathMapping(PathMapping::fromPaths(file_, path.toStdString()));
  reloadContent();
}

void SourcePanel::handleHistoryChange() {
  if (steps_->getViewState() == nullptr) {
    discardContent();
  } else if (histories_->getHistory().source && !histories_->isTracing()) {
    // Otherwise keep the previous file, so that its lines can still be queried.
    reloadContent();
  }
}

void SourcePanel::clearContent() {
  lines_->setLinks({});
  heading_->clear();
}

void SourcePanel::loadContent() {
  const NodeHistory& history = histories_->getHistory();
  if (!history.source || histories_->isTracing()) return;
  const ComparedStep& step = steps_->getViewState()->step;
  const bool isInCurrentRun = step.getDiff()[steps_->getSelection()].node.after ||
                              step.stepRefs.before.run.getDirectory() == step.stepRefs.after.run.getDirectory();
  const StepRef stepRef{step.stepRefs.after.run, isInCurrentRun ? history.sourceStep : step.stepRefs.after.step};
  const SourceLine line = *findUserFrame(*history.source);
  file_ = line.file;
  getJob().start(
      {},
      [stepRef, line, mappings = loadPathMappings()](const Job::Context& /*context*/) {
        return loadSourceListing(*stepRef.run.loadGraph(stepRef.step), line.file, mappings);
      },
      [this, stepRef, line](const SourceListing& listing) { populateRows(stepRef, listing, line.line); });
}

void SourcePanel::populateRows(const StepRef& stepRef, const SourceListing& listing, int currentLine) {
  heading_->setText(formatMessage(makeListingHeading(listing, file_)));
  std::vector<LinkList::Link> links;
  int currentRow = -1;
  for (const auto& [lineNumber, line] : listing.lines) {
    if (lineNumber == currentLine) currentRow = static_cast<int>(links.size());
    LinkList::Link& link = links.emplace_back(LinkList::Link{
        {.prefix = QString::number(lineNumber), .text = sanitizeText(line.text), .style = ListRow::Style::Dimmed}});
    if (line.nodeCount == 0) continue;
    link.row.style = ListRow::Style::Normal;
    link.row.counts = {{DiffStatus::Same, formatMessage(makeMessage("nodes: %1", line.nodeCount))}};
    link.onActivated = [this, stepRef, query = QString("line:\"%1:%2\"").arg(sanitizeText(file_)).arg(lineNumber)] {
      if (steps_->getStep() != stepRef.step) steps_->showStep(stepRef);
      Q_EMIT queryRequested(query);
    };
  }
  lines_->setLinks(std::move(links));
  lines_->setCurrentRowSilently(currentRow);
  lines_->scrollTo(lines_->currentIndex(), QAbstractItemView::PositionAtCenter);
}

}  // namespace passlens
