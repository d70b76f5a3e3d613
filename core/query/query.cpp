#include "core/query/query.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "core/analysis/node_scopes.h"
#include "core/io/graph/text_ir/value_parser.h"
#include "core/io/text_scanning.h"
#include "core/ir/device_format.h"
#include "core/ops/attributes.h"
#include "core/ops/ports.h"
#include "core/rewrite/rewriter.h"
#include "core/support/strings.h"

namespace passlens {
namespace {

using std::string_view;

constexpr int kMaxPatternDepth = 32;

bool areEqualIgnoringCase(char a, char b) {
  return absl::ascii_tolower(static_cast<unsigned char>(a)) == absl::ascii_tolower(static_cast<unsigned char>(b));
}

bool containsIgnoringCase(string_view text, string_view word) {
  return word.empty() || !std::ranges::search(text, word, areEqualIgnoringCase).empty();
}

/// Returns true if `text` matches `glob`, ignoring case. `*` matches any substring.
bool matchesGlob(string_view text, string_view glob) {
  const std::vector<string_view> substrings = splitString(glob, '*');
  if (substrings.size() < 2) return std::ranges::equal(text, glob, areEqualIgnoringCase);
  if (text.size() < substrings.front().size() + substrings.back().size()) return false;
  if (!matchesGlob(text.substr(0, substrings.front().size()), substrings.front()) ||
      !matchesGlob(text.substr(text.size() - substrings.back().size()), substrings.back()))
    return false;
  text = text.substr(substrings.front().size(), text.size() - substrings.front().size() - substrings.back().size());
  for (const string_view substring : std::span(substrings).subspan(1, substrings.size() - 2)) {
    const auto found = std::ranges::search(text, substring, areEqualIgnoringCase);
    if (found.empty() && !substring.empty()) return false;
    text = {found.end(), text.end()};
  }
  return true;
}

bool hasMatchingOutput(const Graph& graph, NodeId id, const std::function<bool(const PortTypes&)>& predicate) {
  return std::ranges::any_of(getOutputPortTypes(graph, id), predicate);
}

bool matchesShape(const Shape& shape, string_view expected) {
  const std::string list = absl::StrReplaceAll(
      std::string(expected), {{"×", ","}, {"x", ","}, {"(", ""}, {")", ""}, {"[", ""}, {"]", ""}, {" ", ""}});
  return std::ranges::equal(shape, splitString(list, ','),
                            [](int64_t size, string_view word) { return word == "*" || word == std::to_string(size); });
}

bool matchesAttribute(const Node& node, string_view expected) {
  const size_t separatorOffset = expected.find('=');
  const auto removeSpaces = [](string_view text) { return absl::StrReplaceAll(std::string(text), {{" ", ""}}); };
  return std::ranges::any_of(node.getAttributes(), [&](const Attribute* attribute) {
    return matchesGlob(attribute->key, expected.substr(0, separatorOffset)) &&
           (separatorOffset == string_view::npos || matchesGlob(removeSpaces(formatValue(attribute->value)),
                                                                removeSpaces(expected.substr(separatorOffset + 1))));
  });
}

/// Returns true if any frame of a call stack of `node` matches `expected`, which has the form `file`, `file:12` or
/// `12`.
bool matchesSourceLocation(const Node& node, string_view expected) {
  const string_view last = expected.substr(expected.rfind(':') + 1);
  int line = 0;
  const bool hasLine = std::from_chars(last.data(), last.data() + last.size(), line).ptr == last.data() + last.size();
  const string_view file =
      hasLine ? expected.substr(0, std::max(expected.size() - last.size(), size_t{1}) - 1) : expected;
  return node.source && std::ranges::any_of(*node.source, [&](const CallStack& stack) {
           return std::ranges::any_of(stack.frames, [&](const auto& frame) {
             return (!hasLine || frame->line == line) &&
                    (file.empty() ? !frame->isLibrary() : frame->file.ends_with(file));
           });
         });
}

using GraphRef = const Graph&;
using FieldMatcher = bool (*)(GraphRef, NodeId, string_view);

constexpr auto kFieldMatchers = std::to_array<std::pair<string_view, FieldMatcher>>({
    {"op", [](GraphRef g, NodeId id, string_view v) { return matchesGlob(g[id].op, v); }},
    {"name", [](GraphRef g, NodeId id, string_view v) { return matchesGlob(g[id].name, "*" + std::string(v) + "*"); }},
    {"scope",
     [](GraphRef g, NodeId id, string_view v) {
       return matchesGlob(g[id].getScope(), "*" + std::string(v) + "*") ||
              matchesGlob(getCellPath(g[id].getScope()), std::string(v) + "*");
     }},
    {"attr", [](GraphRef g, NodeId id, string_view v) { return matchesAttribute(g[id], v); }},
    {"dtype",
     [](GraphRef g, NodeId id, string_view v) {
       return hasMatchingOutput(g, id, [v](const PortTypes& port) {
         const DType dtype = port.getEffectiveDtype();
         return !dtype.empty() && (matchesGlob(dtype.getName(), v) || matchesGlob(dtype.getDisplayName(), v));
       });
     }},
    {"format",
     [](GraphRef g, NodeId id, string_view v) {
       return hasMatchingOutput(g, id, [v](const PortTypes& port) {
         return port.device != nullptr &&
                matchesGlob(port.device->format.getCanonicalName(), Format::fromName(v).getCanonicalName());
       });
     }},
    {"shape",
     [](GraphRef g, NodeId id, string_view v) {
       return hasMatchingOutput(g, id, [v](const PortTypes& port) {
         return (port.host != nullptr && port.host->shape && matchesShape(*port.host->shape, v)) ||
                (port.device != nullptr && matchesShape(port.device->shape, v));
       });
     }},
    {"fusion",
     [](GraphRef g, NodeId id,
        string_view
            v) { return findFusionId(g[id]) && matchesGlob(std::to_string(findFusionId(g[id]).value_or(0)), v); }},
    {"line", [](GraphRef g, NodeId id, string_view v) { return matchesSourceLocation(g[id], v); }},
});

bool matchesKeyword(const Graph& graph, NodeId id, string_view word) {
  const Node& node = graph[id];
  if (containsIgnoringCase(node.op, word) || containsIgnoringCase(node.name, word) ||
      containsIgnoringCase(node.printedScope, word) || containsIgnoringCase(node.id, word))
    return true;
  const auto matchesPort = [word](const PortTypes& port) {
    return (port.host != nullptr && (containsIgnoringCase(port.host->dtype.getName(), word) ||
                                     containsIgnoringCase(formatType(*port.host), word))) ||
           (port.device != nullptr && containsIgnoringCase(formatType(*port.device), word));
  };
  const auto matchesAttributeText = [word](const Attribute* a) {
    return !isCompilerAnnotation(a->key) && containsIgnoringCase(a->key + "=" + formatValue(a->value), word);
  };
  const SourceLine* line = node.source ? findUserFrame(*node.source) : nullptr;
  return hasMatchingOutput(graph, id, matchesPort) || std::ranges::any_of(node.getAttributes(), matchesAttributeText) ||
         (line != nullptr &&
          containsIgnoringCase(line->file + ":" + std::to_string(line->line) + " " + line->text, word));
}

/// Splits `text` at each `separator` outside parentheses and quotes. Throws an `Error` if they are unbalanced.
std::vector<string_view> splitAtTopLevel(string_view text, char separator) {
  const auto substrings = text_ir::splitOutsideParentheses(text, string_view(&separator, 1));
  if (!substrings) throw Error(makeMessage("the query has unbalanced parentheses or quotes"));
  return *substrings | std::views::transform(text_ir::trimWhitespace) |
         std::views::filter([](string_view substring) { return !substring.empty(); }) | std::ranges::to<std::vector>();
}

NodePattern parsePattern(string_view text, int depth) {
  if (depth > kMaxPatternDepth)
    throw Error(makeMessage("the pattern exceeds the maximum nesting depth of %1", kMaxPatternDepth));
  if (text == "*") return matchAny({});
  if (text == "...") return matchVariadic();
  if (text.starts_with('$')) return matchAny(std::string(text));
  if (text.find_first_not_of("0123456789.-") == string_view::npos) return matchConstant(text_ir::parseValue(text));
  const size_t openOffset = text.find('(');
  if (openOffset != string_view::npos && !text.ends_with(')'))
    throw Error(makeMessage("unexpected text after the closing parenthesis in \"%1\"", text));
  std::vector<NodePattern> inputs;
  if (openOffset == string_view::npos) inputs.push_back(matchVariadic());
  for (const string_view input : splitAtTopLevel(
           openOffset == string_view::npos ? "" : text.substr(openOffset + 1, text.size() - openOffset - 2), ','))
    inputs.push_back(parsePattern(input, depth + 1));
  const auto hasMatchingOperator = [names = std::string(text.substr(0, openOffset))](const Node& node) {
    return std::ranges::any_of(splitString(names, '|'), [&](string_view name) { return matchesGlob(node.op, name); });
  };
  return matchCallIf(makeMessage("%1", text.substr(0, openOffset)), hasMatchingOperator, std::move(inputs));
}

}  // namespace

Query::Query(string_view text) {
  for (const string_view term : splitAtTopLevel(text, ' ')) addTerm(term);
}

void Query::addTerm(string_view term) {
  const bool expectedResult = !term.starts_with('-') || term.size() == 1;
  term.remove_prefix(expectedResult ? 0 : 1);
  const std::string value = absl::StrReplaceAll(std::string(term.substr(term.find(':') + 1)), {{"\"", ""}});
  const auto* field =
      std::ranges::find(kFieldMatchers, term.substr(0, term.find(':')), [](const auto& entry) { return entry.first; });
  if (field != kFieldMatchers.end() && term.contains(':')) {
    const auto matchesField = [matchesValue = field->second, value](const Graph& graph, NodeId id) {
      return value.empty() || std::ranges::any_of(splitString(value, '|'), [&](string_view alternative) {
               return matchesValue(graph, id, alternative);
             });
    };
    predicates_.emplace_back(matchesField, expectedResult);
  } else if (term.find('(') < term.find_first_of("=\"") && term.front() != '(') {
    patterns_.emplace_back(parsePattern(term, 0), expectedResult);
  } else {
    const std::string word = absl::StrReplaceAll(std::string(term), {{"\"", ""}});
    if (expectedResult) words_.push_back(word);
    predicates_.emplace_back([word](const Graph& graph, NodeId id) { return matchesKeyword(graph, id, word); },
                             expectedResult);
  }
}

std::vector<NodeId> Query::findNodes(const GraphPtr& graph) const {
  std::vector<NodeId> matches;
  if (predicates_.empty() && patterns_.empty()) return matches;
  std::ranges::copy_if(graph->getNodes().getIds(), std::back_inserter(matches), [&](NodeId id) {
    return ((*graph)[id].isCall() || (*graph)[id].isParameter()) &&
           std::ranges::all_of(predicates_,
                               [&](const auto& predicate) { return predicate.first(*graph, id) == predicate.second; });
  });
  if (patterns_.empty()) return matches;
  const Rewriter nodes(graph);
  for (const auto& [pattern, expectedResult] : patterns_) {
    std::erase_if(matches, [&](NodeId id) {
      PatternBindings bindings;
      return (pattern.matchesOperator(nodes[id]) && matchPattern(pattern, nodes, id, bindings).has_value()) !=
             expectedResult;
    });
  }
  return matches;
}

bool Query::matchesOperatorOrName(const Node& node) const {
  return std::ranges::all_of(words_, [&](const std::string& word) {
    return containsIgnoringCase(node.op, word) || containsIgnoringCase(node.getShortName(), word);
  });
}

}  // namespace passlens
