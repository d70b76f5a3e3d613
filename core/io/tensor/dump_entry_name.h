// Parses the file name of a dumped tensor or of a CANN dump file.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/ir/format.h"

namespace passlens::device_dump {

/// One launch of one kernel.
struct KernelLaunch {
  std::string op;
  std::string name;  ///< The node's full name with separators replaced by underscores, or only its last component.
  uint64_t taskId = 0;
  uint64_t streamId = 0;
  uint64_t timestampMicroseconds = 0;
};

struct PortId {
  bool isOutput = true;
  size_t index = 0;

  auto operator<=>(const PortId&) const = default;
};

struct EntryName {
  KernelLaunch launch;
  std::optional<PortId> port;  ///< `std::nullopt` for a CANN file, which contains all inputs and outputs.
  Format format;               ///< Empty if the file name has no format.
};

/// Parses `<op>.<name>.<task>.<stream>.<time>`, optionally followed by
/// `.<input|output>.<index>[.<format>[.<dtype>]].<extension>`. Returns `std::nullopt` if `fileName` does not match.
std::optional<EntryName> parseEntryName(std::string_view fileName);

/// Returns `name` as it appears in dump file names, with dots, slashes, backslashes and spaces replaced by underscores.
std::string sanitizeNodeName(std::string name);

}  // namespace passlens::device_dump
