#include "app/text/language.h"

#include <QTranslator>

#include "app/platform/preferences.h"

namespace passlens {
namespace {

QTranslator& getTranslator() {
  static QTranslator instance;
  return instance;
}

}  // namespace

QLocale getPreferredLocale() {
  const QString name = qEnvironmentVariable("PASSLENS_LANGUAGE", kLanguagePreference.getValue());
  return name == "system" ? QLocale::system() : QLocale(name);
}

void loadTranslations(const QLocale& locale) {
  // Loading an empty file name clears the translator.
  std::ignore = getTranslator().load(locale.language() == QLocale::Chinese ? ":/i18n/passlens_zh_CN.qm" : "");
}

std::string translateText(const char* sourceText) {
  const QString translated = getTranslator().translate("passlens", sourceText);
  return translated.isEmpty() ? sourceText : translated.toStdString();
}

}  // namespace passlens
