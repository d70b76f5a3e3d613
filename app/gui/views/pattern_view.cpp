#include "app/gui/views/pattern_view.h"

#include <algorithm>

#include <QPainter>

#include "app/render/node_item_painter.h"
#include "app/text/formatting.h"
#include "app/text/language.h"
#include "core/diagram/pattern_diagram.h"

namespace passlens {
namespace {

constexpr int kMaxHeight = 300;
constexpr int kHeadingHeight = 14;

}  // namespace

BadgeMap makeBindingBadges(const std::vector<BoundEntries>& bindings) {
  BadgeMap badges;
  for (size_t index = 0; const BoundEntries& binding : bindings) {
    for (const EntryId entry : binding.entries) {
      if (!binding.name.empty())
        badges.try_emplace(entry, Badge{TextMeasurer().measureText(binding.name, TextStyle::SmallBold, 100),
                                        Theme::getBindingColor(index)});
    }
    ++index;
  }
  return badges;
}

PatternView::PatternView(const StepSession& steps) {
  setAccessibleName(formatMessage(makeMessage("Pattern")));
  hide();
  connect(&steps, &StepSession::viewStateChanged, this, [this, &steps] { showViewState(steps.getViewState()); });
}

void PatternView::showViewState(const ViewState* viewState) {
  setVisible(viewState != nullptr && viewState->replay);
  if (isHidden()) return;
  const PassRun& run = *viewState->replay->run;
  const auto formatBoundNodes = [&](const std::string& name) -> std::string {
    const auto binding = std::ranges::find(viewState->bindings, name, &BoundEntries::name);
    if (binding == viewState->bindings.end() || binding->entries.empty()) return {};
    const std::string firstNodeName =
        getDisplayName(viewState->step.getDiff().getNode(binding->entries.front(), Side::Before));
    return binding->entries.size() == 1 ? firstNodeName
                                        : firstNodeName + ", +" + std::to_string(binding->entries.size() - 1);
  };
  PatternDiagram patternDiagram =
      makePatternDiagram(viewState->matchIndex ? *run.rewriteResult.appliedMatches[*viewState->matchIndex].pattern
                                               : run.buildRule().pattern,
                         formatBoundNodes, translateText);

  // Keep the order of the bindings, so that each pattern node gets the color of its bound node.
  std::vector<BoundEntries> patternBindings;
  patternBindings.reserve(viewState->bindings.size());
  for (const BoundEntries& binding : viewState->bindings) patternBindings.push_back({.name = binding.name});
  for (const EntryId patternEntry : patternDiagram.bindingNames.getIds()) {
    const auto binding =
        std::ranges::find(patternBindings, patternDiagram.bindingNames[patternEntry], &BoundEntries::name);
    (binding == patternBindings.end()
         ? patternBindings.emplace_back(BoundEntries{.name = patternDiagram.bindingNames[patternEntry]})
         : *binding)
        .entries.push_back(patternEntry);
  }
  badges_ = makeBindingBadges(patternBindings);
  scene_ = makeScene(std::move(patternDiagram.diagram), LayoutEngine::Layered);
  setFixedHeight(std::min(kMaxHeight, static_cast<int>(scene_->bounds.height())) + kHeadingHeight);
  update();
}

void PatternView::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = Theme::fromPalette(palette());
  QPainter painter(this);
  painter.fillRect(rect(), theme.background);
  painter.fillRect(0, height() - 1, width(), 1, theme.outline);
  drawText(painter, {12, 20}, {formatMessage(makeMessage("Pattern")).toUpper()}, TextStyle::SmallBold,
           theme.secondaryText);
  const double zoom =
      std::min({1.0, width() / scene_->bounds.width(), (height() - kHeadingHeight) / scene_->bounds.height()});
  painter.translate((width() - (zoom * scene_->bounds.width())) / 2, kHeadingHeight);
  painter.scale(zoom, zoom);
  paintScene(painter, *scene_, scene_->bounds, {.theme = &theme, .badges = &badges_});
}

}  // namespace passlens
