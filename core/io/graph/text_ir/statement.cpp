#include "core/io/graph/text_ir/statement.h"

#include "core/ir/graph.h"

namespace passlens::text_ir {
namespace {

using std::string_view;

constexpr string_view kDetailIndent = "      ";

bool isDetailStart(string_view text) {
  return consumePrefix(text, kDetailIndent) && (text.starts_with(':') || text.starts_with('#'));
}

string_view& getAttributeBlock(Statement& statement, AttributeBlock block) {
  return statement.attributeBlocks[static_cast<size_t>(block)];
}

/// Consumes `%4(label) = `, and the `$(graph):` prefix of an outer node that `analyze_fail` reprints. Returns false if
/// the result is malformed.
bool consumeResult(string_view& text, Statement& statement) {
  if (!consumePrefix(text, "%")) return true;
  constexpr string_view kEquals = ") = ";
  statement.number = consumeNumber<uint32_t>(text);
  const size_t equalsOffset = text.find(kEquals);
  if (!statement.number || equalsOffset == kNotFound || text.front() != '(') return false;
  statement.label = text.substr(1, equalsOffset - 1);
  text.remove_prefix(equalsOffset + kEquals.size());
  if (string_view rest = text; consumePrefix(rest, "$") && consumeGroup(rest) && consumePrefix(rest, ":")) text = rest;
  return true;
}

/// Consumes `text` up to the operand list, and returns false if there is none. A subgraph or parameter name can itself
/// contain brackets.
bool consumeHead(string_view& text, Statement& statement) {
  const string_view start = text;
  if (consumePrefix(text, "$") && !consumeGroup(text)) return false;
  const size_t openOffset = findTopLevel(text, "(");
  if (openOffset == kNotFound) return false;
  statement.head = joinViews(start, text.substr(0, openOffset));
  statement.isNode = true;
  text.remove_prefix(openOffset);
  return true;
}

bool parseAttributeBlocks(string_view text, Statement& statement) {
  for (size_t openOffset = 0; (openOffset = text.find('{')) != kNotFound;) {
    const string_view title = trimWhitespace(text.substr(0, openOffset));
    text.remove_prefix(openOffset);
    const auto content = consumeGroup(text);
    if (!content) return false;
    if (title == "cnode_attrs:") {
      getAttributeBlock(statement, AttributeBlock::Node) = *content;
    } else if (title == "cnode_primal_attrs:") {
      getAttributeBlock(statement, AttributeBlock::Primal) = *content;
    } else if (title.empty() && (content->starts_with("in_strategy") || content->starts_with(" strategy"))) {
      statement.strategy = *content;
    } else if (!content->starts_with("instance name:")) {
      getAttributeBlock(statement, AttributeBlock::Primitive) = *content;
    }
  }
  return true;
}

Statement parseNodeLine(string_view text) {
  Statement statement;
  text = trimWhitespace(text);
  if (!consumeResult(text, statement) || !consumeHead(text, statement)) return statement;
  if (const auto operands = consumeGroup(text)) {
    statement.operands = *operands;
    statement.isWellFormed = parseAttributeBlocks(text, statement);
  }
  return statement;
}

string_view stripParentheses(string_view text) {
  text = trimWhitespace(text);
  return text.starts_with('(') && text.ends_with(')') ? text.substr(1, text.size() - 2) : text;
}

/// Parses a detail line that starts with a colon. Only its content distinguishes the five kinds of such lines.
void readColonLine(string_view text, Statement& statement) {
  if (text.starts_with('{')) {  // Up to release 1.6, the strategy precedes the host types.
    statement.strategy = consumeGroup(text).value_or("");
    text = trimWhitespace(text);
    if (consumePrefix(text, ":")) text = trimWhitespace(text);
  }
  const bool hasEntries = text.starts_with("(<") || text.starts_with("() -> (<");
  if (!hasEntries) {
    consumePrefix(text, "full_name_with_scope: ");
    if (text.find(") -> (") == kNotFound && text != "()") statement.fullName = stripParentheses(text);
  } else if (statement.hostTypes.empty()) {
    statement.hostTypes = text;
  } else if (text.ends_with(">)") && text.find("[const vector]") != kNotFound) {
    statement.deviceTypes = text;
  }
}

void readComment(string_view line, Statement& statement) {
  string_view text = trimWhitespace(line.substr(kDetailIndent.size() + 1));
  if (!statement.comments.empty()) {
    statement.comments = joinViews(statement.comments, line);
  } else if (consumePrefix(text, "Fullname with scope:") || consumePrefix(text, "fullname_with_scope:")) {
    statement.fullName = stripParentheses(text);
  } else if (consumePrefix(text, "Scope:") || consumePrefix(text, "scope:")) {
    statement.scope = stripParentheses(text);
  } else if (!text.empty()) {
    statement.comments = line;
  }
}

void readDetails(LineReader& lines, Statement& statement) {
  while (lines.getRemainingText().starts_with(kDetailIndent) || lines.getRemainingText().starts_with("[shadow]")) {
    const string_view line = lines.readLine();
    const string_view text = line.substr(std::min(line.size(), kDetailIndent.size()));
    if (text.starts_with('#')) {
      readComment(line, statement);
    } else if (text.starts_with(':') || text.starts_with('{')) {
      readColonLine(text.starts_with(':') ? trimWhitespace(text.substr(1)) : text, statement);
    }
  }
}

}  // namespace

bool isStatementStart(string_view line) {
  if (!consumePrefix(line, "  ")) return false;
  if (consumePrefix(line, "%")) return !line.empty() && isDigit(line.front());
  consumePrefix(line, "Primitive::");
  return (consumePrefix(line, "Return") || consumePrefix(line, "return")) &&
         (line.starts_with('(') || line.starts_with('{'));
}

Statement readStatement(string_view line, LineReader& lines) {
  Statement statement = parseNodeLine(line);
  if (!statement.isWellFormed) {
    // A tensor or script literal can span several lines.
    const auto isContinuation = [](string_view rest) {
      return !rest.empty() && !isDetailStart(rest) && !isStatementStart(rest) && LineReader(rest).readLine() != "}";
    };
    while (isContinuation(lines.getRemainingText())) line = joinViews(line, lines.readLine());
    statement = parseNodeLine(line);
  }
  readDetails(lines, statement);
  return statement;
}

}  // namespace passlens::text_ir
