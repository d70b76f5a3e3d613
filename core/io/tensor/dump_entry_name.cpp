#include "core/io/tensor/dump_entry_name.h"

#include <algorithm>
#include <ranges>

#include "core/io/compression.h"
#include "core/io/file.h"
#include "core/io/text_scanning.h"
#include "core/support/strings.h"

namespace passlens::device_dump {

std::optional<EntryName> parseEntryName(std::string_view fileName) {
  constexpr ptrdiff_t kNumericFieldCount = 3;
  using text_ir::parseNumber;
  if (isMacOsMetadata(fileName)) return {};
  // Parse from the right, because the node name can contain dots.
  const std::vector<std::string_view> components = splitString(removeCompressionExtension(fileName), '.');
  const auto direction = std::ranges::find_if(components | std::views::reverse, [](std::string_view component) {
    return component == "input" || component == "output";
  });
  const bool hasPort = direction != components.rend() && direction - components.rbegin() >= 2 &&
                       direction - components.rbegin() <= 4 &&
                       (components.back() == "npy" || components.back() == "json");
  const auto end = hasPort ? direction.base() - 1 : components.end();
  if (end - components.begin() < kNumericFieldCount + 2) return {};
  const auto taskId = parseNumber<uint64_t>(end[-3]);
  const auto streamId = parseNumber<uint64_t>(end[-2]);
  const auto timestamp = parseNumber<uint64_t>(end[-1]);
  const auto portIndex = hasPort ? parseNumber<size_t>(end[1]) : 0;
  if (!taskId || !streamId || !timestamp || !portIndex) return {};
  EntryName parsed{{std::string(components[0]),
                    sanitizeNodeName(std::string(text_ir::joinViews(components[1], end[-4]))), *taskId, *streamId,
                    *timestamp}};
  if (hasPort) parsed.port = {*end == "output", *portIndex};
  if (hasPort && components.end() - end > 3) parsed.format = Format::fromName(end[2]);
  return parsed;
}

std::string sanitizeNodeName(std::string name) {
  std::ranges::replace_if(name, [](char c) { return c == '.' || c == '/' || c == '\\' || c == ' '; }, '_');
  return name;
}

}  // namespace passlens::device_dump
