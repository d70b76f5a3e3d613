#include "app/gui/views/node_page.h"

#include <algorithm>

#include "app/gui/views/history_page.h"
#include "app/gui/widgets/page_writer.h"
#include "app/text/formatting.h"
#include "core/diagram/captions.h"
#include "core/diff/details.h"
#include "core/ops/attributes.h"
#include "core/ops/ports.h"
#include "core/support/strings.h"

namespace passlens {
namespace {

constexpr size_t kMaxListedCount = 40;

Message getCallStackTitle(CallStack::Role role) {
  switch (role) {
    case CallStack::Role::Own:
      return makeMessage("Call stack");
    case CallStack::Role::Forward:
      return makeMessage("Call stack of the forward node");
    case CallStack::Role::Merged:
      return makeMessage("Call stack of a merged node");
  }
  std::unreachable();
}

class NodePageWriter {
 public:
  NodePageWriter(const ComparedStep& step, EntryId id, const Theme& theme)
      : step_(&step),
        diff_(&step.getDiff()),
        entry_((*diff_)[id]),
        side_(entry_.getLatestSide()),
        node_(&diff_->getNode(id)),
        theme_(&theme),
        page_(theme) {
    if (entry_.node.before && entry_.node.after && entry_.status != DiffStatus::Same)
      previousNode_ = &diff_->getNode(id, Side::Before);
  }

  QString writePage(const NodeHistory& history) && {
    writeHeading();
    writeFailure();
    writeSource(history);
    writeHistorySummary(page_, step_->stepRefs[side_], history);
    writeRelatedNodes(history);
    writeAttributes(true);
    writeInputs();
    writeInferenceStack();
    writeOutputs();
    writeUsers();
    writeAttributes(false);
    writeHistoryEvents(page_, step_->stepRefs[side_].run, history);
    writeCallStacks(history);
    return std::move(page_).takeHtml();
  }

 private:
  [[nodiscard]] const Graph& getGraph() const { return diff_->getGraph(side_); }

  [[nodiscard]] Html makeNodeLink(Side side, NodeId id) const {
    if (!id) return page_.makeDimmedText(formatMessage(makeMessage("not connected")));
    const Graph& owner = diff_->getGraph(side);
    const Node& node = owner[id];
    const QString title = sanitizeText(formatNodeTitle(owner, node));
    if (node.isConstant() || node.kind == Node::Kind::GraphValue) return makePlainText(title);
    return page_.makeLink(kEntryScheme, diff_->findEntry(side, id).value, title) +
           page_.makeDimmedText(node.isCall() ? " " + sanitizeText(formatNodeSubtitle(node)) : "");
  }

  [[nodiscard]] Html makeStepLink(StepId step) const {
    return page_.makeLink(kStepScheme, step.value, sanitizeText(step_->stepRefs[side_].run[step].name));
  }

  [[nodiscard]] Html formatPortTypes(PortTypes port) const {
    Html lines = port.host != nullptr ? makePlainText(sanitizeText(formatType(*port.host))) : Html();
    if (port.device != nullptr)
      lines = lines / PageWriter::makeColoredText(sanitizeText(formatType(*port.device)), theme_->deviceFormat);
    return lines;
  }

  void writeHeading() {
    page_.writeTitle(
        sanitizeText(formatNodeTitle(getGraph(), *node_)),
        entry_.status == DiffStatus::Same
            ? Html()
            : PageWriter::makeColoredText(getStatusSymbol(entry_.status) + " " + formatDiffStatus(entry_.status),
                                          theme_->getColor(entry_.status)));
    const std::string_view path = node_->name.empty() ? node_->getScope() : node_->name;
    if (node_->isCall() && !path.empty()) page_.writeParagraph(makePlainText(sanitizeText(path)));
    QStringList properties{sanitizeText(node_->id)};
    if (node_->isParameter())
      properties << formatMessage(node_->isWeight ? makeMessage("weight") : makeMessage("parameter"));
    if (node_->line > 0)
      properties << formatMessage(side_ == Side::After ? makeMessage("line %1", node_->line)
                                                       : makeMessage("line %1 of the previous file", node_->line));
    if (node_->owner != getGraph().getEntry()) properties << sanitizeText("@" + getGraph()[node_->owner].name);
    if (entry_.node.after && entry_.node.after == getGraph().getFailedNode())
      properties << formatMessage(makeMessage("type inference failed here"));
    page_.writeParagraph(page_.makeDimmedText(properties.join(" · ")));
  }

  [[nodiscard]] Html formatStackFrame(const SourceLine& line) const {
    const QString file = sanitizeText(line.file.substr(line.file.find_last_of("/\\") + 1));
    return page_.makeDimmedText(file + ":" + QString::number(line.line)) /
           page_.makeCodeText(sanitizeText(line.text), line.isLibrary());
  }

