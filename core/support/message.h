// User-visible text, stored as a translatable format string and its arguments until the application displays it.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace passlens {

struct Message {
  /// Returns the translation of `formatString` into the user's language.
  using Translator = std::string (*)(const char* formatString);

  static std::string getUntranslatedText(const char* formatString) { return formatString; }

  const char* formatString = "";  ///< English, with `%1` to `%9` for the arguments. Also the translation key.
  std::vector<std::variant<std::string, Message>> arguments;

  /// Returns the text translated by `translate`, with the arguments substituted. Placeholders inside a string argument
  /// are not expanded.
  [[nodiscard]] std::string render(Translator translate) const;
  [[nodiscard]] std::string renderEnglish() const;
  [[nodiscard]] bool empty() const { return *formatString == '\0'; }
};

/// Creates a message and marks the literal `formatString` for translation. `arguments` are strings, integers or
/// messages.
template <class... Arguments>
Message makeMessage(const char* formatString, const Arguments&... arguments) {
  [[maybe_unused]] const auto convertArgument = []<class T>(const T& argument) -> std::variant<std::string, Message> {
    if constexpr (std::is_same_v<T, Message>) {
      return argument;
    } else if constexpr (std::is_integral_v<T>) {
      return std::to_string(argument);
    } else {
      return std::string(argument);
    }
  };
  return {formatString, {convertArgument(arguments)...}};
}

}  // namespace passlens
