// Maps a kernel's utilization of its dtype's range to a color.
#pragma once

#include "app/render/theme.h"

namespace passlens {

/// Returns a value from 0, at 16 or more powers of two below the dtype's limit, to 1 at the limit. `rangeUtilization`
/// is the largest magnitude divided by the limit.
double computeHeatLevel(float rangeUtilization);

/// Interpolates from green at `heatLevel` 0, through amber, to red at 1.
QColor computeHeatColor(double heatLevel, const Theme& theme);

}  // namespace passlens
