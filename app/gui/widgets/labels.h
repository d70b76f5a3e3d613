// Plain-text labels. `styleName` is the object name that the style sheet selects.
#pragma once

#include <QLabel>

namespace passlens {

/// Returns a selectable label. It wraps unless `text` contains line breaks.
QLabel* makeLabel(const QString& text, const char* styleName);

/// A single-line label that elides its text and never widens the window.
class ElidedLabel : public QLabel {
 public:
  explicit ElidedLabel(const char* styleName);
  [[nodiscard]] QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace passlens
