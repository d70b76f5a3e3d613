// A chart of a simulation in execution order: each kernel's range utilization, and below it the float-status flag.
#pragma once

#include <QWidget>

#include "app/gui/sessions/simulation_session.h"

namespace passlens {

class FloatStatusChart : public QWidget {
 public:
  explicit FloatStatusChart(SimulationSession& session);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] QRectF getBarArea() const;

  SimulationSession* session_;
};

}  // namespace passlens
