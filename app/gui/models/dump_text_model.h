// The lines of one dump file, each mapped to its node.
#pragma once

#include <memory>

#include <QAbstractListModel>

#include "app/analysis/compared_step.h"
#include "core/io/graph/text_ir/writer.h"

namespace passlens {

struct DumpText {
  struct Line {
    std::string_view text;
    EntryId entry;
    DiffStatus status = DiffStatus::Same;
  };

  std::string bytes;
  std::vector<Line> lines;
  IndexedVector<NodeId, text_ir::LineRange> lineRangeByNode;
  size_t maxLineLength = 0;
};

/// Reads the dump file of `side`, or serializes the graph if it does not come from a text file. May run on any thread.
std::shared_ptr<const DumpText> readDumpText(const ComparedStep& step, Side side);

class DumpTextModel : public QAbstractListModel {
  Q_OBJECT

 public:
  /// Longer lines are truncated for display but copied in full.
  static constexpr size_t kMaxDisplayedLineLength = 2000;

  void setText(std::shared_ptr<const DumpText> text);
  [[nodiscard]] const DumpText& getText() const { return *text_; }
  [[nodiscard]] const DumpText::Line& getLine(int row) const { return text_->lines[static_cast<size_t>(row)]; }

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  std::shared_ptr<const DumpText> text_;
};

}  // namespace passlens