  void writeSource(const NodeHistory& history) {
    if (!history.source) return;
    page_.writeSectionHeading(makeMessage("Source"));
    page_.writeParagraph(formatStackFrame(*findUserFrame(*history.source)));
    if (history.sourceStep != step_->stepRefs[side_].step) {
      page_.writeParagraph(page_.makeDimmedText(formatMessage(makeMessage("Not in this file; traced to "))) +
                           makeStepLink(history.sourceStep));
    }
  }

  /// Returns true if type inference failed in the node or in a call below it.
  [[nodiscard]] bool isOnInferenceStack() const {
    return std::ranges::contains(getGraph().getData().inferenceStack, entry_.node[side_]);
  }

  void writeFailure() {
    if (!isOnInferenceStack() || getGraph().getData().errorText.empty()) return;
    page_.writeSectionHeading(makeMessage("Error"));
    for (const std::string_view line :
         splitString(getGraph().getData().errorText, '\n') | std::views::take(kMaxListedCount))
      page_.writeParagraph(PageWriter::makeColoredText(sanitizeText(line), theme_->getColor(DiffStatus::Removed)));
  }

  void writeInferenceStack() {
    if (!isOnInferenceStack()) return;
    page_.writeSectionHeading(makeMessage("Inference stack"));
    for (size_t depth = 0; const NodeId id : getGraph().getData().inferenceStack) {
      const SourceLine* line = getGraph()[id].source ? findUserFrame(*getGraph()[id].source) : nullptr;
      page_.writeNumberedRow(depth++, makeNodeLink(side_, id) / (line != nullptr ? formatStackFrame(*line) : Html()));
    }
  }

  void writeRelatedNodes(const NodeHistory& history) {
    if (history.forwardNode) {
      page_.writeSectionHeading(makeMessage("Gradient of"));
      page_.writeParagraph(makeNodeLink(side_, history.forwardNode));
    }
    if (history.getFusionMembers().empty()) return;
    page_.writeSectionHeading(makeMessage("Fused from"));
    const bool areMembersInDiff =
        side_ == Side::After && entry_.status == DiffStatus::Added &&
        history.findCreationEvent()->step == step_->stepRefs.after.step &&
        step_->stepRefs.before.getDisplayPath() ==
            StepRef{step_->stepRefs.after.run, step_->stepRefs.after.getStepInfo().predecessor}.getDisplayPath();
    for (size_t position = 0; const auto& [step, id, member] : history.getFusionMembers()) {
      page_.writeNumberedRow(
          ++position, areMembersInDiff ? makeNodeLink(Side::Before, id)
                                       : makePlainText(sanitizeText(member.op)) +
                                             page_.makeDimmedText(" " + sanitizeText(formatNodeSubtitle(member))));
    }
    const auto fusionId = findFusionId(history.getFusionMembers().front().node);
    page_.writeParagraph(page_.makeDimmedText(formatMessage(fusionId ? makeMessage("Fusion %1, built by ", *fusionId)
                                                                     : makeMessage("Built by "))) +
                         makeStepLink(history.findCreationEvent()->step));
  }

  void writeInputs() {
    const size_t operandCount =
        std::max(node_->operands.size(), previousNode_ != nullptr ? previousNode_->operands.size() : 0);
    if (operandCount > 0) page_.writeSectionHeading(makeMessage("Inputs"));
    for (size_t operandIndex = 0, listedCount = 0; operandIndex < operandCount; ++operandIndex) {
      const Operand* after = operandIndex < node_->operands.size() ? &node_->operands[operandIndex] : nullptr;
      const Operand* before = previousNode_ != nullptr && operandIndex < previousNode_->operands.size()
                                  ? &previousNode_->operands[operandIndex]
                                  : nullptr;
      const bool isReplaced = previousNode_ != nullptr && (after == nullptr || before == nullptr ||
                                                           !diff_->getMapping().areOperandsEquivalent(*before, *after));
      if ((operandIndex >= kMaxListedCount && !isReplaced) || ++listedCount > 2 * kMaxListedCount) continue;
      Html cell;
      if (isReplaced && before != nullptr)
        cell = page_.makeStatusSign(DiffStatus::Removed) + makeNodeLink(Side::Before, before->node);
      if (after != nullptr) {
        cell =
            cell / ((isReplaced ? page_.makeStatusSign(DiffStatus::Added) : Html()) + makeNodeLink(side_, after->node));
        if (after->isAmbiguous)
          cell =
              cell / PageWriter::makeColoredText(formatMessage(makeMessage("ambiguous: several nodes have this label")),
                                                 theme_->getColor(DiffStatus::Changed));
        cell = cell /
               formatPortTypeChange(before != nullptr && !isReplaced
                                        ? getInputPortTypes(diff_->getGraph(Side::Before), *previousNode_, operandIndex)
                                        : std::optional<PortTypes>(),
                                    getInputPortTypes(getGraph(), *node_, operandIndex));
      }
      page_.writeNumberedRow(operandIndex + 1, cell);
    }
    if (operandCount > kMaxListedCount)
      page_.writeParagraph(page_.makeDimmedText(formatMessage(makeMessage("%1 in total", operandCount))));
  }

