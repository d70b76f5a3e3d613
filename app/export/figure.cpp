#include "app/export/figure.h"

#include <QPainter>

#include "app/render/node_item_painter.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr double kMargin = 24;
constexpr double kLineHeight = 20;
constexpr double kTitleBaseline = 40;
constexpr double kPaneHeadingHeight = 28;
constexpr double kMaxTextWidth = 1100;
constexpr size_t kMaxPatternCount = 6;

QStringList formatPatternLines(const std::vector<DiffPattern>& patterns) {
  QStringList lines;
  for (const DiffPattern& pattern : patterns | std::views::take(kMaxPatternCount)) {
    lines << QString::number(pattern.rewrites.size()) + " × " + formatMessage(pattern.summary);
  }
  if (patterns.size() > kMaxPatternCount)
    lines << formatMessage(makeMessage("other patterns: %1", patterns.size() - kMaxPatternCount));
  return lines;
}

/// Returns the file name of `stepRef` without directories, which often contain a user name that a shared figure must
/// not reveal.
QString formatStepFileName(const StepRef& stepRef) {
  return sanitizeText(std::filesystem::path(stepRef.getStepInfo().file).filename().string());
}

}  // namespace

Figure::Figure(const ComparedStep& step, ScenePtr scene, bool isSideBySide, QStringList captions)
    : step_(step), scene_(std::move(scene)), legend_(*scene_) {
  const TextMeasurer textMeasurer;
  title_ =
      textMeasurer.measureText(sanitizeText(step.stepRefs.after.getStepInfo().name), TextStyle::Heading, kMaxTextWidth);
  fileNames_ =
      textMeasurer.measureText(step.isSingleGraph() ? formatStepFileName(step.stepRefs.after)
                                                    : formatStepFileName(step.stepRefs.before) + "  →  " +
                                                          formatStepFileName(step.stepRefs.after) + "     " +
                                                          formatVerboseChangeCounts(getDiff().getChangeCounts()),
                               TextStyle::Small, kMaxTextWidth);
  if (captions.empty()) captions = formatPatternLines(step.comparison->patterns);
  if (getDiff().getChangeCounts().isFullRewrite &&
      std::ranges::find(scene_->nodes, DiffStatus::Removed, &NodeItem::status) == scene_->nodes.end()) {
    captions << formatMessage(makeMessage("Only the graph after the step is drawn."));
  }
  if (getDiff().getGraph(Side::After).isTruncated() || getDiff().getGraph(Side::Before).isTruncated()) {
    captions << formatMessage(makeMessage("A file is truncated, so nodes may be missing."));
  }
  double maxTextWidth = std::max({title_.width, fileNames_.width, legend_.getWidth()});
  for (const QString& caption : captions)
    maxTextWidth = std::max(
        maxTextWidth, captions_.emplace_back(textMeasurer.measureText(caption, TextStyle::Body, kMaxTextWidth)).width);
  headerHeight_ = kTitleBaseline + (kLineHeight * static_cast<double>(captions_.size() + 1)) + Legend::kHeight + 26;

  const QSizeF pane = scene_->bounds.size();
  const double panesWidth = pane.width() * (isSideBySide ? 2 : 1);
  const double top = headerHeight_ + (isSideBySide ? kPaneHeadingHeight : 0);
  size_ = QSizeF(std::ceil(std::max(panesWidth, maxTextWidth + (2 * kMargin))), std::ceil(top + pane.height()));
  const double left = std::round((size_.width() - panesWidth) / 2);
  if (!isSideBySide) {
    panes_ = {{.origin = {left, top}}};
    return;
  }
  panes_ = {{Side::Before,
             {left, top},
             textMeasurer.measureText(formatMessage(getSideName(Side::Before)), TextStyle::Title, kMaxTextWidth)},
            {Side::After,
             {left + pane.width(), top},
             textMeasurer.measureText(formatMessage(getSideName(Side::After)), TextStyle::Title, kMaxTextWidth)}};
}

QStringList Figure::getCaptions() const {
  QStringList lines{fileNames_.string};
  for (const MeasuredText& caption : captions_) lines << caption.string;
  return lines;
}

void Figure::paint(QPainter& painter, const QRectF& exposed) const {
  const Theme& theme = Theme::getLight();
  painter.fillRect(exposed, theme.background);
  if (exposed.top() <= headerHeight_) paintHeader(painter);
  for (const Pane& pane : panes_) {
    painter.save();
    painter.translate(pane.origin);
    drawText(painter, {kMargin, 0}, pane.heading, TextStyle::Title, theme.secondaryText);
    if (pane.side == Side::After)
      painter.fillRect(QRectF(0, -kPaneHeadingHeight, 1, scene_->bounds.height() + kPaneHeadingHeight), theme.outline);
    paintScene(painter, *scene_, exposed.translated(-pane.origin), {.theme = &theme, .side = pane.side});
    painter.restore();
  }
}

void Figure::paintHeader(QPainter& painter) const {
  const Theme& theme = Theme::getLight();
  painter.fillRect(QRectF(0, 0, size_.width(), headerHeight_), theme.surface);
  painter.fillRect(QRectF(0, headerHeight_ - 1, size_.width(), 1), theme.outline);
  QPointF start(kMargin, kTitleBaseline);
  drawText(painter, start, title_, TextStyle::Heading, theme.text);
  drawText(painter, start += {0, kLineHeight - 1}, fileNames_, TextStyle::Small, theme.secondaryText);
  start.ry() += 3;
  for (const MeasuredText& caption : captions_)
    drawText(painter, start += {0, kLineHeight}, caption, TextStyle::Body, theme.text);
  legend_.paint(painter, start + QPointF(0, 12), legend_.getWidth(), theme);
}

}  // namespace passlens
