#include "app/gui/views/step_header.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include "app/gui/widgets/labels.h"
#include "app/text/formatting.h"

namespace passlens {

namespace {

QString formatRewritePosition(const ViewState& viewState) {
  if (viewState.isSingleMatch)
    return formatMessage(makeMessage("match %1 of %2", viewState.matchIndex.value_or(0) + 1,
                                     viewState.replay->run->rewriteResult.appliedMatches.size()));
  const auto* cursor = std::get_if<RewriteCursor>(&viewState.focusTarget);
  if (cursor == nullptr) return {};
  return formatMessage(makeMessage("%1 of %2", cursor->rewriteIndex + 1,
                                   viewState.step.comparison->patterns[cursor->patternIndex].rewrites.size()));
}

Message getPhaseCaption(TrainingPhase phase) {
  switch (phase) {
    case TrainingPhase::Forward:
      return makeMessage("Only the forward pass");
    case TrainingPhase::Backward:
      return makeMessage("Only the backward pass");
    case TrainingPhase::Optimizer:
      return makeMessage("Only the optimizer");
  }
  std::unreachable();
}

QString formatViewCaption(const ViewState& viewState) {
  if (std::holds_alternative<BoundNodes>(viewState.focusTarget)) {
    const AppliedMatch& match = viewState.replay->run->rewriteResult.appliedMatches[viewState.matchIndex.value_or(0)];
    return formatMatchMembers(*viewState.replay->run, match) +
           (match.fusionId ? "  ·  " + formatMessage(makeMessage("assigned fusion id %1", *match.fusionId)) : "");
  }
  const Comparison& comparison = *viewState.step.comparison;
  if (viewState.settings.phase && std::holds_alternative<AllChanges>(viewState.focusTarget))
    return formatMessage(getPhaseCaption(*viewState.settings.phase));
  if (const auto* cursor = std::get_if<RewriteCursor>(&viewState.focusTarget)) {
    const QString summary = formatMessage(comparison.patterns[cursor->patternIndex].summary);
    return viewState.showsOnlyResult
               ? formatMessage(makeMessage("Only the graph after the step is drawn.")) + " " + summary
               : summary;
  }
  if (const auto* nodes = std::get_if<NodeSelection>(&viewState.focusTarget)) {
    if (const NodeId failure = comparison.diff.getGraph(Side::After).getFailedNode();
        failure && comparison.diff[nodes->entries.front()].node.after == failure)
      return formatMessage(makeMessage("Type inference failed here."));
    return formatMessage(
        makeMessage("Neighborhood of %1", comparison.diff.getNode(nodes->entries.front()).getShortName()));
  }
  if (!comparison.patterns.empty()) return formatMessage(makeMessage("All changes"));
  return formatMessage(viewState.step.isSingleGraph() ? makeMessage("The entire graph")
                                                      : makeMessage("This pass ran and changed nothing."));
}

}  // namespace

StepHeader::StepHeader(StepSession& steps, const QList<QAction*>& buttonActions)
    : steps_(&steps),
      nameLabel_(new ElidedLabel("stepName")),
      detailsLabel_(new ElidedLabel("faint")),
      captionLabel_(new ElidedLabel("caption")),
      positionLabel_(new ElidedLabel("faint")),
      remarksLabel_(makeLabel({}, "note")),
      warningLabel_(makeLabel({}, "warning")) {
  setObjectName("stepHeader");
  setAttribute(Qt::WA_StyledBackground);
  for (QLabel* label : {remarksLabel_, warningLabel_}) {
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->hide();
  }
  detailsLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  captionLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

  auto* topLayout = new QHBoxLayout;
  topLayout->setSpacing(12);
  topLayout->addWidget(nameLabel_);
  topLayout->addWidget(detailsLabel_, 1);
  auto* bottomLayout = new QHBoxLayout;
  bottomLayout->setSpacing(4);
  bottomLayout->addWidget(captionLabel_, 1);
  bottomLayout->addWidget(positionLabel_);
  for (QAction* action : buttonActions) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setFocusPolicy(Qt::NoFocus);
    bottomLayout->addWidget(button);
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(14, 8, 8, 5);
  layout->setSpacing(0);
  layout->addLayout(topLayout);
  layout->addLayout(bottomLayout);
  layout->addWidget(remarksLabel_);
  layout->addWidget(warningLabel_);
  connect(&steps, &StepSession::viewStateChanged, this, &StepHeader::updateLabels);
}

void StepHeader::showDiagnostic(const Diagnostic& diagnostic) {
  warningLabel_->setText(formatDiagnostic(diagnostic));
  warningLabel_->show();
}

void StepHeader::updateLabels() {
  warningLabel_->hide();
  remarksLabel_->hide();
  const ViewState* viewState = steps_->getViewState();
  if (viewState == nullptr) {
    for (QLabel* label : std::initializer_list<QLabel*>{nameLabel_, detailsLabel_, captionLabel_, positionLabel_})
      label->clear();
    return;
  }
  const ComparedStep& step = viewState->step;
  const Step& info = step.stepRefs.after.getStepInfo();
  QStringList details{sanitizeText(info.manager),
                      step.isSingleGraph() ? formatMessage(makeMessage(
                                                 "%1 calls", step.getDiff().getGraph(Side::After).getCalls().size()))
                                           : formatVerboseChangeCounts(step.getDiff().getChangeCounts())};
  if (viewState->replay) {
    details << formatMessage(viewState->replay->getSummary());
  } else if (!step.isSingleGraph()) {
    const StepRef& before = step.stepRefs.before;
    const bool isOtherRun = before.run.getOriginPath() != step.stepRefs.after.run.getOriginPath();
    details << formatMessage(!isOtherRun && before.step == info.predecessor
                                 ? makeMessage("after %1", before.getStepInfo().name)
                                 : makeMessage("compared with %1", isOtherRun ? before.getDisplayPath()
                                                                              : std::to_string(before.step.value) +
                                                                                    " " + before.getStepInfo().name));
  }
  details.removeAll(QString());
  nameLabel_->setText(sanitizeText(info.name));
  detailsLabel_->setText(details.join("  ·  "));
  captionLabel_->setText(formatViewCaption(*viewState));
  positionLabel_->setText(formatRewritePosition(*viewState));
  if (viewState->matchIndex) showRemarks(viewState->replay->run->rewriteResult.appliedMatches[*viewState->matchIndex]);
  if (!step.diagnostics.empty()) showDiagnostic(step.diagnostics.front());
}

void StepHeader::showRemarks(const AppliedMatch& match) {
  QStringList remarks;
  for (const Remark& remark : match.remarks) {
    if (remark.kind == Remark::Kind::Miscompile) {
      showDiagnostic({.cause = makeMessage("%1", formatRemark(remark).toStdString())});
    } else {
      remarks << formatRemark(remark);
    }
  }
  remarksLabel_->setText(remarks.join(remarks.size() > 2 ? '\n' : ' '));
  remarksLabel_->setVisible(!remarks.empty());
}

}  // namespace passlens
