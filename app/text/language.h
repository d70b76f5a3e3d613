// Selects the language of the window and the commands.
#pragma once

#include <string>

#include <QLocale>

namespace passlens {

/// Returns the locale named by `PASSLENS_LANGUAGE` if it is set, else by the language preference, else the system
/// locale.
QLocale getPreferredLocale();

/// Loads the translations for `locale`; until then all text is English. No other thread may format messages during the
/// call.
void loadTranslations(const QLocale& locale);

/// Returns the translation of `sourceText`, or `sourceText` itself if there is none.
std::string translateText(const char* sourceText);

}  // namespace passlens
