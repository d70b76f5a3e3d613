#include "app/render/legend.h"

#include <algorithm>

#include <QPainter>

#include "app/render/heat_map.h"
#include "app/render/node_item_painter.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr double kSymbolWidth = 20;
constexpr double kLabelGap = 5;
constexpr double kItemGap = 14;

}  // namespace

Legend::Legend(const Scene& scene, bool hasHeatMap) {
  const TextMeasurer textMeasurer;
  const auto addItem = [&](SymbolKind symbolKind, const QString& label, DiffStatus status = DiffStatus::Same,
                           OpCategory category = OpCategory::Input) {
    const double left = items_.empty() ? 0 : width_ + kItemGap;
    items_.push_back({symbolKind, status, category, textMeasurer.measureText(label, TextStyle::Small, 200), left});
    width_ = left + kSymbolWidth + kLabelGap + items_.back().label.width;
  };
  if (hasHeatMap) addItem(SymbolKind::HeatMap, formatMessage(makeMessage("far from overflow … at the limit")));
  for (const DiffStatus status : {DiffStatus::Added, DiffStatus::Removed, DiffStatus::Rewired, DiffStatus::Changed}) {
    if (std::ranges::contains(scene.nodes, status, &NodeItem::status))
      addItem(SymbolKind::Node, formatDiffStatus(status), status);
  }
  // If there are no diff statuses to explain, list the colors of the operator categories.
  if (items_.empty()) {
    const auto categoryNames = std::to_array<std::pair<OpCategory, Message>>({
        {OpCategory::Convolution, makeMessage("convolution, matmul")},
        {OpCategory::Normalization, makeMessage("normalization")},
        {OpCategory::Activation, makeMessage("activation")},
        {OpCategory::Pooling, makeMessage("pooling")},
        {OpCategory::Conversion, makeMessage("conversion")},
        {OpCategory::ShapeManipulation, makeMessage("shape manipulation")},
        {OpCategory::Optimizer, makeMessage("optimizer")},
        {OpCategory::Fused, makeMessage("fused")},
        {OpCategory::Control, makeMessage("control")},
        {OpCategory::Arithmetic, makeMessage("other")},
    });
    for (const auto& [category, name] : categoryNames) {
      if (std::ranges::any_of(scene.nodes, [category](const NodeItem& nodeItem) {
            return nodeItem.category == category && !nodeItem.group;
          })) {
        addItem(SymbolKind::Node, formatMessage(name), DiffStatus::Same, category);
      }
    }
  }
  if (std::ranges::any_of(scene.nodes, [](const NodeItem& nodeItem) { return static_cast<bool>(nodeItem.group); }))
    addItem(SymbolKind::CollapsedGroup, formatMessage(makeMessage("collapsed")));
  if (!scene.clusters.empty()) addItem(SymbolKind::FusionCluster, formatMessage(makeMessage("fusion group")));
  if (std::ranges::any_of(scene.edges, [](const Scene::Edge& edge) { return edge.diagramEdge.isControl; })) {
    addItem(SymbolKind::ControlEdge, formatMessage(makeMessage("control dependency")));
  }
  if (std::ranges::any_of(scene.nodes,
                          [](const NodeItem& nodeItem) { return nodeItem.hiddenNeighborLabel.width > 0; })) {
    addItem(SymbolKind::HiddenNeighbors, formatMessage(makeMessage("hidden neighbors")));
  }
}

void Legend::paint(QPainter& painter, QPointF topLeft, double availableWidth, const Theme& theme) const {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Item& item : items_) {
    if (item.left + kSymbolWidth + kLabelGap + item.label.width > availableWidth) break;
    const QRectF rect(topLeft + QPointF(item.left, 2), QSizeF(kSymbolWidth, kHeight - 4));
    paintSymbol(painter, item, rect, theme);
    drawText(painter, {rect.right() + kLabelGap, rect.bottom() - 3}, item.label, TextStyle::Small, theme.secondaryText);
  }
  painter.restore();
}

void Legend::paintSymbol(QPainter& painter, const Item& item, const QRectF& rect, const Theme& theme) {
  const auto drawSwatch = [&](QColor outline, const QBrush& fill) {
    painter.setPen(QPen(outline, 1));
    painter.setBrush(fill);
    painter.drawRoundedRect(rect, 4, 4);
  };
  switch (item.symbolKind) {
    case SymbolKind::Node: {
      const NodeItemColors colors = computeNodeItemColors(theme, item.status, item.category);
      drawSwatch(colors.outline, colors.header);
      drawText(painter, rect.bottomLeft() + QPointF(6, -3), {getStatusSymbol(item.status)}, TextStyle::SmallBold,
               colors.title);
      break;
    }
    case SymbolKind::HeatMap: {
      QLinearGradient gradient(rect.topLeft(), rect.topRight());
      for (const double heatLevel : {0.0, 0.5, 1.0}) gradient.setColorAt(heatLevel, computeHeatColor(heatLevel, theme));
      drawSwatch(theme.outline, gradient);
      break;
    }
    case SymbolKind::CollapsedGroup: {
      const NodeItemColors colors = computeNodeItemColors(theme, DiffStatus::Same, OpCategory::Control);
      drawSwatch(colors.outline, theme.surface);
      painter.setBrush(colors.header);
      painter.drawRoundedRect(rect.adjusted(0, 3, -3, 0), 4, 4);
      break;
    }
    case SymbolKind::FusionCluster:
      drawSwatch(theme.fusionCluster, Theme::blendColors(theme.background, theme.fusionCluster, 0.1));
      break;
    case SymbolKind::ControlEdge:
      painter.setPen(QPen(theme.edge, 1.4, Qt::DotLine));
      painter.drawLine(QPointF(rect.left(), rect.center().y()), QPointF(rect.right(), rect.center().y()));
      break;
    case SymbolKind::HiddenNeighbors:
      drawText(painter, rect.bottomLeft() + QPointF(2, -3), {"↑↓"}, TextStyle::Small, theme.text);
      break;
  }
}

QString Legend::formatAsText() const {
  QStringList parts;
  for (const Item& item : items_) {
    if (item.status != DiffStatus::Same) parts << getStatusSymbol(item.status) + " " + item.label.string;
    if (item.symbolKind == SymbolKind::FusionCluster)
      parts << formatMessage(makeMessage("frame: %1", item.label.string.toStdString()));
    if (item.symbolKind == SymbolKind::ControlEdge)
      parts << formatMessage(makeMessage("dotted: %1", item.label.string.toStdString()));
  }
  return parts.join("     ");
}

}  // namespace passlens
