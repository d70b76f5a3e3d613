#include "app/gui/panels/why_not_panel.h"

#include <algorithm>
#include <ranges>

#include <QVBoxLayout>

#include "app/analysis/passes/near_misses.h"
#include "app/gui/widgets/list_panel.h"
#include "app/gui/widgets/pass_combo_box.h"
#include "app/text/formatting.h"
#include "core/diagram/captions.h"

namespace passlens {
namespace {

constexpr size_t kMaxRowsPerGuard = 100;

}  // namespace

WhyNotPanel::WhyNotPanel(JobRegistry& jobs, StepSession& steps)
    : AsyncPanel(jobs, {}), steps_(&steps), passComboBox_(new PassComboBox), list_(new ListPanel(4)) {
  setObjectName("whyNotPanel");
  showErrorsIn(*list_);
  list_->setObjectName("whyNotList");
  passComboBox_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(passComboBox_);
  layout->addWidget(list_);

  connect(passComboBox_, &QComboBox::activated, this, [this] { explainEntry(passComboBox_->getPass(), {}); });
  connect(&steps, &StepSession::viewStateChanged, this, [this] {
    const ViewState* viewState = steps_->getViewState();
    if (viewState != nullptr && explainedStep_ && viewState->step.stepRefs.after.step == explainedStep_->step &&
        viewState->step.stepRefs.after.run.isSameSnapshot(explainedStep_->run))
      return;
    explainedStep_ = viewState != nullptr ? std::optional(viewState->step.stepRefs.after) : std::nullopt;
    explainEntry(viewState != nullptr && viewState->replay ? *viewState->replay->run->pass : passComboBox_->getPass(),
                 {});
  });
  connect(list_, &ListPanel::rowActivated, this, [this](size_t row) {
    if (const EntryId entry = findTrackedNode({run_->getInputGraph(), rows_[row].candidate->node},
                                              steps_->getViewState()->step.getDiff()))
      steps_->navigateToEntry(entry);
  });
}

void WhyNotPanel::explainEntry(const Pass& pass, EntryId entry) {
  passComboBox_->setPass(pass);
  requestedEntry_ = entry;
  refreshContent();
}

void WhyNotPanel::clearContent() {
  list_->getListModel().clear();
  list_->setPlaceholderMessage({});
  run_ = nullptr;
}

void WhyNotPanel::loadContent() {
  const ViewState* viewState = steps_->getViewState();
  if (viewState == nullptr) return;
  const EntryId requestedEntry = std::exchange(requestedEntry_, {});
  const Pass& pass = passComboBox_->getPass();
  const bool isStepPass = viewState->replay && viewState->replay->run->pass == &pass;
  const Diff& diff = viewState->step.getDiff();
  Side side = isStepPass ? Side::Before : Side::After;
  if (requestedEntry && !diff[requestedEntry].node[side]) side = getOppositeSide(side);
  const auto runSelectedPass =
      [&pass, stepRef = viewState->step.stepRefs[side],
       options = isStepPass ? viewState->replay->run->optionValues : OptionMap(),
       trackedNode = TrackedNode{diff.getGraphPtr(side), requestedEntry ? diff[requestedEntry].node[side] : NodeId()}](
          const Job::Context& /*context*/) {
        const NodeId node =
            trackedNode.node ? findTrackedNode(trackedNode, *stepRef.run.loadGraph(stepRef.step)) : NodeId();
        return std::pair(runPassOnStep(stepRef, pass, options, node), node);
      };
  getJob().start({}, runSelectedPass,
                 [this](const std::pair<PassRunPtr, NodeId>& result) { populateRows(result.first, result.second); });
}

void WhyNotPanel::populateRows(const PassRunPtr& run, NodeId requestedNode) {
  run_ = run;
  rows_.clear();
  for (const CandidateResult& candidate : run->rewriteResult.candidates) {
    if (candidate.node == requestedNode) rows_.push_back({&candidate});
  }
  for (const NearMissGroup& group : groupNearMisses(run->rewriteResult.candidates)) {
    rows_.push_back({group.candidates.front(), group.candidates.size()});
    for (const CandidateResult* candidate : group.candidates | std::views::take(kMaxRowsPerGuard))
      rows_.push_back({candidate});
  }

  list_->setPlaceholderMessage(run->rewriteResult.candidates.empty() ? explainNoCandidates(*run)
                                                                     : makeMessage("Every candidate matches."));
  list_->getListModel().setRows(rows_.size(), [this, guards = run->buildRule().guards](size_t row) -> ListRow {
    const auto& [candidate, rejectedCount] = rows_[row];
    const Node& node = (*run_->getInputGraph())[candidate->node];
    if (rejectedCount == 0) {
      QStringList details{sanitizeText(getDisplayName(node) + "   " + formatNodeSubtitle(node))};
      for (const Remark& remark : candidate->matchIndex
                                      ? run_->rewriteResult.appliedMatches[*candidate->matchIndex].remarks
                                      : std::vector<Remark>())
        details << formatRemark(remark);
      return {.text = formatCandidateResult(*candidate), .detail = details.join('\n')};
    }
    const auto guard = std::ranges::find(guards, candidate->guard, &Guard::label);
    return {.prefix = QString::number(rejectedCount) + " ×",
            .text = formatMessage(guard == guards.end() ? makeMessage("Not visited")
                                                        : makeMessage("%1 requires that %2", guard->label,
                                                                      guard->constraint.requirement)),
            .style = ListRow::Style::Heading};
  });
  if (requestedNode) list_->setCurrentRowSilently(0);
}

}  // namespace passlens
