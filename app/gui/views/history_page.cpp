#include "app/gui/views/history_page.h"

#include "app/text/analysis_formatting.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr size_t kMaxEventsPerStep = 3;
constexpr const char* kSeparator = "\u00a0› ";

DiffStatus getEventStatus(const HistoryEvent& event) {
  switch (event.kind) {
    case HistoryEvent::Kind::Present:
      return DiffStatus::Same;
    case HistoryEvent::Kind::Created:
      return DiffStatus::Added;
    case HistoryEvent::Kind::Changed:
      return DiffStatus::Changed;
    case HistoryEvent::Kind::Removed:
      return DiffStatus::Removed;
  }
  std::unreachable();
}

size_t getEventCount(const NodeHistory& history) { return history.pastEvents.size() + history.laterEvents.size(); }

bool hasNoChangeEvents(const NodeHistory& history) {
  return history.laterEvents.empty() && std::ranges::all_of(history.pastEvents, [](const HistoryEvent& event) {
           return event.kind == HistoryEvent::Kind::Present;
         });
}

Html makeEventLink(const PageWriter& page, const Run& run, const NodeHistory& history, size_t eventIndex) {
  const HistoryEvent& event = getHistoryEvent(history, eventIndex);
  return page.makeStatusSign(getEventStatus(event)) +
         page.makeLink(kEventScheme, static_cast<uint32_t>(eventIndex), sanitizeText(run[event.step].name));
}

}  // namespace

const HistoryEvent& getHistoryEvent(const NodeHistory& history, size_t eventIndex) {
  return eventIndex < history.pastEvents.size() ? history.pastEvents[eventIndex]
                                                : history.laterEvents[eventIndex - history.pastEvents.size()];
}

void writeHistorySummary(PageWriter& page, const StepRef& stepRef, const NodeHistory& history) {
  if (hasNoChangeEvents(history)) return;
  page.writeSectionHeading(makeMessage("History"));
  Html breadcrumbs;
  StepId previousStep;
  for (size_t eventIndex = 0; eventIndex <= getEventCount(history); ++eventIndex) {
    if (eventIndex == history.pastEvents.size())
      breadcrumbs += page.makeDimmedText(previousStep ? kSeparator : "") +
                     makePlainText("●\u00a0" + formatMessage(makeMessage("current step")));
    if (eventIndex == getEventCount(history) || getHistoryEvent(history, eventIndex).step == previousStep) continue;
    breadcrumbs += page.makeDimmedText(eventIndex > 0 || history.pastEvents.empty() ? kSeparator : "") +
                   makeEventLink(page, stepRef.run, history, eventIndex);
    previousStep = getHistoryEvent(history, eventIndex).step;
  }
  page.writeParagraph(breadcrumbs);
  if (const HistoryEvent* creationEvent = history.findCreationEvent())
    page.writeParagraph(page.makeDimmedText(sanitizeText(stepRef.run[creationEvent->step].name) + " " +
                                            formatHistoryEvent(*creationEvent)));
}

void writeHistoryEvents(PageWriter& page, const Run& run, const NodeHistory& history) {
  if (hasNoChangeEvents(history)) return;
  page.writeSectionHeading(makeMessage("Full history"));
  for (size_t beginIndex = 0, endIndex = 0; beginIndex < getEventCount(history); beginIndex = endIndex) {
    const StepId step = getHistoryEvent(history, beginIndex).step;
    Html cell = makeEventLink(page, run, history, beginIndex);
    for (; endIndex < getEventCount(history) && getHistoryEvent(history, endIndex).step == step; ++endIndex) {
      if (endIndex - beginIndex <= kMaxEventsPerStep)
        cell = cell / page.makeDimmedText(endIndex - beginIndex < kMaxEventsPerStep
                                              ? formatHistoryEvent(getHistoryEvent(history, endIndex))
                                              : "…");
    }
    page.writeNumberedRow(step.value, cell);
  }
}

}  // namespace passlens
