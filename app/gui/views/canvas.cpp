#include "app/gui/views/canvas.h"

#include <cmath>

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include "app/gui/views/minimap.h"
#include "app/render/node_item_painter.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr int kLegendBarHeight = 30;
constexpr int kMargin = 10;
constexpr double kKeyScrollStep = 80;
constexpr double kZoomPerNotch = 1.2;
constexpr double kAnglePerNotch = 120;
constexpr double kFocusMargin = 150;

}  // namespace

Canvas::Canvas(QWidget* parent) : QWidget(parent), minimap_(new Minimap(this)) {
  setAccessibleName(formatMessage(makeMessage("Graph")));
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMouseTracking(true);
  setMinimumSize(240, 160);
  minimap_->hide();
  connect(minimap_, &Minimap::positionSelected, this, [this](QPointF point) {
    framedEntries_.reset();
    camera_.centerOn(point);
    handleCameraChange();
  });
}

void Canvas::setScene(ScenePtr scene, OverviewPtr overview, bool isSideBySide) {
  overview_ = std::move(overview);
  scene_ = std::move(scene);
  isSideBySide_ = isSideBySide;
  selection_ = {};
  framedEntries_.reset();
  camera_.setViewportSize(getPanes().front().rect.size());
  camera_.setSceneBounds(scene_ ? scene_->bounds : QRectF());
  updateHighlights();
  handleCameraChange();
}

void Canvas::setSelection(EntryId entry) {
  selection_ = entry;
  update();
}

void Canvas::setSearchHits(absl::flat_hash_set<EntryId> entries) {
  highlights_.searchHits = std::move(entries);
  updateHighlights();
}

void Canvas::updateHighlights() {
  itemHighlights_ = scene_ ? mapHighlightsToItems(highlights_, *scene_) : Highlights();
  legend_ = scene_ ? Legend(*scene_, !itemHighlights_.overlay.tints.empty()) : Legend();
  updateMinimap();
  update();
}

void Canvas::frameEntries(std::vector<EntryId> entries) {
  framedEntries_ = std::move(entries);
  applyFraming();
}

void Canvas::applyFraming() {
  if (!scene_ || !framedEntries_ || scene_->nodes.empty()) return;
  QRectF focusBounds;
  for (const EntryId entry : *framedEntries_) {
    if (const NodeItem* item = findNodeItem(entry)) focusBounds |= item->bounds;
  }
  const NodeItem* selected = findNodeItem(selection_);
  const NodeItem& topItem = *std::ranges::min_element(
      scene_->nodes, {}, [](const NodeItem& item) { return std::pair(item.frame, item.bounds.top()); });
  const QPointF focusPoint = (selected != nullptr ? *selected : topItem).bounds.center();
  camera_.frameArea(scene_->bounds, focusPoint);
  if (!focusBounds.isNull() && !camera_.getVisibleRect().contains(scene_->bounds.adjusted(1, 1, -1, -1))) {
    const QRectF area = focusBounds.marginsAdded(QMarginsF() + kFocusMargin) & scene_->bounds;
    camera_.frameArea(area, focusPoint);
    if (camera_.getZoom() > 1) camera_.zoomTo(1, getPanes().front().rect.center());
  }
  handleCameraChange();
}

void Canvas::ensureEntryVisible(EntryId entry) {
  const NodeItem* item = findNodeItem(entry);
  if (item == nullptr) return;
  if (camera_.getZoom() < 0.5) camera_.zoomTo(1, {});
  if (!camera_.getVisibleRect().contains(item->bounds)) camera_.centerOn(item->bounds.center());
  framedEntries_.reset();
  handleCameraChange();
}

std::optional<QPointF> Canvas::findEntryPosition(EntryId entry) const {
  const NodeItem* item = findNodeItem(entry);
  if (item == nullptr) return {};
  return camera_.getTransform().map(QPointF(item->bounds.center().x(), item->bounds.top() + (item->headerHeight / 2)));
}

void Canvas::anchorSelectionAt(QPointF position) {
  if (const auto current = findSelectionPosition()) panBy(position - *current);
}

void Canvas::zoomBy(double factor) { zoomAt(factor, getPanes().front().rect.center()); }

