// The timeline as a tree model of sections and steps, and a proxy model that hides unchanged steps.
#pragma once

#include <QSortFilterProxyModel>

#include "app/gui/models/list_model.h"
#include "app/gui/sessions/run_session.h"

namespace passlens {

class StepsModel : public QAbstractItemModel {
  Q_OBJECT

 public:
  explicit StepsModel(const RunSession& session);

  [[nodiscard]] QModelIndex getStepIndex(StepId step) const;
  /// Returns the step at `index`, or an invalid id for a section.
  [[nodiscard]] StepId getStepAt(const QModelIndex& index) const;
  /// Returns true if the "changed only" filter accepts `step`. A step that has no summary yet is accepted.
  [[nodiscard]] bool isPossiblyChanged(StepId step) const;

  [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
  [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

 private:
  [[nodiscard]] const Timeline& getTimeline() const { return session_->getRun()->getTimeline(); }
  [[nodiscard]] ListRow makeRow(StepId id) const;

  const RunSession* session_;
};

class StepsFilterModel : public QSortFilterProxyModel {
  Q_OBJECT

 public:
  explicit StepsFilterModel(StepsModel& steps);

  void setChangedOnly(bool isEnabled);
  /// Exempts `step` from the filter.
  void setCurrentStep(StepId step);

  /// Returns the steps that pass the filter, in row order.
  [[nodiscard]] std::vector<StepId> getVisibleSteps() const;

 protected:
  [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

 private:
  const StepsModel* steps_;
  bool isChangedOnly_ = true;
  StepId currentStep_;
};

}  // namespace passlens
