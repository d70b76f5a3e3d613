// A canvas that is synchronized with a `StepSession`.
#pragma once

#include "app/gui/sessions/step_session.h"
#include "app/gui/views/canvas.h"

namespace passlens {

class GraphView : public Canvas {
 public:
  explicit GraphView(StepSession& steps);

 private:
  void showViewState(const ViewState* viewState);
};

}  // namespace passlens
