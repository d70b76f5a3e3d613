// The Python source locations and call stacks of nodes.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace passlens {

struct SourceLine {
  std::string file;
  int line = 0;
  std::string text;

  /// Returns true if `file` belongs to MindSpore or another installed package rather than to the user's code.
  [[nodiscard]] bool isLibrary() const;
};

struct CallStack {
  enum class Role : uint8_t {
    Own,      ///< The stack of the node itself.
    Forward,  ///< The stack of the forward node that this gradient belongs to.
    Merged,   ///< The stack of a node that was fused into this one.
  };

  Role role = Role::Own;
  std::vector<std::shared_ptr<const SourceLine>> frames;  ///< Innermost first; never empty.
};

using CallStacks = std::vector<CallStack>;

/// Returns the innermost user frame of the first of `stacks` that has one, or else the innermost frame of the first
/// stack. Returns null if `stacks` is empty.
const SourceLine* findUserFrame(const CallStacks& stacks);

}  // namespace passlens
