#include "app/gui/widgets/page_writer.h"

#include <utility>

#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr qsizetype kMaxTextLength = 600;

}  // namespace

Html makePlainText(const QString& text) {
  return text.size() > kMaxTextLength ? text.left(kMaxTextLength) + "…" : text;
}

Html PageWriter::makeColoredText(const QString& text, QColor color) {
  return Html::makeElement("span", makePlainText(text), "style='color:" + color.name() + "'");
}

Html PageWriter::makeStatusSign(DiffStatus status) const {
  return makeColoredText(getStatusSymbol(status) + QChar::Nbsp, theme_->getColor(status));
}

Html PageWriter::makeCodeText(const QString& text, bool isDimmed) const {
  return Html::makeElement("span", makeColoredText(text, isDimmed ? theme_->secondaryText : theme_->text),
                           "style='font-family:monospace; font-size:12px'");
}

Html PageWriter::makeLink(const char* scheme, uint32_t number, const QString& text) const {
  return Html::makeElement("a", makeColoredText(text, theme_->accent),
                           QString("style='text-decoration:none' href='%1:%2'").arg(scheme).arg(number));
}

void PageWriter::writeTitle(const QString& text, const Html& suffix) {
  html_ += "<p style='margin:0 0 4px 0'><span style='font-size:16px; font-weight:600'>" +
           makePlainText(text).getMarkup() + "</span>" +
           (suffix.isEmpty() ? "" : " &nbsp;<nobr>" + suffix.getMarkup() + "</nobr>") + "</p>";
}

void PageWriter::writeSectionHeading(const Message& heading) {
  closeTable();
  html_ += "<p style='margin:14px 0 3px 0; font-size:11px; font-weight:600'>" +
           makeDimmedText(formatMessage(heading).toUpper()).getMarkup() + "</p>";
}

void PageWriter::writeParagraph(const Html& content) {
  closeTable();
  if (!content.isEmpty()) html_ += "<p style='margin:3px 0'>" + content.getMarkup() + "</p>";
}

void PageWriter::writeRow(const char* firstColumnWidth, const char* firstColumnWrapMode, const Html& first,
                          const Html& second) {
  if (!std::exchange(isInTable_, true)) html_ += "<table width='100%' cellspacing='0' cellpadding='0'>";
  html_ += QString("<tr><td style='padding:2px 6px 2px 0; white-space:%2' width='%1'>")
               .arg(firstColumnWidth, firstColumnWrapMode) +
           first.getMarkup() + "</td><td style='padding:2px 0'>" + second.getMarkup() + "</td></tr>";
}

void PageWriter::closeTable() {
  if (std::exchange(isInTable_, false)) html_ += "</table>";
}

QString PageWriter::takeHtml() && {
  closeTable();
  return std::move(html_);
}

}  // namespace passlens
