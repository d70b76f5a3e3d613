// The result of matching a pattern or checking a constraint.
#pragma once

#include <expected>

#include "core/support/message.h"

namespace passlens {

/// True on success. A failure carries its reason, with the actual values.
using MatchResult = std::expected<void, Message>;

/// Returns a failure with the reason `makeMessage(formatString, arguments...)`, and marks the literal for translation.
template <class... Arguments>
MatchResult failMatch(const char* formatString, const Arguments&... arguments) {
  return std::unexpected(makeMessage(formatString, arguments...));
}

}  // namespace passlens
