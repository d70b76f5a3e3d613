#include "core/io/graph/text_ir/call_stack_parser.h"

#include <algorithm>

#include "core/io/text_scanning.h"

namespace passlens::text_ir {
namespace {

using std::string_view;

/// Parses `f.py(7)/text/`, `f.py:7/text/` or `f.py:7~9, 4~20/text/`. Both the path and the text can contain slashes.
SourceLine parseSourceLine(string_view text) {
  for (size_t separatorOffset = 0; (separatorOffset = text.find_first_of(":(", separatorOffset + 1)) != kNotFound;) {
    string_view rest = text.substr(separatorOffset + 1);
    const auto line = consumeNumber<int>(rest);
    rest.remove_prefix(std::min(rest.find_first_not_of("0123456789~, )"), rest.size()));
    if (!line || !(consumePrefix(rest, "/") || rest.empty())) continue;
    if (rest.ends_with('/')) rest.remove_suffix(1);
    return {
        .file = std::string(text.substr(0, separatorOffset)), .line = *line, .text = std::string(trimWhitespace(rest))};
  }
  return {.file = std::string(text)};
}

}  // namespace

std::shared_ptr<const CallStacks> CallStackParser::parseComments(string_view comments) {
  auto stacks = stackCache_.getOrParse(comments, [this](string_view text) { return parseUncached(text); });
  return stacks->empty() ? nullptr : std::move(stacks);
}

CallStacks CallStackParser::parseUncached(string_view comments) {
  CallStacks stacks(1);
  for (LineReader lines(comments); !lines.isAtEnd();) {
    string_view line = trimWhitespace(lines.readLine());
    if (!consumePrefix(line, "#")) continue;
    line = trimWhitespace(line);
    if (line.starts_with("Corresponding forward")) stacks.push_back({.role = CallStack::Role::Forward});
    if (line.starts_with("Corresponding code")) stacks.push_back({.role = CallStack::Role::Merged});
    if (consumePrefix(line, "- ")) stacks.push_back({.role = stacks.back().role});
    consumePrefix(line, "inlined:");
    if (consumePrefix(line, "In file ")) stacks.back().frames.push_back(lineCache_.getOrParse(line, parseSourceLine));
  }
  std::erase_if(stacks, [](const CallStack& stack) { return stack.frames.empty(); });
  if (isOutermostFrameFirst_) {
    for (CallStack& stack : stacks) std::ranges::reverse(stack.frames);
  }
  return stacks;
}

}  // namespace passlens::text_ir
