// The tokens and the grammar are those of https://graphviz.org/doc/info/lang.html. Graphviz reports syntax errors.
#include "core/io/graph/dot/edge_limit.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include "core/support/diagnostic.h"

namespace passlens::dot {
namespace {

using std::string_view;

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isNameCharacter(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return absl::ascii_isalnum(byte) || c == '_' || byte >= 0x80;
}

size_t findTerminatorEnd(string_view text, string_view terminator, size_t start) {
  return std::min(std::min(text.find(terminator, start), text.size()) + terminator.size(), text.size());
}

size_t skipWhile(string_view text, size_t index, bool (*predicate)(char)) {
  while (index < text.size() && predicate(text[index])) ++index;
  return index;
}

size_t measureQuotedString(string_view text) {
  size_t index = 1;
  while (index < text.size() && text[index] != '"') index += text[index] == '\\' ? 2U : 1U;
  return std::min(index + 1, text.size());
}

size_t measureHtmlString(string_view text) {
  size_t index = 1;
  for (size_t depth = 1; index < text.size() && depth > 0; ++index) {
    if (text[index] == '<') ++depth;
    if (text[index] == '>') --depth;
  }
  return index;
}

/// Returns the length of the identifier at the start of `text`, or 0 if there is none.
size_t measureIdentifier(string_view text) {
  if (text.front() == '"') return measureQuotedString(text);
  if (text.front() == '<') return measureHtmlString(text);
  if (isNameCharacter(text.front()) && !isDigit(text.front())) return skipWhile(text, 0, isNameCharacter);
  const size_t signLength = text.front() == '-' ? 1 : 0;
  size_t length = skipWhile(text, signLength, isDigit);
  if (text.substr(length).starts_with('.')) length = skipWhile(text, length + 1, isDigit);
  return length > signLength ? length : 0;
}

class EdgeCounter {
 public:
  /// Consumes the token, comment or space at the start of `text`, and returns its length.
  size_t consumeToken(string_view text) {
    if (text.starts_with("/*")) return findTerminatorEnd(text, "*/", 2);
    if (text.starts_with("//") || text.starts_with('#')) return findTerminatorEnd(text, "\n", 1);
    if (text.starts_with("->") || text.starts_with("--")) {
      Scope& scope = scopes_.back();
      scope.tailCount = std::exchange(scope.headCount, 0);
      scope.continuesStatement = true;
      return 2;
    }
    if (const size_t length = measureIdentifier(text); length > 0) {
      if (!isInAttributeList_) addIdentifier(text.substr(0, length));
      return length;
    }
    addPunctuation(text.front());
    return 1;
  }

  [[nodiscard]] uint64_t getEdgeCount() const { return edgeCount_; }

 private:
  struct Scope {
    std::string name;
    uint64_t nodeCount = 0;
    uint64_t tailCount = 0;  ///< The nodes before the last edge operator of the current statement.
    uint64_t headCount = 0;  ///< The nodes after it.
    bool continuesStatement = false;
  };

  void addIdentifier(string_view identifier) {
    if (isInSubgraphHeader_) {
      // Quotes and escapes are dropped, so that all spellings of a name are equal.
      std::ranges::copy_if(identifier, std::back_inserter(subgraphName_), isNameCharacter);
    } else if (absl::EqualsIgnoreCase({identifier.data(), identifier.size()}, "subgraph")) {
      isInSubgraphHeader_ = true;
    } else if (!std::exchange(skipsIdentifier_, false)) {
      addNodes(1);
    }
  }

  void addPunctuation(char c) {
    if (c == '[' || c == ']') isInAttributeList_ = c == '[';
    if (isInAttributeList_) return;
    if (c == ':' || c == '=' || c == '+') skipsIdentifier_ = !isInSubgraphHeader_;
    if (c == ',') scopes_.back().continuesStatement = true;
    if (c == '{') {
      scopes_.push_back({.name = std::exchange(subgraphName_, {})});
      isInSubgraphHeader_ = false;
    } else if (c == '}' && scopes_.size() > 1) {
      const Scope closed = std::move(scopes_.back());
      scopes_.pop_back();
      // A subgraph that is opened again still contains its earlier nodes.
      const uint64_t earlierCount = closed.name.empty() ? 0 : nodeCountByName_[closed.name];
      if (!closed.name.empty()) nodeCountByName_[closed.name] += closed.nodeCount;
      addNodes(closed.nodeCount, earlierCount);
    }
  }

  void addNodes(uint64_t newCount, uint64_t earlierCount = 0) {
    Scope& scope = scopes_.back();
    if (!std::exchange(scope.continuesStatement, false)) scope.tailCount = scope.headCount = 0;
    scope.nodeCount += newCount;
    scope.headCount += newCount + earlierCount;
    edgeCount_ += scope.tailCount * (newCount + earlierCount);
  }

  std::vector<Scope> scopes_ = std::vector<Scope>(1);
  std::map<std::string, uint64_t> nodeCountByName_;
  std::string subgraphName_;
  uint64_t edgeCount_ = 0;
  bool isInAttributeList_ = false;
  bool isInSubgraphHeader_ = false;
  bool skipsIdentifier_ = false;  ///< The next identifier is a port, a value or the rest of a concatenation.
};

}  // namespace

void checkEdgeCount(string_view text, uint64_t maxEdgeCount) {
  EdgeCounter counter;
  for (size_t offset = 0; offset < text.size();) {
    offset += counter.consumeToken(text.substr(offset));
    if (counter.getEdgeCount() <= maxEdgeCount) continue;
    throw Error(Diagnostic{.line = static_cast<int>(std::ranges::count(text.substr(0, offset), '\n')) + 1,
                           .cause = makeMessage("the DOT graph exceeds the limit of %1 edges: got %2 up to this line",
                                                maxEdgeCount, counter.getEdgeCount())});
  }
}

}  // namespace passlens::dot
