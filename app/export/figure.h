// A scene prepared for export, with a title, captions and a legend.
#pragma once

#include <QStringList>

#include "app/analysis/compared_step.h"
#include "app/render/legend.h"

namespace passlens {

class Figure {
 public:
  /// `captions` are the lines below the title. If it is empty, the diff patterns of `step` are listed instead.
  Figure(const ComparedStep& step, ScenePtr scene, bool isSideBySide, QStringList captions = {});

  [[nodiscard]] QSizeF size() const { return size_; }
  [[nodiscard]] const Scene& getScene() const { return *scene_; }
  [[nodiscard]] const ComparedStep& getStep() const { return step_; }
  [[nodiscard]] const Diff& getDiff() const { return step_.getDiff(); }
  [[nodiscard]] const Legend& getLegend() const { return legend_; }
  [[nodiscard]] QString getTitle() const { return title_.string; }
  [[nodiscard]] QStringList getCaptions() const;

  /// Paints the background and everything that intersects `exposed`. Always uses the light theme, because figures are
  /// placed on white pages.
  void paint(QPainter& painter, const QRectF& exposed) const;

 private:
  struct Pane {
    std::optional<Side> side;
    QPointF origin;
    MeasuredText heading;
  };

  void paintHeader(QPainter& painter) const;

  ComparedStep step_;
  ScenePtr scene_;
  Legend legend_;
  MeasuredText title_;
  MeasuredText fileNames_;
  std::vector<MeasuredText> captions_;
  std::vector<Pane> panes_;
  double headerHeight_ = 0;
  QSizeF size_;
};

}  // namespace passlens
