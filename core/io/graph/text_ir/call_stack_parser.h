// Parses the `# In file` comments that follow a node.
#pragma once

#include <string_view>

#include "core/io/graph/text_ir/parse_cache.h"
#include "core/ir/source_location.h"

namespace passlens::text_ir {

class CallStackParser {
 public:
  /// Declares that the outermost frame is printed first, as in files with the header of release 2.0 or later. Older
  /// files print the innermost frame first.
  void setOutermostFrameFirst() { isOutermostFrameFirst_ = true; }

  /// Returns the call stacks in `comments`, consecutive comment lines, or null if they contain no source location.
  std::shared_ptr<const CallStacks> parseComments(std::string_view comments);

 private:
  CallStacks parseUncached(std::string_view comments);

  bool isOutermostFrameFirst_ = false;
  ParseCache<CallStacks> stackCache_;
  ParseCache<SourceLine> lineCache_;
};

}  // namespace passlens::text_ir
