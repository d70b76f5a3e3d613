// A collection of passes that can be looked up by name.
#pragma once

#include <deque>

#include "passes/framework/pass.h"

namespace passlens {

/// Owns passes. A pass keeps its address when others are added or the registry is moved, so pipelines and pass runs
/// may point to it for the lifetime of the registry.
class PassRegistry {
 public:
  /// Adds `pass` with the `release` option that all passes have, and returns the stored pass. Throws an `Error` if its
  /// class name or dump name is already registered.
  const Pass& addPass(Pass pass);

  /// Returns the passes in the order in which they were added.
  [[nodiscard]] const std::deque<Pass>& getPasses() const { return passes_; }
  /// Returns the pass whose class name or dump name is `name`, or null if there is none.
  [[nodiscard]] const Pass* findPass(std::string_view name) const;
  /// Returns the pass whose class name or dump name is `name`. Throws an `Error` if there is none.
  [[nodiscard]] const Pass& getPass(std::string_view name) const;

 private:
  std::deque<Pass> passes_;
};

}  // namespace passlens
