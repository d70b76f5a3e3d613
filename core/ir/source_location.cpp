#include "core/ir/source_location.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace passlens {

bool SourceLine::isLibrary() const {
  constexpr auto kLibraryPathPatterns =
      std::to_array<std::string_view>({"site-packages", "dist-packages", "/python/mindspore/", "/package/mindspore/"});
  return std::ranges::any_of(kLibraryPathPatterns, [this](std::string_view pattern) { return file.contains(pattern); });
}

const SourceLine* findUserFrame(const CallStacks& stacks) {
  for (const CallStack& stack : stacks) {
    for (const auto& frame : stack.frames) {
      if (!frame->isLibrary()) return frame.get();
    }
  }
  return stacks.empty() ? nullptr : stacks.front().frames.front().get();
}

}  // namespace passlens
