#include "app/gui/window/preferences_menu.h"

#include <QActionGroup>
#include <QMenu>
#include <QMessageBox>

#include "app/gui/window/style.h"
#include "app/platform/preferences.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

using Choices = std::initializer_list<std::pair<const char*, QString>>;

void addChoices(QMenu& menu, const Preference& preference, Choices choices, const std::function<void()>& onChanged) {
  auto* group = new QActionGroup(&menu);
  for (const auto& [value, text] : choices) {
    QAction* action = group->addAction(menu.addAction(text, &menu, [&preference, choice = value, onChanged] {
      preference.setValue(choice);
      onChanged();
    }));
    action->setCheckable(true);
    action->setChecked(preference.getValue() == value);
  }
}

}  // namespace

void populatePreferencesMenu(QMenu& menu, const std::function<void()>& onThemeChanged) {
  const QString systemLabel = formatMessage(makeMessage("System default"));
  addChoices(*menu.addMenu(formatMessage(makeMessage("Theme"))), kThemePreference,
             {{"system", systemLabel},
              {"light", formatMessage(makeMessage("Light"))},
              {"dark", formatMessage(makeMessage("Dark"))}},
             [onThemeChanged] {
               applyStyle();
               onThemeChanged();
             });
  // These texts are bilingual, for a user who cannot read the current language.
  addChoices(*menu.addMenu("Language · 语言"), kLanguagePreference,
             {{"system", systemLabel}, {"en", "English"}, {"zh_CN", "简体中文"}}, [&menu] {
               QMessageBox::information(
                   menu.parentWidget()->window(), "PassLens",
                   "The language changes when PassLens next starts.\n语言将在 PassLens 下次启动时切换。");
             });
}

}  // namespace passlens
