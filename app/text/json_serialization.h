// Serializes JSON and names the enumerators in it. Keys and values are never translated.
#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "core/rewrite/rule.h"

namespace passlens {

using Json = nlohmann::ordered_json;

/// Serializes `json` on one line. Replaces invalid UTF-8 bytes with U+FFFD.
std::string serializeJson(const Json& json);

std::string_view getJsonName(DiffStatus status);
std::string_view getJsonName(ChangeLevel level);
std::string_view getJsonName(MatcherKind matcherKind);
std::string_view getJsonName(Remark::Kind kind);

}  // namespace passlens
