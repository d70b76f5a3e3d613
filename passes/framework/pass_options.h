// The options of a pass, including the release whose behavior it replays.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/support/message.h"

namespace passlens {

struct Release {
  int major = 0;
  int minor = 0;
  int patch = 0;

  auto operator<=>(const Release&) const = default;
};

struct PassOptionSpec {
  std::string key;
  Message description;
  std::string defaultValue;          ///< Used if the option is not set.
  std::vector<std::string> choices;  ///< The valid values; empty if any value is valid.
};

/// Returns the specification of an option whose value is `on` or `off`.
PassOptionSpec makeBooleanOptionSpec(std::string key, Message description, bool isOnByDefault);

/// The option values that a user set, by key.
using OptionMap = std::map<std::string, std::string, std::less<>>;

inline constexpr const char* kReleaseKey = "release";

class PassOptions {
 public:
  /// Reads the options in `specs` from `optionValues`, and ignores other keys. Throws an `Error` for an invalid value.
  PassOptions(std::span<const PassOptionSpec> specs, const OptionMap& optionValues);

  /// Returns the value of the option `key`, which must be declared.
  [[nodiscard]] const std::string& getValue(std::string_view key) const { return values_.find(key)->second; }
  [[nodiscard]] bool isEnabled(std::string_view key) const { return getValue(key) == "on"; }
  /// Sets the declared option `key` to `value`. Throws an `Error` if `value` is invalid.
  void setValue(std::string_view key, std::string value);

  /// Returns true if a release is replayed exactly, including its bugs. Otherwise the pass behaves like its reference
  /// version with the bugs fixed.
  [[nodiscard]] bool isReplayingRelease() const { return release_.has_value(); }
  /// Returns true if the replayed release is `release` or later, and false if no release is replayed.
  [[nodiscard]] bool isReleaseAtLeast(Release release) const { return release_ && *release_ >= release; }
  /// Returns true if the replayed release is earlier than `release`, and false if no release is replayed.
  [[nodiscard]] bool isReleaseBefore(Release release) const { return release_ && *release_ < release; }

 private:
  std::span<const PassOptionSpec> specs_;
  OptionMap values_;
  std::optional<Release> release_;
};

}  // namespace passlens
