// HTML markup for reports and panels. Plain text is always escaped, so a dump cannot inject markup.
#pragma once

#include <QString>

namespace passlens {

class Html {
 public:
  Html() = default;
  /// Escapes the plain `text`.
  Html(const QString& text) : markup_(text.toHtmlEscaped()) {}  // NOLINT(google-explicit-constructor)

  /// Returns `markup` without escaping it. `markup` must not contain text from a dump.
  static Html fromMarkup(QString markup);
  /// Returns `content` in the element `tag`. `attributes` is not escaped and must not contain text from a dump.
  static Html makeElement(const QString& tag, const Html& content, const QString& attributes = {});

  [[nodiscard]] const QString& getMarkup() const { return markup_; }
  [[nodiscard]] bool isEmpty() const { return markup_.isEmpty(); }

  Html& operator+=(const Html& other) {
    markup_ += other.markup_;
    return *this;
  }
  /// Concatenates on the same line.
  Html operator+(const Html& other) const { return fromMarkup(markup_ + other.markup_); }
  /// Concatenates with a line break, unless either operand is empty.
  Html operator/(const Html& other) const;

 private:
  QString markup_;
};

}  // namespace passlens
