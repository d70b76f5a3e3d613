#include "passes/framework/pass_options.h"

#include <algorithm>
#include <regex>

#include <absl/strings/str_join.h>

#include "core/support/diagnostic.h"

namespace passlens {
namespace {

/// Parses a version such as `1.5.2` or `2.10`. A suffix, as in `2.0.0a` or `2.0.0.dev20221108`, is ignored. Throws an
/// `Error` if `text` is malformed.
Release parseRelease(const std::string& text) {
  static const std::regex kVersionRegex(R"((\d{1,3})\.(\d{1,3})(?:\.(\d{1,3}))?(?:[.-]?[a-z]\w*)?)");
  std::smatch groups;
  if (!std::regex_match(text, groups, kVersionRegex))
    throw Error(makeMessage("invalid release: expected a version such as 1.5.2, got %1", text));
  return {std::stoi(groups[1]), std::stoi(groups[2]), groups[3].matched ? std::stoi(groups[3]) : 0};
}

}  // namespace

PassOptionSpec makeBooleanOptionSpec(std::string key, Message description, bool isOnByDefault) {
  return {std::move(key), std::move(description), isOnByDefault ? "on" : "off", {"on", "off"}};
}

PassOptions::PassOptions(std::span<const PassOptionSpec> specs, const OptionMap& optionValues) : specs_(specs) {
  for (const PassOptionSpec& spec : specs) {
    const auto entry = optionValues.find(spec.key);
    setValue(spec.key, entry == optionValues.end() ? spec.defaultValue : entry->second);
  }
}

void PassOptions::setValue(std::string_view key, std::string value) {
  const PassOptionSpec& spec = *std::ranges::find(specs_, key, &PassOptionSpec::key);
  if (!spec.choices.empty() && !std::ranges::contains(spec.choices, value)) {
    throw Error(makeMessage("invalid value for option %1: expected one of %3, got %2", key, value,
                            absl::StrJoin(spec.choices, ", ")));
  }
  if (key == kReleaseKey) release_ = value.empty() ? std::nullopt : std::optional(parseRelease(value));
  values_[spec.key] = std::move(value);
}

}  // namespace passlens
