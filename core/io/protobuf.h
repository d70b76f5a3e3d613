// Parses protobuf messages and reports failures as `Error`.
#pragma once

#include <string_view>

#include <google/protobuf/message_lite.h>

#include "core/support/diagnostic.h"

namespace passlens {

template <class Schema>
bool tryParseProtobuf(std::string_view bytes, Schema& message) {
  return bytes.size() <= INT32_MAX && message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

/// Parses `bytes` as a `Schema` message. Throws an `Error` that mentions `formatName` if they are malformed.
template <class Schema>
Schema parseProtobuf(std::string_view bytes, const char* formatName) {
  Schema message;
  if (!tryParseProtobuf(bytes, message)) throw Error(makeMessage("the %1 file is corrupt or truncated", formatName));
  return message;
}

}  // namespace passlens
