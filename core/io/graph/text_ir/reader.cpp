#include "core/io/graph/text_ir/reader.h"

#include "core/io/file.h"
#include "core/io/graph/text_ir/graph_builder.h"
#include "core/io/graph/text_ir/value_parser.h"

namespace passlens::text_ir {
namespace {

using std::string_view;

constexpr string_view kSubgraphPrefix = "subgraph @";

/// Returns the value of a header `line` such as `# IR entry: @g` or `#IR entry      : @g`, or `std::nullopt` if its key
/// is not `key`.
std::optional<string_view> parseHeaderField(string_view line, string_view key) {
  if (!consumePrefix(line, "#")) return {};
  line = trimWhitespace(line);
  const size_t colonOffset = line.starts_with(key) ? line.find(':') : kNotFound;
  if (colonOffset == kNotFound) return {};
  line = trimWhitespace(line.substr(colonOffset + 1));
  consumePrefix(line, "@");
  return line;
}

class Reader {
 public:
  explicit Reader(string_view text) : lines_(text), builder_(text.size() / kEstimatedBytesPerNode) {}

  Graph readGraph() && {
    while (!lines_.isAtEnd()) {
      const string_view line = lines_.readLine();
      if (line.starts_with(kSubgraphPrefix)) {
        readSubgraph(line);
      } else {
        readTopLevelLine(line);
      }
    }
    checkCompleteness();
    return std::move(builder_).buildGraph();
  }

 private:
  /// An estimate that avoids most reallocations of the node table.
  static constexpr size_t kEstimatedBytesPerNode = 400;

  void readTopLevelLine(string_view line) {
    if (line.empty() || line.starts_with("#  ")) return;  // Most top-level lines are order lists.
    if (line.starts_with("%para") && readSubgraphCount_ == 0) {
      builder_.addEntryParameter(line, lines_.getLineNumber());
    } else if (line.starts_with("- Caught exception:")) {
      readErrorText();
    } else if (line == "subgraph attr:") {
      attributes_.emplace();
    } else if (const auto entry = parseHeaderField(line, "IR entry"); entry && !hasHeader_) {
      hasHeader_ = true;
      builder_.setEntry(*entry);
      if (line.starts_with("# ")) builder_.getCallStackParser().setOutermostFrameFirst();
    } else if (const auto total = parseHeaderField(line, "Total subgraph")) {
      expectedSubgraphCount_ = parseNumber<size_t>(*total).value_or(0);
    } else if (auto types = parseHeaderField(line, "Parameters")) {
      types->remove_prefix(std::min(types->find('('), types->size()));
      parameterTypes_ = consumeGroup(*types).value_or("");
    } else if (const size_t colonOffset = line.find(':');
               attributes_ && colonOffset != kNotFound && !line.starts_with('#') && !line.starts_with("subgraph ")) {
      attributes_->push_back({std::string(trimWhitespace(line.substr(0, colonOffset))),
                              parseValue(trimWhitespace(line.substr(colonOffset + 1)))});
    }
  }

  /// Reads the compiler's error text, which is enclosed by two lines of dashes.
  void readErrorText() {
    std::string text;
    for (lines_.readLine(); !lines_.isAtEnd() && !lines_.getRemainingText().starts_with("---") &&
                            !lines_.getRemainingText().starts_with("# ===");)
      (text += lines_.readLine()) += '\n';
    builder_.setErrorText(text.substr(0, text.find_last_not_of('\n') + 1));
  }

  /// Reads a subgraph that starts with `subgraph @name parent: [subgraph @outer](parameters) {`. Some builds split this
  /// header over several lines.
  void readSubgraph(string_view line) {
    const int firstLine = lines_.getLineNumber();
    while (!line.ends_with('{') && !lines_.isAtEnd()) line = joinViews(line, lines_.readLine());
    line.remove_prefix(kSubgraphPrefix.size());
    const size_t openOffset = std::min(findTopLevel(line, "("), line.size());
    string_view parameters = line.substr(openOffset);
    const string_view name = line.substr(0, std::min(openOffset, line.find(" parent: ")));
    builder_.beginSubgraph(name, consumeGroup(parameters).value_or(""), std::exchange(parameterTypes_, {}),
                           AttributeSet(std::exchange(attributes_, {}).value_or(std::vector<Attribute>())), firstLine);
    ++readSubgraphCount_;
    if (readBody()) return;
    if (lines_.isAtEnd()) {
      isTruncated_ = true;
      builder_.markTruncated(lines_.getLineNumber(), makeMessage("the file ends inside the subgraph %1", name));
    } else {
      builder_.addWarning(lines_.getLineNumber(), makeMessage("the subgraph %1 is not closed", name));
    }
  }

  /// Reads the statements of a subgraph. Returns true if the closing brace was found.
  bool readBody() {
    bool isMarked = false;
    while (!lines_.isAtEnd() && !lines_.getRemainingText().starts_with("subgraph ")) {
      const string_view line = lines_.readLine();
      if (line == "}") return true;
      isMarked |= line.starts_with("#---") && line.find("-> ") != kNotFound;
      if (!isStatementStart(line)) continue;
      const int firstLine = lines_.getLineNumber();
      const Statement statement = readStatement(line, lines_);
      if (!statement.isWellFormed && !lines_.isAtEnd()) {
        builder_.addWarning(firstLine, statement.isNode ? makeMessage("the node has unbalanced brackets")
                                                        : makeMessage("the line is not a valid node statement"));
      }
      if (!statement.isNode) continue;
      const NodeId call = builder_.addCall(statement, firstLine, lines_.getLineNumber());
      if (std::exchange(isMarked, false)) builder_.pushInferenceFrame(call);
    }
    return false;
  }

  void checkCompleteness() {
    if (readSubgraphCount_ == 0) {
      if (lines_.getLineNumber() == 0) throw Error(makeMessage("the file is empty"));
      if (!hasHeader_) throw Error(makeMessage("the file contains no graph in any format that PassLens reads"));
      throw Error(
          Diagnostic{.line = lines_.getLineNumber(), .cause = makeMessage("the file ends before its first subgraph")});
    }
    if (!isTruncated_ && readSubgraphCount_ < expectedSubgraphCount_) {
      builder_.markTruncated(lines_.getLineNumber(), makeMessage("the file ends after %1 of its %2 subgraphs",
                                                                 readSubgraphCount_, expectedSubgraphCount_));
    }
  }

  LineReader lines_;
  GraphBuilder builder_;
  bool hasHeader_ = false;
  bool isTruncated_ = false;
  size_t expectedSubgraphCount_ = 0;
  size_t readSubgraphCount_ = 0;

  // Parsed from the lines that precede a subgraph.
  std::optional<std::vector<Attribute>> attributes_;
  string_view parameterTypes_;
};

}  // namespace

Graph readGraph(string_view text) {
  text = stripByteOrderMark(text);
  return Reader(text).readGraph();
}

std::optional<string_view> findEntryName(string_view header) {
  header = stripByteOrderMark(header);
  for (LineReader lines(header); !lines.isAtEnd();) {
    if (const auto name = parseHeaderField(lines.readLine(), "IR entry")) return name;
  }
  return {};
}

bool containsSubgraph(string_view text) {
  text = stripByteOrderMark(text);
  return text.starts_with(kSubgraphPrefix) || text.find("\nsubgraph @") != kNotFound;
}

}  // namespace passlens::text_ir
