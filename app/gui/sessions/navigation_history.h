// The history of visited views, for back and forward navigation.
#pragma once

#include "app/gui/sessions/step_session.h"

namespace passlens {

class NavigationHistory : public QObject {
  Q_OBJECT

 public:
  explicit NavigationHistory(StepSession& steps);

  /// Returns true if there is a previous target for a negative `direction`, or a next target otherwise.
  [[nodiscard]] bool canMove(int direction) const {
    return direction < 0 ? currentIndex_ > 0 : currentIndex_ + 1 < targets_.size();
  }
  void moveBy(int direction);
  void clear();

 Q_SIGNALS:
  void changed();

 private:
  void recordCurrentView();
  void pushTarget(NavigationTarget target);

  StepSession* steps_;
  std::vector<NavigationTarget> targets_;
  size_t currentIndex_ = 0;
};

}  // namespace passlens
