#include "app/gui/window/style.h"

#include <map>

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include "app/platform/preferences.h"
#include "app/render/text_measurer.h"
#include "app/render/theme.h"

// Resources in a static library are linked only if they are referenced, and `Q_INIT_RESOURCE` must be outside any
// namespace.
static void linkResources() { Q_INIT_RESOURCE(resources); }  // NOLINT(misc-use-anonymous-namespace)

namespace passlens {
namespace {

QByteArray readResource(const QString& name) {
  linkResources();
  QFile file(":/" + name);
  file.open(QIODevice::ReadOnly);
  return file.readAll();
}

const Theme& getPreferredTheme() {
  if (kThemePreference.getValue() != "system")
    return kThemePreference.getValue() == "dark" ? Theme::getDark() : Theme::getLight();
  QApplication::setPalette({});  // Restores the system palette.
  return Theme::getCurrent();
}

/// Renders an SVG icon on demand, so that it is sharp at any scale and follows the theme.
class ThemedIconEngine : public QIconEngine {
 public:
  explicit ThemedIconEngine(QByteArray svg) : svg_(std::move(svg)) {}

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
    QSvgRenderer(QByteArray(svg_).replace("currentColor", getIconColor(mode).toLatin1())).render(painter, rect);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap& cachedPixmap = pixmapCache_[{size.width(), getIconColor(mode)}];
    if (cachedPixmap.size() == size) return cachedPixmap;
    cachedPixmap = QPixmap(size);
    cachedPixmap.fill(Qt::transparent);
    QPainter painter(&cachedPixmap);
    paint(&painter, cachedPixmap.rect(), mode, state);
    painter.end();
    return cachedPixmap;
  }

  QList<QSize> availableSizes(QIcon::Mode /*mode*/, QIcon::State /*state*/) override { return {{32, 32}, {128, 128}}; }
  [[nodiscard]] QIconEngine* clone() const override { return new ThemedIconEngine(svg_); }

 private:
  static QString getIconColor(QIcon::Mode mode) {
    const Theme& theme = Theme::getCurrent();
    return (mode == QIcon::Disabled ? theme.outline : theme.text).name();
  }

  QByteArray svg_;
  std::map<std::pair<int, QString>, QPixmap> pixmapCache_;
};

}  // namespace

void applyStyle() {
  QApplication::setStyle("Fusion");
  const Theme& theme = getPreferredTheme();
  const QColor windowColor = Theme::blendColors(theme.background, theme.edge, 0.08);
  QPalette palette(windowColor, windowColor);
  for (const auto& [role, color] : {std::pair(QPalette::Base, theme.surface),
                                    {QPalette::Text, theme.text},
                                    {QPalette::WindowText, theme.text},
                                    {QPalette::ButtonText, theme.text},
                                    {QPalette::PlaceholderText, theme.edge},
                                    {QPalette::Highlight, theme.blendWithSurface(theme.accent, 0.25)},
                                    {QPalette::HighlightedText, theme.text}}) {
    palette.setColor(role, color);
  }
  for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
    palette.setColor(QPalette::Disabled, role, theme.edge);
  QApplication::setPalette(palette);

  QFont font(kFontFamily);
  font.setStyleHint(QFont::SansSerif);
  font.setPixelSize(13);
  QApplication::setFont(font);

  QString styleSheet = readResource("style.qss");
  for (const auto& [name, color] : {std::pair("$chrome", windowColor),
                                    {"$card", theme.surface},
                                    {"$ink", theme.text},
                                    {"$faint", theme.secondaryText},
                                    {"$outline", theme.outline},
                                    {"$edge", theme.edge},
                                    {"$accent", theme.accent},
                                    {"$chosen", theme.blendWithSurface(theme.accent, 0.15)},
                                    {"$hover", Theme::blendColors(windowColor, theme.edge, 0.2)},
                                    {"$warning", theme.getColor(DiffStatus::Removed)},
                                    {"$alarm", theme.blendWithSurface(theme.getColor(DiffStatus::Removed), 0.1)}}) {
    styleSheet.replace(name, color.name());
  }
  qApp->setStyleSheet(styleSheet);
  QApplication::setWindowIcon(loadIcon("passlens"));
}

QIcon loadIcon(const QString& name) { return QIcon(new ThemedIconEngine(readResource("icons/" + name + ".svg"))); }

}  // namespace passlens
