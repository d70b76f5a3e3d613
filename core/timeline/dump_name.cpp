#include "core/timeline/dump_name.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "core/io/compression.h"
#include "core/io/text_scanning.h"
#include "core/ops/attributes.h"
#include "core/support/strings.h"

namespace passlens {
namespace {

using Tokens = std::span<const std::string>;
using Kind = DumpName::Kind;

constexpr size_t kMinCounterDigitCount = 4;
constexpr auto kSideDumpPrefixes = std::to_array<std::string_view>(
    {"expand_", "before_lift_", "after_lift_", "after_opt_", "opt_before_do_inplace_", "opt_after_do_inplace_"});

std::optional<uint64_t> parseUnsigned(std::string_view token) { return text_ir::parseNumber<uint64_t>(token); }
bool isNumber(std::string_view token) { return parseUnsigned(token).has_value(); }
bool isCounter(std::string_view token) { return token.size() >= kMinCounterDigitCount && isNumber(token); }
std::string joinTokens(Tokens tokens) { return absl::StrJoin(tokens, "_"); }

/// Parses `<manager>_<index>_<pass>` into `dump`, or returns false. Both names may contain digits, but no numeric token
/// precedes the index.
bool parsePassName(Tokens tokens, Kind kind, DumpName& dump) {
  const auto index = std::ranges::find_if(tokens, isNumber);
  if (index == tokens.end() || index + 1 == tokens.end()) return false;
  dump.kind = kind;
  dump.manager = joinTokens({tokens.begin(), index});
  dump.name = joinTokens({index + 1, tokens.end()});
  return true;
}

/// Parses the tokens after `hwopt_` into `dump`.
void parseBackendName(Tokens tokens, DumpName& dump) {
  const auto graphToken = std::ranges::find_if(tokens, [](std::string_view token) {
    return text_ir::consumePrefix(token, "graph") && (token.empty() || isNumber(token));
  });
  const bool indexComesFirst = std::ranges::find_if(tokens, isNumber) < graphToken;
  if (indexComesFirst && parsePassName(tokens, Kind::BackendPass, dump)) return;
  Tokens stage(tokens.begin(), graphToken);
  if (stage.size() > 1 && stage.back() == "kernel") stage = stage.first(stage.size() - 1);
  dump.kind = Kind::Boundary;
  dump.name = joinTokens(stage.empty() ? tokens : stage);
}

/// Parses `<counter>_[aclop_][graph_<id>_]<stage>` into `dump`.
void parseGraphEngineName(Tokens tokens, DumpName& dump) {
  dump.kind = Kind::GraphEngine;
  dump.counter = parseUnsigned(tokens.front());
  tokens = tokens.subspan(tokens.size() > 2 && tokens[1] == "aclop" ? 2 : 1);
  const bool hasId = tokens.size() > 2 && tokens[0] == "graph" && isNumber(tokens[1]);
  if (hasId) dump.graphId = tokens[1];
  dump.name = joinTokens(tokens.subspan(hasId ? 2 : 0));
}

void parseNameBody(Tokens tokens, DumpName& dump) {
  const std::string body = joinTokens(tokens);
  if (isCounter(tokens.front()) && parsePassName(tokens.subspan(1), Kind::BackendPass, dump))
    return;  // A graph-kernel pass.
  if (body.starts_with("opt_pass_") && parsePassName(tokens.subspan(2), Kind::FrontEndPass, dump)) return;
  if (body.starts_with("opt_substep_") && parsePassName(tokens.subspan(2), Kind::FrontEndPass, dump)) return;
  if (tokens.size() > 1 && tokens.front() == "hwopt") {
    parseBackendName(tokens.subspan(1), dump);
  } else if (tokens.size() > 1 && isNumber(tokens.front())) {
    dump.kind = Kind::Action;
    dump.actionIndex = parseUnsigned(tokens.front()).value_or(0);
    dump.name = joinTokens(tokens.subspan(1));
  } else if (std::ranges::any_of(kSideDumpPrefixes,
                                 [&](std::string_view prefix) { return body.starts_with(prefix); })) {
    dump.kind = Kind::SideDump;
    dump.name = joinTokens({tokens.begin(), std::ranges::find_if(tokens, isNumber)});
  } else if (const size_t dot = body.rfind('.'); dot != std::string::npos && body.find(".r") < dot) {
    dump.kind = Kind::FrontEndPass;  // `<optimizer>.r<round>.<pass>.<rule>`
    dump.manager = body.substr(0, dot);
    dump.name = body.substr(dot + 1);
  } else {
    // `graph_build_0` and `select_kernel_after_graph_0` end in the id of their kernel graph.
    const size_t suffixTokenCount = tokens.size() > 2 && tokens[tokens.size() - 2] == "graph" ? 2 : 1;
    dump.name = joinTokens(tokens.size() > 1 && isNumber(tokens.back()) ? tokens.first(tokens.size() - suffixTokenCount)
                                                                        : tokens);
  }
}

}  // namespace

DumpName parseDumpName(std::string_view fileName) {
  fileName = removeCompressionExtension(fileName);
  if (const size_t dot = fileName.rfind('.');
      dot != std::string_view::npos &&
      containsListItem("ir dat dot ms pb txt pbtxt mindir air", ' ', fileName.substr(dot + 1)))
    fileName = fileName.substr(0, dot);
  const std::vector<std::string> tokenStorage = absl::StrSplit(std::string(fileName), '_');
  const Tokens tokens = tokenStorage;
  DumpName dump;
  if (tokens.size() > 3 && tokens[0] == "ge" && isCounter(tokens[2])) {
    parseGraphEngineName(tokens.subspan(2), dump);
  } else if (tokens.size() > 1 && isCounter(tokens.back())) {
    dump.counter = parseUnsigned(tokens.back());
    parseNameBody(tokens.first(tokens.size() - 1), dump);
  } else if (tokens.size() > 1 && isCounter(tokens.front())) {  // Release 1.0
    dump.counter = parseUnsigned(tokens.front());
    parseNameBody(tokens.subspan(1), dump);
  } else {
    dump.name = fileName;
  }
  return dump;
}

}  // namespace passlens
