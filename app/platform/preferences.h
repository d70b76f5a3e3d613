// Persistent user preferences.
#pragma once

#include <QSettings>

namespace passlens {

struct Preference {
  const char* key;

  [[nodiscard]] QString getValue() const { return QSettings("passlens", "passlens").value(key, "system").toString(); }
  void setValue(const QString& value) const { QSettings("passlens", "passlens").setValue(key, value); }
};

inline constexpr Preference kLanguagePreference{"language"};  ///< `system`, `en` or `zh_CN`.
inline constexpr Preference kThemePreference{"theme"};        ///< `system`, `light` or `dark`.

}  // namespace passlens
