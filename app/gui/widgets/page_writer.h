// Builds rich text for panels. `Html` escapes all plain text, so a dump cannot inject HTML.
#pragma once

#include <QString>

#include "app/render/theme.h"
#include "app/text/html.h"

namespace passlens {

/// Returns `text` with HTML escaped. Very long text is truncated.
Html makePlainText(const QString& text);

class PageWriter {
 public:
  explicit PageWriter(const Theme& theme) : theme_(&theme) {}

  [[nodiscard]] static Html makeColoredText(const QString& text, QColor color);
  [[nodiscard]] Html makeDimmedText(const QString& text) const { return makeColoredText(text, theme_->secondaryText); }
  [[nodiscard]] Html makeStatusSign(DiffStatus status) const;
  [[nodiscard]] Html makeCodeText(const QString& text, bool isDimmed) const;
  [[nodiscard]] Html makeLink(const char* scheme, uint32_t number, const QString& text) const;

  void writeTitle(const QString& text, const Html& suffix);
  void writeSectionHeading(const Message& heading);
  void writeParagraph(const Html& content);
  void writeKeyValueRow(const QString& key, const Html& value) {
    writeRow("50%", "normal", makeDimmedText(key), value);
  }
  void writeNumberedRow(size_t number, const Html& value) {
    writeRow("22", "nowrap", makeDimmedText(QString::number(number)), value);
  }

  QString takeHtml() &&;

 private:
  void writeRow(const char* firstColumnWidth, const char* firstColumnWrapMode, const Html& first, const Html& second);
  void closeTable();

  const Theme* theme_;
  QString html_;
  bool isInTable_ = false;
};

}  // namespace passlens
