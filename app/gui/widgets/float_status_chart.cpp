#include "app/gui/widgets/float_status_chart.h"

#include <QMouseEvent>
#include <QPainter>

#include "app/render/heat_map.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr double kBarAreaHeight = 34;
constexpr double kFlagAreaHeight = 9;
constexpr double kLabelWidth = 40;

}  // namespace

FloatStatusChart::FloatStatusChart(SimulationSession& session) : session_(&session) {
  setFixedHeight(68);
  setAccessibleName(formatMessage(makeMessage("Float status")));
  setToolTip(
      formatMessage(makeMessage("The kernels in execution order. A full bar is at the dtype's limit; an empty bar is "
                                "16 powers of two below it. Click to select a kernel.")));
  connect(&session, &SimulationSession::changed, this, qOverload<>(&QWidget::update));
}

QRectF FloatStatusChart::getBarArea() const { return {kLabelWidth, 4, width() - kLabelWidth - 18, kBarAreaHeight}; }

void FloatStatusChart::paintEvent(QPaintEvent* /*event*/) {
  if (!session_->getCompletedSimulation() || session_->getCompletedSimulation()->result.trace.empty()) return;
  const auto& trace = session_->getCompletedSimulation()->result.trace;
  const Theme& theme = Theme::fromPalette(palette());
  const QRectF barArea = getBarArea();
  const QRectF flagArea(barArea.left(), barArea.bottom() + 3, barArea.width(), kFlagAreaHeight);
  const double pitch = barArea.width() / static_cast<double>(trace.size());
  QPainter painter(this);
  QFont smallFont = font();
  smallFont.setPixelSize(11);
  painter.setFont(smallFont);
  painter.setPen(theme.secondaryText);
  painter.drawText(QPointF(4, barArea.center().y() + 4), formatMessage(makeMessage("peak")));
  painter.drawText(QPointF(4, flagArea.bottom()), formatMessage(makeMessage("flag")));
  for (const QRectF& area : {barArea, flagArea}) painter.fillRect(area, theme.blendWithSurface(theme.edge, 0.15));
  double x = barArea.left();
  for (size_t i = 0; i < trace.size(); ++i, x += pitch) {
    const double heatLevel = computeHeatLevel(trace[i].rangeUtilization);
    const double barHeight = std::max(1.5, heatLevel * kBarAreaHeight);
    const double barWidth = std::max(1.0, pitch > 4 ? pitch - 1 : pitch);
    painter.setOpacity(i < session_->getExecutedKernelCount() ? 1 : 0.3);
    if (trace[i].rangeUtilization >= 0)
      painter.fillRect(QRectF(x, barArea.bottom() - barHeight, barWidth, barHeight),
                       computeHeatColor(heatLevel, theme));
    if (trace[i].floatStatusFlag)
      painter.fillRect(QRectF(x, flagArea.top(), std::max(1.0, pitch), kFlagAreaHeight),
                       theme.getColor(DiffStatus::Removed));
    if (trace[i].flagAccess == sim::KernelExecution::FlagAccess::None) continue;
    painter.setOpacity(1);
    painter.fillRect(QRectF(x, flagArea.top() - 2, 2, kFlagAreaHeight + 5), theme.text);
    const bool isRead = trace[i].flagAccess == sim::KernelExecution::FlagAccess::Read;
    // A clear often immediately follows a read, so their labels are on opposite sides of the marker.
    painter.drawText(QRectF(isRead ? x - 60 : x, flagArea.bottom() + 2, 62, 14),
                     isRead ? Qt::AlignRight : Qt::AlignLeft,
                     formatMessage(isRead ? makeMessage("read") : makeMessage("clear")));
  }
  painter.setOpacity(1);
  painter.fillRect(QRectF(barArea.left() + (pitch * static_cast<double>(session_->getExecutedKernelCount())) - 1, 0, 2,
                          flagArea.bottom() + 2),
                   theme.accent);
}

void FloatStatusChart::mouseMoveEvent(QMouseEvent* event) {
  if (!session_->getCompletedSimulation()) return;
  const double fraction = std::max(0.0, (event->position().x() - getBarArea().left()) / getBarArea().width());
  session_->moveToExecution(
      static_cast<size_t>(fraction * static_cast<double>(session_->getCompletedSimulation()->result.trace.size())));
}

}  // namespace passlens
