#include "app/gui/widgets/labels.h"

#include <QPainter>

namespace passlens {

QLabel* makeLabel(const QString& text, const char* styleName) {
  auto* label = new QLabel(text);
  label->setObjectName(styleName);
  label->setTextFormat(Qt::PlainText);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setWordWrap(!text.contains('\n'));
  label->setIndent(0);
  return label;
}

ElidedLabel::ElidedLabel(const char* styleName) {
  setObjectName(styleName);
  setTextFormat(Qt::PlainText);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
  QPainter(this).drawText(contentsRect(), Qt::AlignVCenter | Qt::TextSingleLine,
                          fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width() + 1));
}

}  // namespace passlens
