#include "core/diagram/captions.h"

#include <algorithm>
#include <format>

#include <absl/strings/str_join.h>

#include "core/analysis/node_scopes.h"
#include "core/diff/details.h"
#include "core/ops/operators.h"
#include "core/ops/ports.h"

namespace passlens {
namespace {

constexpr size_t kMaxRowCount = 7;

std::vector<DiagramRow> makeInlineOperandRows(const Diff& diff, std::span<const InlineOperand> inlineOperands,
                                              Side side) {
  const Graph& graph = diff.getGraph(side);
  std::vector<DiagramRow> rows;
  std::vector<std::string> constants;
  for (const InlineOperand inlineOperand : inlineOperands) {
    if (inlineOperand.side != side) continue;
    const Node& node = graph[inlineOperand.node];
    if (node.isConstant()) {
      constants.push_back(formatNodeTitle(graph, node));
    } else {
      const bool isInOtherSubgraph = !node.isWeight && node.kind != Node::Kind::GraphValue;
      rows.push_back(
          {(isInOtherSubgraph ? "↑ " : "") + formatNodeTitle(graph, node), node.type ? formatType(*node.type) : ""});
    }
  }
  if (!constants.empty()) rows.push_back({.label = absl::StrJoin(constants, ", ")});
  return rows;
}

/// Returns the rows common to `before` and `after`, followed by the removed and the added rows.
std::vector<DiagramRow> mergeRows(std::vector<DiagramRow> before, std::vector<DiagramRow> after) {
  const auto getText = [](const DiagramRow& row) { return std::tie(row.label, row.detail); };
  if (std::ranges::equal(before, after, {}, getText, getText)) return after;
  std::ranges::sort(before, {}, getText);
  std::vector<bool> isKept(before.size());
  for (DiagramRow& row : after) {
    const auto [first, last] = std::ranges::equal_range(before, getText(row), {}, getText);
    std::fill(isKept.begin() + (first - before.begin()), isKept.begin() + (last - before.begin()), true);
    if (first == last) row.status = DiffStatus::Added;
  }
  for (size_t i = 0; i < before.size(); ++i) {
    if (!isKept[i]) after.push_back({std::move(before[i].label), std::move(before[i].detail), DiffStatus::Removed});
  }
  std::ranges::stable_sort(after, {}, [](const DiagramRow& row) {
    return std::pair(row.status != DiffStatus::Same, row.status == DiffStatus::Added);
  });
  return after;
}

void addChangeRows(std::vector<DiagramRow>& rows, std::string_view label, const Sides<std::string>& text) {
  if (text.before == text.after) return;
  if (!text.before.empty()) rows.push_back({std::string(label), text.before, DiffStatus::Removed});
  if (!text.after.empty()) rows.push_back({std::string(label), text.after, DiffStatus::Added});
}

/// Formats the inputs or outputs of `kernel`, such as `2× f16 NC1HWC0, f32 DefaultFormat`. Returns an empty string if
/// `kernel` is null.
std::string formatKernelPorts(const KernelSignature* kernel, std::vector<DeviceType> KernelSignature::* member) {
  if (kernel == nullptr) return {};
  const auto formatPort = [](const DeviceType& port) {
    return std::format("{} {}", port.dtype.getDisplayName(), port.format.getName());
  };
  const std::vector<DeviceType>& ports = kernel->*member;
  std::vector<std::string> runs;
  for (auto first = ports.begin(); first != ports.end();) {
    const auto end = std::find_if(first, ports.end(),
                                  [&](const DeviceType& port) { return formatPort(port) != formatPort(*first); });
    runs.push_back((end - first > 1 ? std::to_string(end - first) + "× " : "") + formatPort(*first));
    first = end;
  }
  return absl::StrJoin(runs, ", ");
}

void addDetailRows(const Node& before, const Node& after, std::vector<DiagramRow>& rows) {
  const DetailChanges changes = compareDetails(before, after);
  if (changes.isHostTypeChanged) addChangeRows(rows, "type", {formatType(*before.type), formatType(*after.type)});
  if (changes.isDeviceTypeChanged) {
    for (const auto& [label, ports] : {std::pair("in", &KernelSignature::inputs), {"out", &KernelSignature::outputs}}) {
      addChangeRows(rows, label,
                    {formatKernelPorts(before.kernel.get(), ports), formatKernelPorts(after.kernel.get(), ports)});
    }
  }
  const auto formatOptionalValue = [](const Value* value) { return value != nullptr ? formatValue(*value) : ""; };
  for (const auto& [key, value] : changes.attributes)
    addChangeRows(rows, key, {formatOptionalValue(value.before), formatOptionalValue(value.after)});
}

}  // namespace

std::string formatNodeTitle(const Graph& graph, const Node& node) {
  switch (node.kind) {
    case Node::Kind::Constant:
      return formatValue(*node.value);
    case Node::Kind::GraphValue:
      return "@" + graph[node.owner].name;
    case Node::Kind::Parameter:
      return std::string(node.getShortName());
    case Node::Kind::Call:
      break;
  }
  const Subgraph* callee = node.getCallee() && graph[node.getCallee()].kind == Node::Kind::GraphValue
                               ? &graph[graph[node.getCallee()].owner]
                               : nullptr;
  const Value* kernelName = callee != nullptr ? callee->attributes.find("graph_kernel") : nullptr;
  return kernelName != nullptr ? "call " + formatValue(*kernelName) : node.op;
}

std::string formatNodeSubtitle(const Node& node, std::string_view cell) {
  if (!node.isCall()) return {};
  const std::string path = (node.getScope().starts_with("Gradients") ? "∇ " : "") +
                           (cell.empty() ? getCellPath(node.getScope()) : std::string(cell));
  const size_t suffixOffset = node.name.rfind("-op");
  const std::string tag =
      suffixOffset == std::string::npos ? node.id.substr(node.id.rfind(':') + 1) : node.name.substr(suffixOffset + 1);
  // A Load may be named after its weight, and the nodes of a model have arbitrary user-defined names.
  if (suffixOffset == std::string::npos && node.name.find_first_not_of("0123456789") != std::string::npos)
    return node.name;
  return path.empty() || path == "∇ " ? path + tag : path + " · " + tag;
}

std::vector<DiagramRow> makeNodeRows(const Diff& diff, EntryId id, std::span<const InlineOperand> inlineOperands) {
  const DiffEntry& entry = diff[id];
  const bool hasBothSides = entry.node.before && entry.node.after;
  std::vector<DiagramRow> rows = makeInlineOperandRows(diff, inlineOperands, entry.getLatestSide());
  if (hasBothSides && &diff.getGraph(Side::Before) != &diff.getGraph(Side::After)) {
    if (entry.status == DiffStatus::Rewired)
      rows = mergeRows(makeInlineOperandRows(diff, inlineOperands, Side::Before), std::move(rows));
    if (entry.status != DiffStatus::Same)
      addDetailRows(diff.getNode(id, Side::Before), diff.getNode(id, Side::After), rows);
  }
  if (rows.size() > kMaxRowCount) {
    const size_t omittedCount = rows.size() - (kMaxRowCount - 1);
    std::ranges::stable_partition(rows, [](const DiagramRow& row) { return row.status != DiffStatus::Same; });
    rows.resize(kMaxRowCount);
    rows.back() = {.label = "… +" + std::to_string(omittedCount)};
  }
  return rows;
}

std::vector<OutputCaption> makeOutputCaptions(const Graph& graph, NodeId node, std::span<const int> outputs) {
  const std::vector<PortTypes> ports = getOutputPortTypes(graph, node);
  const TypePtr& resultType = graph[node].type;
  std::vector<OutputCaption> captions;
  for (const int output : outputs) {
    const bool isElement = output != kEntireOutput;
    const auto index = static_cast<size_t>(std::max(output, 0));
    PortTypes port =
        index < ports.size() && isElement == (resultType && resultType->isSequence()) ? ports[index] : PortTypes();
    if (!isElement) port.host = resultType.get();

    OutputCaption& caption = captions.emplace_back();
    if (isElement) caption.type = "[" + std::to_string(output) + "] ";
    if (port.host != nullptr) caption.type += formatType(*port.host);
    if (port.device == nullptr || port.host == nullptr || port.host->kind != Type::Kind::Tensor) continue;
    const bool isConverted = port.getEffectiveDtype() != port.host->dtype;
    caption.format = (isConverted ? std::string(port.device->dtype.getDisplayName()) + " " : "") +
                     std::string(port.device->format.getName());
  }
  return captions;
}

}  // namespace passlens
