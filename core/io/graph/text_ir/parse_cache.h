// Caches parse results by their text, because a dump repeats the same types, attribute blocks and call stacks thousands
// of times.
#pragma once

#include <memory>
#include <string_view>

#include <absl/container/flat_hash_map.h>

#include "core/support/fingerprint.h"

namespace passlens::text_ir {

template <class T>
class ParseCache {
 public:
  /// Returns the result of `parse(text)`, calling `parse` only if `text` is not cached. `text` must outlive the cache.
  template <class Parse>
  std::shared_ptr<const T> getOrParse(std::string_view text, const Parse& parse) {
    auto& cached = entries_[text];
    if (!cached) cached = std::make_shared<const T>(parse(text));
    return cached;
  }

 private:
  struct Hash {
    size_t operator()(std::string_view text) const { return computeFingerprint(text); }
  };

  absl::flat_hash_map<std::string_view, std::shared_ptr<const T>, Hash, std::equal_to<>> entries_;
};

}  // namespace passlens::text_ir
