#include "app/gui/sessions/navigation_history.h"

namespace passlens {
namespace {

constexpr size_t kMaxTargetCount = 500;

bool isSameView(const NavigationTarget& a, const NavigationTarget& b) {
  const auto getPath = [](const std::optional<StepRef>& stepRef) { return stepRef ? stepRef->getDisplayPath() : ""; };
  return a.stepRef.step == b.stepRef.step && getPath(a.baseline) == getPath(b.baseline) &&
         a.focusTarget == b.focusTarget;
}

}  // namespace

NavigationHistory::NavigationHistory(StepSession& steps) : steps_(&steps) {
  connect(&steps, &StepSession::viewStateChanged, this, &NavigationHistory::recordCurrentView);
  connect(&steps, &StepSession::revealRequested, this, [this] {
    if (const auto currentTarget = steps_->getCurrentTarget()) pushTarget(*currentTarget);
  });
  connect(&steps, &StepSession::selectionChanged, this, [this] {
    if (const auto currentTarget = steps_->getCurrentTarget(); currentTarget && !targets_.empty())
      targets_[currentIndex_] = *currentTarget;
  });
}

void NavigationHistory::moveBy(int direction) {
  if (!canMove(direction)) return;
  steps_->navigateTo(targets_[direction < 0 ? --currentIndex_ : ++currentIndex_]);
  Q_EMIT changed();
}

void NavigationHistory::clear() {
  targets_.clear();
  currentIndex_ = 0;
  Q_EMIT changed();
}

void NavigationHistory::recordCurrentView() {
  const std::optional<NavigationTarget> currentTarget = steps_->getCurrentTarget();
  if (currentTarget && (targets_.empty() || !isSameView(targets_[currentIndex_], *currentTarget)))
    pushTarget(*currentTarget);
}

void NavigationHistory::pushTarget(NavigationTarget target) {
  if (!targets_.empty()) targets_.erase(targets_.begin() + static_cast<ptrdiff_t>(currentIndex_) + 1, targets_.end());
  if (targets_.size() == kMaxTargetCount) targets_.erase(targets_.begin());
  currentIndex_ = targets_.size();
  targets_.push_back(std::move(target));
  Q_EMIT changed();
}

}  // namespace passlens
