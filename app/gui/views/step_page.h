// Formats the inspector page of a step, which is shown while no node is selected.
#pragma once

#include <QString>

#include "app/analysis/compared_step.h"
#include "app/render/theme.h"

namespace passlens {

QString formatStepPage(const ComparedStep& step, const Theme& theme);

}  // namespace passlens
