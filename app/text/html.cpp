#include "app/text/html.h"

#include <utility>

namespace passlens {

Html Html::fromMarkup(QString markup) {
  Html html;
  html.markup_ = std::move(markup);
  return html;
}

Html Html::makeElement(const QString& tag, const Html& content, const QString& attributes) {
  const QString startTag = "<" + tag + (attributes.isEmpty() ? "" : " " + attributes) + ">";
  const bool isVoidElement = tag == "img";
  return fromMarkup(isVoidElement ? startTag : startTag + content.markup_ + "</" + tag + ">");
}

Html Html::operator/(const Html& other) const {
  return fromMarkup(markup_ + (isEmpty() || other.isEmpty() ? "" : "<br>") + other.markup_);
}

}  // namespace passlens
