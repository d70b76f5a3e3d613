#include "app/render/theme.h"

#include <QGuiApplication>
#include <QPalette>

namespace passlens {

// Added is bluish green and removed is vermilion, which are distinguishable with red-green color blindness.
const Theme& Theme::getLight() {
  static const Theme kLight{.background = 0xFAFBFC,
                            .surface = 0xFFFFFF,
                            .text = 0x1C2430,
                            .secondaryText = 0x5F6B7A,
                            .outline = 0xD3D9E0,
                            .edge = 0x8894A3,
                            .accent = 0x1F6FEB,
                            .searchHit = 0xFFD43B,
                            .fusionCluster = 0x0B7FAB,
                            .deviceFormat = 0x0B6E99,
                            .statusColors = {0x8894A3, 0xA86500, 0x7048C8, 0x0A8560, 0xCB3D24}};
  return kLight;
}

const Theme& Theme::getDark() {
  static const Theme kDark{.background = 0x16191E,
                           .surface = 0x20252C,
                           .text = 0xE4E8EE,
                           .secondaryText = 0x9AA5B3,
                           .outline = 0x3A424D,
                           .edge = 0x76818F,
                           .accent = 0x5CA2FF,
                           .searchHit = 0xB89500,
                           .fusionCluster = 0x4CC2EE,
                           .deviceFormat = 0x6CC7F0,
                           .statusColors = {0x76818F, 0xE5AC42, 0xB197FC, 0x3FCB9B, 0xFF8A70}};
  return kDark;
}

const Theme& Theme::fromPalette(const QPalette& palette) {
  return palette.window().color().lightness() < palette.windowText().color().lightness() ? getDark() : getLight();
}

const Theme& Theme::getCurrent() { return fromPalette(QGuiApplication::palette()); }

QColor Theme::getColor(OpCategory category) {
  switch (category) {
    case OpCategory::Convolution:
      return 0x2F74D0;
    case OpCategory::Normalization:
      return 0x1A9FA8;
    case OpCategory::Activation:
      return 0xE08A1E;
    case OpCategory::Pooling:
      return 0x6E9E2E;
    case OpCategory::Conversion:
      return 0xC9509B;
    case OpCategory::ShapeManipulation:
      return 0x9A7B5B;
    case OpCategory::Optimizer:
      return 0x8A63D2;
    case OpCategory::Fused:
      return 0x4B55C9;
    case OpCategory::Control:
      return 0xB59A00;
    case OpCategory::Arithmetic:
      return 0x64788F;
    case OpCategory::Structural:
    case OpCategory::Input:
      return 0xA5ADB8;
  }
  std::unreachable();
}

QColor Theme::getBindingColor(size_t index) {
  constexpr auto kColors = std::to_array<QRgb>({0x1C2430, 0x1F5FC9, 0xA8327F, 0x7A5C00, 0x00707A});
  return kColors[index % kColors.size()];
}

QColor Theme::blendColors(QColor base, QColor color, double opacity) {
  const auto interpolate = [opacity](int from, int to) { return qRound(from + ((to - from) * opacity)); };
  return {interpolate(base.red(), color.red()), interpolate(base.green(), color.green()),
          interpolate(base.blue(), color.blue())};
}

}  // namespace passlens
