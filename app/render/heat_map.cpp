#include "app/render/heat_map.h"

#include <algorithm>
#include <cmath>

namespace passlens {

double computeHeatLevel(float rangeUtilization) {
  return rangeUtilization > 0 ? std::clamp(1 + (std::log2(double{rangeUtilization}) / 16), 0.0, 1.0) : 0;
}

QColor computeHeatColor(double heatLevel, const Theme& theme) {
  const QColor amber(0xF2, 0xB1, 0x0C);
  return heatLevel < 0.6 ? Theme::blendColors(theme.getColor(DiffStatus::Added), amber, heatLevel / 0.6)
                         : Theme::blendColors(amber, theme.getColor(DiffStatus::Removed), (heatLevel - 0.6) / 0.4);
}

}  // namespace passlens
