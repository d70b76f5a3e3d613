// A tensor as a table with one column per index of its last axis, in host order or device order.
#pragma once

#include <QAbstractTableModel>

#include "app/analysis/numerics/tensor_inspection.h"
#include "app/render/theme.h"

namespace passlens {

class TensorModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  explicit TensorModel(bool isDeviceOrder) : isDeviceOrder_(isDeviceOrder) {}

  /// Shows `inspection`; null clears the model. If `showsValues` is false, the cells form a heat map without text.
  void setInspection(std::shared_ptr<const TensorInspection> inspection, bool showsValues, const Theme& theme);
  /// These two convert between a cell and its flat host index, which is -1 for padding.
  [[nodiscard]] int64_t getElementIndex(const QModelIndex& cell) const;
  [[nodiscard]] QModelIndex getCellIndex(int64_t elementIndex) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rowCount_; }
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : columnCount_;
  }
  [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  [[nodiscard]] QColor computeCellColor(double value) const;

  bool isDeviceOrder_;
  bool showsValues_ = false;
  const Theme* theme_ = &Theme::getLight();
  std::shared_ptr<const TensorInspection> inspection_;
  Shape shape_;
  int rowCount_ = 0;
  int columnCount_ = 0;
};

}  // namespace passlens