void Canvas::zoomToFit() {
  if (!scene_) return;
  zoomBy(std::min(1.0, camera_.computeZoomToFit(scene_->bounds)) / camera_.getZoom());
  camera_.centerOn(scene_->bounds.center());
  handleCameraChange();
}

void Canvas::zoomAt(double factor, QPointF position) {
  framedEntries_.reset();
  camera_.zoomTo(camera_.getZoom() * factor, position - getPaneAt(position).rect.topLeft());
  handleCameraChange();
}

void Canvas::panBy(QPointF delta) {
  framedEntries_.reset();
  camera_.panBy(delta);
  handleCameraChange();
}

void Canvas::updateMinimap() {
  if (!scene_) return;
  PaintOptions options = makePaintOptions();
  options.selected = {};
  minimap_->setScene(scene_, options, {std::min(170, width() / 4), std::min(320, height() / 2)});
  minimap_->move(width() - minimap_->width() - kMargin, height() - kLegendBarHeight - minimap_->height() - kMargin);
}

void Canvas::handleCameraChange() {
  minimap_->setVisible(scene_ && !camera_.getVisibleRect().contains(scene_->bounds.adjusted(20, 20, -20, -20)));
  minimap_->setVisibleArea(camera_.getVisibleRect());
  update();
  Q_EMIT zoomChanged(camera_.getZoom());
}

std::vector<Canvas::Pane> Canvas::getPanes() const {
  const QRect paneArea(0, 0, width(), std::max(1, height() - kLegendBarHeight));
  if (!isSideBySide_) return {{.rect = paneArea}};
  const QSize paneSize(paneArea.width() / 2, paneArea.height());
  return {{QRect({0, 0}, paneSize), Side::Before},
          {QRect({paneArea.width() - paneSize.width(), 0}, paneSize), Side::After}};
}

Canvas::Pane Canvas::getPaneAt(QPointF position) const {
  return position.x() < width() / 2.0 ? getPanes().front() : getPanes().back();
}

QPointF Canvas::mapToScene(QPointF position) const {
  return camera_.getTransform().inverted().map(position - getPaneAt(position).rect.topLeft());
}

EntryId Canvas::findEntryAt(QPointF position) const {
  const Pane pane = getPaneAt(position);
  const LayoutNodeId itemId = scene_ ? scene_->findNodeAt(mapToScene(position)) : LayoutNodeId();
  return itemId && isVisibleOnSide(pane.side, scene_->nodes[itemId].status) ? scene_->nodes[itemId].entry : EntryId();
}

const NodeItem* Canvas::findNodeItem(EntryId entry) const {
  return scene_ && entry && scene_->nodeByEntry[entry] ? &scene_->nodes[scene_->nodeByEntry[entry]] : nullptr;
}

PaintOptions Canvas::makePaintOptions() const {
  return {.theme = &Theme::fromPalette(palette()),
          .zoom = camera_.getZoom(),
          .selected = selection_ ? scene_->nodeByEntry[selection_] : LayoutNodeId(),
          .searchHits = &itemHighlights_.searchHits,
          .badges = &badges_,
          .overlay = &itemHighlights_.overlay,
          .overview = overview_.get()};
}

void Canvas::setOverlay(Overlay overlay) {
  highlights_.overlay = std::move(overlay);
  updateHighlights();
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = Theme::fromPalette(palette());
  QPainter painter(this);
  painter.fillRect(rect(), theme.background);
  if (!scene_) return;
  for (const Pane& pane : getPanes()) {
    PaintOptions options = makePaintOptions();
    options.side = pane.side;
    painter.save();
    painter.setClipRect(pane.rect);
    painter.setTransform(camera_.getTransform() * QTransform::fromTranslate(pane.rect.left(), pane.rect.top()));
    paintScene(painter, *scene_, camera_.getVisibleRect(), options);
    painter.restore();
    if (!pane.side) continue;
    const MeasuredText heading =
        TextMeasurer().measureText(formatMessage(getSideName(*pane.side)), TextStyle::Title, 200);
    painter.fillRect(QRectF(pane.rect.topLeft(), QSizeF(heading.width + (2 * kMargin), 30)), theme.background);
    drawText(painter, pane.rect.topLeft() + QPointF(kMargin, 20), heading, TextStyle::Title, theme.secondaryText);
    if (pane.side == Side::After) painter.fillRect(pane.rect.left(), 0, 1, pane.rect.height(), theme.outline);
  }
  const int top = height() - kLegendBarHeight;
  painter.fillRect(0, top, width(), kLegendBarHeight, theme.surface);
  painter.fillRect(0, top, width(), 1, theme.outline);
  legend_.paint(painter, QPointF(kMargin + 4, top + ((kLegendBarHeight - Legend::kHeight) / 2)),
                width() - (2 * kMargin), theme);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
  camera_.setViewportSize(getPanes().front().rect.size());
  updateMinimap();
  applyFraming();
  handleCameraChange();
}

