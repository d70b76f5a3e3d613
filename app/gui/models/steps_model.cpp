#include "app/gui/models/steps_model.h"

#include <algorithm>

#include "app/text/formatting.h"

namespace passlens {
namespace {

/// The internal id of an index is its parent section, or this value for a section.
constexpr quintptr kTopLevelId = SectionId::kInvalid;

}  // namespace

StepsModel::StepsModel(const RunSession& session) : session_(&session) {
  connect(&session, &RunSession::aboutToOpen, this, &StepsModel::beginResetModel);
  connect(&session, &RunSession::opened, this, &StepsModel::endResetModel);
  connect(&session, &RunSession::aboutToChange, this, &StepsModel::beginResetModel);
  connect(&session, &RunSession::refreshed, this, &StepsModel::endResetModel);
  connect(&session, &RunSession::stepAdded, this, &StepsModel::endResetModel);
  connect(&session, &RunSession::stepSummarized, this,
          [this](StepId step) { Q_EMIT dataChanged(getStepIndex(step), getStepIndex(step)); });
}

QModelIndex StepsModel::getStepIndex(StepId step) const {
  const SectionId section = getTimeline().steps[step].section;
  const std::vector<StepId>& steps = getTimeline().sections[section].steps;
  return createIndex(static_cast<int>(std::ranges::lower_bound(steps, step) - steps.begin()), 0, section.value);
}

StepId StepsModel::getStepAt(const QModelIndex& index) const {
  if (!index.isValid() || index.internalId() == kTopLevelId) return {};
  return getTimeline().sections[SectionId(index.internalId())].steps[static_cast<size_t>(index.row())];
}

bool StepsModel::isPossiblyChanged(StepId step) const {
  const std::optional<StepSummary>& summary = session_->getSummaries()[step];
  const Section::Kind kind = getTimeline().sections[getTimeline().steps[step].section].kind;
  const bool isUserRequested = kind == Section::Kind::WhatIf && session_->findStage(step) == nullptr;
  return !summary || summary->hasChangesOrDiagnostics() || kind == Section::Kind::Files || isUserRequested;
}

QModelIndex StepsModel::index(int row, int column, const QModelIndex& parent) const {
  if (!hasIndex(row, column, parent)) return {};
  return createIndex(row, column, parent.isValid() ? static_cast<quintptr>(parent.row()) : kTopLevelId);
}

QModelIndex StepsModel::parent(const QModelIndex& child) const {
  return getStepAt(child) ? createIndex(static_cast<int>(child.internalId()), 0, kTopLevelId) : QModelIndex();
}

int StepsModel::rowCount(const QModelIndex& parent) const {
  if (session_->getRun() == nullptr || getStepAt(parent)) return 0;
  return static_cast<int>(parent.isValid()
                              ? getTimeline().sections[SectionId(static_cast<size_t>(parent.row()))].steps.size()
                              : getTimeline().sections.size());
}

Qt::ItemFlags StepsModel::flags(const QModelIndex& index) const {
  if (!index.isValid()) return {};
  return getStepAt(index) ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::ItemIsEnabled;
}

QVariant StepsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  if (const StepId step = getStepAt(index)) return makeRow(step).getData(role);
  return ListRow{.text = formatSectionTitle(getTimeline(), SectionId(static_cast<size_t>(index.row()))),
                 .style = ListRow::Style::Heading}
      .getData(role);
}

ListRow StepsModel::makeRow(StepId id) const {
  const Step& step = getTimeline().steps[id];
  ListRow row{.prefix = QString::number(id.value),
              .text = sanitizeText(step.name),
              .style = ListRow::Style::Dimmed,
              .toolTip = sanitizeText(step.file)};
  const std::optional<StepSummary>& summary = session_->getSummaries()[id];
  if (!summary) {
    row.counts = {{DiffStatus::Same, "…"}};
  } else if (!summary->diagnostics.empty()) {
    row.style = ListRow::Style::Warning;
    row.counts = {{DiffStatus::Removed, formatMessage(makeMessage("corrupt"))}};
    row.toolTip = formatDiagnostic(summary->diagnostics.front());
  } else {
    const ChangeCounts& changes = summary->changes;
    if (summary->hasChangesOrDiagnostics()) row.style = ListRow::Style::Normal;
    row.counts = formatCountsByStatus(changes);
    if (changes.addedCount + changes.removedCount > 0)
      std::erase_if(row.counts, [](const auto& count) { return count.first < DiffStatus::Added; });
    row.toolTip += "\n" + (summary->baseline ? formatVerboseChangeCounts(changes)
                                             : formatMessage(makeMessage("This step has no predecessor.")));
  }
  return row;
}

StepsFilterModel::StepsFilterModel(StepsModel& steps) : steps_(&steps) {
  setRecursiveFilteringEnabled(true);
  setSourceModel(&steps);
}

void StepsFilterModel::setChangedOnly(bool isEnabled) {
  isChangedOnly_ = isEnabled;
  invalidateRowsFilter();
}

void StepsFilterModel::setCurrentStep(StepId step) {
  currentStep_ = step;
  invalidateRowsFilter();
}

std::vector<StepId> StepsFilterModel::getVisibleSteps() const {
  std::vector<StepId> visibleSteps;
  for (int section = 0; section < rowCount(); ++section) {
    const QModelIndex parent = index(section, 0);
    for (int row = 0; row < rowCount(parent); ++row)
      visibleSteps.push_back(steps_->getStepAt(mapToSource(index(row, 0, parent))));
  }
  return visibleSteps;
}

bool StepsFilterModel::filterAcceptsRow(int row, const QModelIndex& parent) const {
  const StepId step = steps_->getStepAt(steps_->index(row, 0, parent));
  return step && (!isChangedOnly_ || step == currentStep_ || steps_->isPossiblyChanged(step));
}

}  // namespace passlens
