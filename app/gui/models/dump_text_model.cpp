#include "app/gui/models/dump_text_model.h"

#include "app/render/theme.h"
#include "app/text/formatting.h"
#include "core/io/text_encoding.h"
#include "core/io/text_scanning.h"

namespace passlens {

std::shared_ptr<const DumpText> readDumpText(const ComparedStep& step, Side side) {
  auto text = std::make_shared<DumpText>();
  const Diff& diff = step.getDiff();
  const Graph& graph = diff.getGraph(side);
  if (!graph.getCalls().empty() && graph[graph.getCalls().front()].line == 0) {
    text_ir::WrittenGraph written = text_ir::writeGraph(graph);
    text->bytes = std::move(written.text);
    text->lineRangeByNode = std::move(written.lines);
  } else {
    text->bytes = readTextFile(step.stepRefs[side].run.getFilePath(step.stepRefs[side].step));
    step.stepRefs[side].run.checkFileUnchanged(step.stepRefs[side].step);
    for (const Node& node : graph.getNodes()) text->lineRangeByNode.add({node.line, node.lastLine});
  }
  for (text_ir::LineReader lines(text->bytes); !lines.isAtEnd();) {
    text->maxLineLength =
        std::max(text->maxLineLength, text->lines.emplace_back(DumpText::Line{lines.readLine()}).text.size());
  }
  for (const NodeId id : graph.getNodes().getIds()) {
    const auto [first, last] = text->lineRangeByNode[id];
    const EntryId entry = diff.findEntry(side, id);
    for (int line = std::max(first, 1); line <= last && line <= std::ssize(text->lines); ++line) {
      text->lines[static_cast<size_t>(line - 1)].entry = entry;
      text->lines[static_cast<size_t>(line - 1)].status = diff[entry].status;
    }
  }
  return text;
}

void DumpTextModel::setText(std::shared_ptr<const DumpText> text) {
  beginResetModel();
  text_ = std::move(text);
  endResetModel();
}

int DumpTextModel::rowCount(const QModelIndex& parent) const {
  return text_ && !parent.isValid() ? static_cast<int>(text_->lines.size()) : 0;
}

QVariant DumpTextModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const DumpText::Line& line = getLine(index.row());
  const Theme& theme = Theme::getCurrent();
  if (role == Qt::DisplayRole) return sanitizeText(line.text.substr(0, kMaxDisplayedLineLength));
  if (role == Qt::BackgroundRole && line.status != DiffStatus::Same)
    return theme.blendWithSurface(theme.getColor(line.status), 0.14);
  if (role == Qt::ForegroundRole) return line.text.starts_with("      ") ? theme.secondaryText : theme.text;
  return {};
}

QVariant DumpTextModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Vertical || section >= rowCount()) return {};
  if (role == Qt::TextAlignmentRole) return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
  if (role != Qt::DisplayRole) return {};
  return QString::number(section + 1) + " " + getStatusSymbol(getLine(section).status).leftJustified(1);
}

}  // namespace passlens
