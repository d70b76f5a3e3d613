#include "core/support/message.h"

namespace passlens {

std::string Message::renderEnglish() const { return render(getUntranslatedText); }

std::string Message::render(Translator translate) const {
  const std::string translatedFormat = translate(formatString);
  std::string text;
  for (size_t offset = 0; offset < translatedFormat.size(); ++offset) {
    const bool isPlaceholder = translatedFormat[offset] == '%' && offset + 1 < translatedFormat.size();
    const size_t argumentIndex =
        isPlaceholder ? static_cast<size_t>(translatedFormat[offset + 1] - '1') : arguments.size();
    if (argumentIndex < arguments.size()) {
      const auto* nested = std::get_if<Message>(&arguments[argumentIndex]);
      text += nested != nullptr ? nested->render(translate) : std::get<std::string>(arguments[argumentIndex]);
      ++offset;
    } else {
      text += translatedFormat[offset];
    }
  }
  return text;
}

}  // namespace passlens
