#include "app/gui/panels/fusion_groups_panel.h"

#include "app/text/formatting.h"

namespace passlens {
namespace {

QString formatGroupLifetime(const Run& run, const FusionGroupLifetime& lifetime) {
  Message endDescription = makeMessage("persists to the last step");
  if (lifetime.removalStep)
    endDescription = lifetime.fusedNodeName.empty() ? makeMessage("removed by %1", run[lifetime.removalStep].name)
                                                    : makeMessage("became %1", lifetime.fusedNodeName);
  return formatMessage(makeMessage("created by %1", run[lifetime.creationStep].name)) + '\n' +
         formatMessage(endDescription);
}

}  // namespace

FusionGroupsPanel::FusionGroupsPanel(JobRegistry& jobs, StepSession& steps)
    : AsyncPanel(jobs, {.loadPolicy = LoadPolicy::Immediately}, 3), steps_(&steps) {
  setObjectName("fusionGroupsPanel");
  setPlaceholderMessage(makeMessage(
      "No node of this step has a fusion id. The Ascend backend assigns fusion ids in the passes of ub_fusion_pm."));
  connect(&steps, &StepSession::viewStateChanged, this, [this](bool isNewStep) {
    if (isNewStep) refreshContent();
  });
  connect(this, &ListPanel::rowActivated, this, [this, &steps](size_t row) {
    std::vector<EntryId> members = getGroupMembers(row);
    steps.showFocusTarget(side_ == Side::Before ? selectInitialFocus(*comparison_, members.front())
                                                : NodeSelection{std::move(members)});
  });
}

std::vector<EntryId> FusionGroupsPanel::getGroupMembers(size_t row) const {
  std::vector<EntryId> members;
  for (const NodeId member : comparison_->fusionGroups[side_][row].members)
    members.push_back(comparison_->diff.findEntry(side_, member));
  return members;
}

void FusionGroupsPanel::clearContent() {
  getListModel().clear();
  comparison_ = nullptr;
}

void FusionGroupsPanel::loadContent() {
  const ViewState* viewState = steps_->getViewState();
  if (viewState == nullptr) return;
  comparison_ = viewState->step.comparison;
  side_ = comparison_->fusionGroups.after.empty() && !comparison_->patterns.empty() ? Side::Before : Side::After;
  if (comparison_->fusionGroups[side_].empty()) return;
  const ComparedStep& step = viewState->step;
  populateRows(step, {});
  const auto computeLifetimes = [step, side = side_](const Job::Context& context) {
    return computeFusionGroupLifetimes(step.stepRefs[side], step.getDiff().getGraph(side), context.getStopToken());
  };
  getJob().start({}, computeLifetimes, [this, step](std::map<int64_t, FusionGroupLifetime> lifetimes) {
    populateRows(step, std::move(lifetimes));
  });
}

void FusionGroupsPanel::populateRows(const ComparedStep& step, std::map<int64_t, FusionGroupLifetime> lifetimes) {
  getListModel().setRows(comparison_->fusionGroups[side_].size(),
                         [this, run = step.stepRefs[side_].run, lifetimes = std::move(lifetimes)](size_t row) {
                           const int64_t fusionId = comparison_->fusionGroups[side_][row].id;
                           QStringList names;
                           for (const EntryId member : getGroupMembers(row))
                             names << sanitizeText(getDisplayName(comparison_->diff.getNode(member)));
                           ListRow listRow{.prefix = QString::number(fusionId), .text = names.join(" + ")};
                           if (const auto lifetime = lifetimes.find(fusionId); lifetime != lifetimes.end())
                             listRow.detail = formatGroupLifetime(run, lifetime->second);
                           return listRow;
                         });
}

}  // namespace passlens
