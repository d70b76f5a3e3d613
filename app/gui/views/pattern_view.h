// Draws the pattern of a built-in pass beside the graph. Each pattern node has the same badge as the node that it is
// bound to.
#pragma once

#include <QWidget>

#include "app/gui/sessions/step_session.h"
#include "app/render/scene_painter.h"

namespace passlens {

/// Returns a badge for each entry of the named `bindings`.
BadgeMap makeBindingBadges(const std::vector<BoundEntries>& bindings);

/// Hidden if the step's pass is not built in.
class PatternView : public QWidget {
 public:
  explicit PatternView(const StepSession& steps);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void showViewState(const ViewState* viewState);

  ScenePtr scene_;
  BadgeMap badges_;
};

}  // namespace passlens