bool Canvas::event(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) updateMinimap();
  const auto* gesture = dynamic_cast<QNativeGestureEvent*>(event);
  if (gesture == nullptr || gesture->gestureType() != Qt::ZoomNativeGesture) return QWidget::event(event);
  zoomAt(1 + gesture->value(), gesture->position());
  return true;
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  event->setAccepted(event->button() != Qt::BackButton && event->button() != Qt::ForwardButton);
  dragPosition_ = event->position();
  isDragging_ = false;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  if (!event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton)) {
    setCursor(findEntryAt(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    return;
  }
  isDragging_ |= (event->position() - dragPosition_).manhattanLength() >= QApplication::startDragDistance();
  if (!isDragging_) return;
  setCursor(Qt::ClosedHandCursor);
  const QPointF previousPosition = std::exchange(dragPosition_, event->position());
  panBy(dragPosition_ - previousPosition);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
  unsetCursor();
  if (isDragging_ || event->button() != Qt::LeftButton) return;
  const EntryId entry = findEntryAt(event->position());
  const NodeItem* item = findNodeItem(entry);
  const EntryId target = item != nullptr ? item->findStubTargetAt(mapToScene(event->position())) : EntryId();
  hasClickNavigated_ = target || (item != nullptr && item->group);
  if (hasClickNavigated_) setSelection(entry);
  if (target) {
    Q_EMIT stubClicked(target);
  } else if (hasClickNavigated_) {
    Q_EMIT entryActivated(entry);
  } else {
    Q_EMIT entrySelected(entry);
  }
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
  isDragging_ = true;  // Suppress the following release event, because the scene may have changed.
  if (const EntryId entry = findEntryAt(event->position()); entry && !hasClickNavigated_) Q_EMIT entryActivated(entry);
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
  if (const EntryId entry = findEntryAt(event->pos()); entry && event->reason() == QContextMenuEvent::Mouse)
    Q_EMIT entrySelected(entry);
  Q_EMIT contextMenuRequested(event->globalPos());
}

void Canvas::wheelEvent(QWheelEvent* event) {
  if (event->modifiers().testFlag(Qt::ControlModifier)) {
    zoomAt(std::pow(kZoomPerNotch, event->angleDelta().y() / kAnglePerNotch), event->position());
    return;
  }
  const QPoint delta = event->pixelDelta().isNull() ? event->angleDelta() : event->pixelDelta();
  panBy(event->modifiers().testFlag(Qt::ShiftModifier) && delta.x() == 0 ? delta.transposed() : delta);
}

// Left and Right are shortcuts for step navigation, so they reach this handler only with Shift.
void Canvas::keyPressEvent(QKeyEvent* event) {
  const double pageStep = 0.8 * height();
  for (const auto& [key, delta] : {std::pair(Qt::Key_Up, QPointF(0, kKeyScrollStep)),
                                   {Qt::Key_Down, {0, -kKeyScrollStep}},
                                   {Qt::Key_Left, {kKeyScrollStep, 0}},
                                   {Qt::Key_Right, {-kKeyScrollStep, 0}},
                                   {Qt::Key_PageUp, {0, pageStep}},
                                   {Qt::Key_PageDown, {0, -pageStep}}}) {
    if (event->key() != key) continue;
    panBy(delta);
    return;
  }
  QWidget::keyPressEvent(event);
}

}  // namespace passlens
