#include "app/gui/models/tensor_model.h"

#include <cmath>

#include <QBrush>

#include "app/text/simulation_formatting.h"

namespace passlens {
namespace {

/// Qt's header views allocate an item for each row and column.
constexpr int64_t kMaxSectionCount = int64_t{1} << 22U;

}  // namespace

void TensorModel::setInspection(std::shared_ptr<const TensorInspection> inspection, bool showsValues,
                                const Theme& theme) {
  beginResetModel();
  inspection_ = std::move(inspection);
  showsValues_ = showsValues;
  theme_ = &theme;
  shape_ = {0};
  if (inspection_ && !isDeviceOrder_) shape_ = inspection_->tensor.getShape();
  if (inspection_ && isDeviceOrder_ && inspection_->layout) shape_ = inspection_->layout->getDeviceShape();
  if (shape_.empty()) shape_ = {1};
  columnCount_ = static_cast<int>(std::min(shape_.back(), kMaxSectionCount));
  rowCount_ = columnCount_ == 0
                  ? 0
                  : static_cast<int>(std::min(sim::getCheckedElementCount(shape_) / shape_.back(), kMaxSectionCount));
  endResetModel();
}

int64_t TensorModel::getElementIndex(const QModelIndex& cell) const {
  if (!cell.isValid()) return -1;
  const int64_t flatIndex = (cell.row() * shape_.back()) + cell.column();
  return isDeviceOrder_ ? inspection_->hostIndices[static_cast<size_t>(flatIndex)] : flatIndex;
}

QModelIndex TensorModel::getCellIndex(int64_t elementIndex) const {
  if (elementIndex < 0 || rowCount_ == 0) return {};
  const std::optional<sim::DeviceLayout>& layout = inspection_->layout;
  const int64_t flatIndex = isDeviceOrder_ && layout ? layout->getDeviceIndex(elementIndex) : elementIndex;
  return index(static_cast<int>(flatIndex / shape_.back()), static_cast<int>(flatIndex % shape_.back()));
}

/// Returns blue for a negative `value` and amber for a positive one, scaled by the square root of its magnitude.
/// Returns red if `value` is not finite or is at the dtype's limit.
QColor TensorModel::computeCellColor(double value) const {
  if (!(std::abs(value) < sim::getFloatSemantics(inspection_->tensor.getDtype()).maxValue))
    return theme_->getColor(DiffStatus::Removed);
  const double maxMagnitude = std::max(-inspection_->statistics.min, inspection_->statistics.max);
  const double intensity = value == 0 ? 0 : std::sqrt(std::abs(value) / maxMagnitude);
  return theme_->blendWithSurface(value < 0 ? theme_->accent : theme_->getColor(DiffStatus::Changed),
                                  intensity * (showsValues_ ? 0.35 : 0.9));
}

QVariant TensorModel::data(const QModelIndex& cell, int role) const {
  const int64_t elementIndex = getElementIndex(cell);
  if (elementIndex < 0) return role == Qt::BackgroundRole ? QBrush(theme_->edge, Qt::BDiagPattern) : QVariant();
  const double value = inspection_->tensor.getElement(elementIndex);
  if (role == Qt::BackgroundRole) return QBrush(computeCellColor(value));
  if (role == Qt::ToolTipRole)
    return formatElementPosition(sim::unravelIndex(elementIndex, inspection_->tensor.getShape())) + " = " +
           formatStatisticValue(value);
  if (role == Qt::TextAlignmentRole) return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
  return role == Qt::DisplayRole && showsValues_ ? QString::number(value, 'g', 5) : QVariant();
}

QVariant TensorModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (role != Qt::DisplayRole) return {};
  if (orientation == Qt::Horizontal) return section;
  return formatElementPosition(sim::unravelIndex(section, Shape(shape_.begin(), shape_.end() - 1)));
}

}  // namespace passlens
