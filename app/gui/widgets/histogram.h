// A histogram of a tensor's magnitudes by power of two, drawn over the range of float16.
#pragma once

#include <QWidget>

#include "sim/metrics/statistics.h"

namespace passlens {

class Histogram : public QWidget {
 public:
  Histogram();

  void setStatistics(const sim::Statistics& statistics);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  sim::Statistics statistics_;
};

}  // namespace passlens
