// Parses the `Opdebug` files in which a device reports the task that overflowed. The task id in the file name belongs
// to a different task.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace passlens::device_dump {

struct OverflowRecord {
  uint64_t streamId = 0;
  uint64_t taskId = 0;

  bool operator==(const OverflowRecord&) const = default;
};

/// Parses `payload`, the output tensor of the CANN file, in the old or the new layout. Returns `std::nullopt` if no
/// unit reports an overflow.
std::optional<OverflowRecord> parseOverflowRecord(std::string_view payload);

/// Parses the JSON to which MindSpore converts the record. Returns `std::nullopt` if no unit reports an overflow.
/// Throws an `Error` without a file name if `text` is malformed.
std::optional<OverflowRecord> parseOverflowJson(std::string_view text);

}  // namespace passlens::device_dump