  [[nodiscard]] Html formatPortTypeChange(std::optional<PortTypes> before, PortTypes after) const {
    const bool hostDiffers =
        before && before->host != nullptr && after.host != nullptr && !areTypesCompatible(*before->host, *after.host);
    const bool deviceDiffers =
        before && before->device != nullptr && (after.device == nullptr || *before->device != *after.device);
    if (!hostDiffers && !deviceDiffers) return formatPortTypes(after);
    return (page_.makeStatusSign(DiffStatus::Removed) + formatPortTypes(*before)) /
           (page_.makeStatusSign(DiffStatus::Added) + formatPortTypes(after));
  }

  void writeOutputs() {
    if (!node_->type) return;
    page_.writeSectionHeading(makeMessage("Outputs"));
    const std::vector<PortTypes> ports = getOutputPortTypes(getGraph(), entry_.node[side_]);
    const std::vector<PortTypes> previousPorts =
        previousNode_ != nullptr ? getOutputPortTypes(diff_->getGraph(Side::Before), entry_.node.before)
                                 : std::vector<PortTypes>();
    for (size_t i = 0; i < std::min(ports.size(), kMaxListedCount); ++i) {
      page_.writeNumberedRow(
          i, formatPortTypeChange(i < previousPorts.size() ? previousPorts[i] : std::optional<PortTypes>(), ports[i]));
    }
    if (ports.size() > kMaxListedCount)
      page_.writeParagraph(page_.makeDimmedText(formatMessage(makeMessage("%1 in total", ports.size()))));
  }

  void writeUsers() {
    const auto users = getGraph().getUsers(entry_.node[side_]);
    if (!users.empty()) page_.writeSectionHeading(makeMessage("Used by"));
    Html lines;
    for (const Use use : users | std::views::take(kMaxListedCount)) lines = lines / makeNodeLink(side_, use.user);
    if (users.size() > kMaxListedCount)
      lines = lines / page_.makeDimmedText(formatMessage(makeMessage("%1 in total", users.size())));
    page_.writeParagraph(lines);
  }

  /// Writes the changed attributes if `writesChanged` is true, and the unchanged ones otherwise. The changed ones
  /// appear higher on the page.
  void writeAttributes(bool writesChanged) {
    const std::vector<AttributeChange> changes =
        previousNode_ != nullptr ? compareDetails(*previousNode_, *node_).attributes : std::vector<AttributeChange>();
    const auto formatValueLine = [this](DiffStatus status, const Value* value) {
      return value != nullptr
                 ? page_.makeStatusSign(status) +
                       PageWriter::makeColoredText(sanitizeText(formatValue(*value)), theme_->getColor(status))
                 : Html();
    };
    if (writesChanged) {
      if (!changes.empty()) page_.writeSectionHeading(makeMessage("Changed attributes"));
      for (const auto& [key, value] : changes) {
        page_.writeKeyValueRow(sanitizeText(key), formatValueLine(DiffStatus::Removed, value.before) /
                                                      formatValueLine(DiffStatus::Added, value.after));
      }
      return;
    }
    std::vector<const Attribute*> unchangedAttributes = node_->getAttributes();
    std::erase_if(unchangedAttributes,
                  [&](const Attribute* a) { return std::ranges::contains(changes, a->key, &AttributeChange::key); });
    // List the operator's own attributes first. They start with a lowercase letter, unlike most that the compiler adds.
    std::ranges::stable_partition(unchangedAttributes, [](const Attribute* a) { return a->key.front() >= 'a'; });
    if (!unchangedAttributes.empty()) page_.writeSectionHeading(makeMessage("Attributes"));
    for (const Attribute* attribute : unchangedAttributes)
      page_.writeKeyValueRow(sanitizeText(attribute->key), makePlainText(sanitizeText(formatValue(attribute->value))));
  }

  void writeCallStacks(const NodeHistory& history) {
    if (!history.source) return;
    for (const CallStack& stack : *history.source | std::views::take(3)) {
      page_.writeSectionHeading(getCallStackTitle(stack.role));
      for (const auto& frame : stack.frames | std::views::take(kMaxListedCount))
        page_.writeParagraph(formatStackFrame(*frame));
    }
  }

  const ComparedStep* step_;
  const Diff* diff_;
  DiffEntry entry_;
  Side side_;
  const Node* node_;
  const Node* previousNode_ = nullptr;  ///< The node before the step; null unless the step modified it.
  const Theme* theme_;
  PageWriter page_;
};

}  // namespace

QString formatNodePage(const ComparedStep& step, EntryId entry, const NodeHistory& history, const Theme& theme) {
  return NodePageWriter(step, entry, theme).writePage(history);
}

}  // namespace passlens
