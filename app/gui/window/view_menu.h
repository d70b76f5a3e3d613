// Connects the actions of the View and Node menus.
#pragma once

#include "app/gui/sessions/step_session.h"
#include "app/gui/window/actions.h"

namespace passlens {

class Canvas;

/// The connections have the lifetime of `canvas`.
void connectViewMenu(const Actions& actions, StepSession& steps, Canvas& canvas);
void connectNodeMenu(const Actions& actions, StepSession& steps, Canvas& canvas);

}  // namespace passlens
