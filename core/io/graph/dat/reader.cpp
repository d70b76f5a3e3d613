#include "core/io/graph/dat/reader.h"

#include <absl/strings/str_cat.h>

#include "core/io/graph/model_graph_builder.h"
#include "core/io/graph/text_ir/call_stack_parser.h"
#include "core/io/graph/text_ir/type_parser.h"
#include "core/io/graph/text_ir/value_parser.h"
#include "core/io/literals.h"
#include "core/io/text_scanning.h"
#include "core/ops/operators.h"

namespace passlens::dat {
namespace {

using namespace text_ir;
using std::string_view;

constexpr string_view kSubgraphPrefix = "funcgraph fg_";
constexpr int kMaxClosureDepth = 1000;

/// Parses a type such as `Tensor(F32)[2, 8]` or `Tuple[I64*2]`.
Type parseType(string_view text) {
  if (text.empty() || text == "Undefined") return {};
  const size_t openOffset = text.rfind('[');
  const bool hasShape = openOffset != kNotFound && openOffset > 0 &&
                        (text[openOffset - 1] == ')' || text[openOffset - 1] == ']') &&
                        (text.starts_with("Tensor") || text.starts_with("Ref"));
  const string_view name = hasShape ? text.substr(0, openOffset) : text;
  return parseHostType("<" + std::string(name) + ", " + std::string(text.substr(name.size())) + ">");
}

/// The fields of a node line:
/// `%2 : $(graph):type = Kind::Name{detail}[key=value](operands)    #(types) #scope: name`
struct NodeLine {
  string_view result;   ///< Empty for a return.
  bool isCopy = false;  ///< A closure reprints the outer nodes that it uses, marked with the closure's name.
  string_view type;
  string_view head;
  string_view operands;
  string_view scope;
};

void consumeCopyMarker(string_view& text, NodeLine& line) {
  if (const size_t end = text.starts_with("$(") ? text.find("):") : kNotFound; end != kNotFound) {
    line.isCopy = true;
    text.remove_prefix(end + 2);
  }
}

std::optional<NodeLine> parseNodeLine(string_view text) {
  NodeLine line;
  text = trimWhitespace(text);
  if (const size_t equalsOffset = text.find(" = "); text.starts_with('%') && equalsOffset != kNotFound) {
    line.result = text.substr(0, text.find(' '));
    line.type = text.substr(0, equalsOffset).substr(line.result.size());
    consumePrefix(line.type, " : ");
    consumeCopyMarker(line.type, line);
    text.remove_prefix(equalsOffset + 3);
  }
  consumeCopyMarker(text, line);
  line.head = text.substr(0, findTopLevel(text, "("));
  text.remove_prefix(line.head.size());
  const auto operands = consumeGroup(text);
  if (!operands) return {};
  line.operands = *operands;
  if (const size_t scope = text.rfind("#scope: "); scope != kNotFound)
    line.scope = trimWhitespace(text.substr(scope + 8));
  return line;
}

bool isNodeStart(string_view line) { return line.starts_with("    %") || line.starts_with("    Primitive"); }

class Reader {
 public:
  explicit Reader(string_view text) : text_(text) {}

  Graph readGraph() && {
    declareSubgraphs();
    SubgraphId nextSubgraph(0);
    for (LineReader lines(text_); !lines.isAtEnd();) {
      if (lines.readLine().starts_with(kSubgraphPrefix)) readBody(lines, SubgraphId(nextSubgraph.value++));
    }
    return std::move(builder_).buildGraph();
  }

 private:
  /// Declares all subgraphs and their parameters in a first pass, because a body can refer to ones printed later.
  void declareSubgraphs() {
    SubgraphId current;
    string_view name;
    for (LineReader lines(text_); !lines.isAtEnd();) {
      string_view line = lines.readLine();
      if (line.starts_with("# [No.")) name = line.substr(line.find(']') + 1);
      if (consumePrefix(line, kSubgraphPrefix)) {
        name = trimWhitespace(name.substr(0, name.find(" @ctx")));
        current = builder_.addSubgraph(std::string(name));

        subgraphsByNumber_.try_emplace(consumeNumber<int>(line).value_or(0), current);
        if (consumePrefix(line, "[fg_")) parentNumbers_[current] = consumeNumber<int>(line).value_or(0);
      } else if (current && (line.starts_with("        %para") || line.starts_with("        , %para"))) {
        declareParameter(line.substr(line.find('%')), current, lines.getLineNumber());
      }
    }
  }

  /// Declares a parameter of `owner` from a line such as `%para3 : Tensor(F32)[2, 8]    # x`.
  void declareParameter(string_view text, SubgraphId owner, int line) {
    const string_view declaration = text.substr(0, std::min(text.find(" = "), text.find("    #")));
    const string_view reference = declaration.substr(0, declaration.find(' '));
    string_view type = declaration.substr(reference.size());
    consumePrefix(type, " : ");
    const size_t commentOffset = text.find("# ");
    Node parameter{.line = line,
                   .lastLine = line,
                   .name = std::string(commentOffset == kNotFound ? "" : text.substr(commentOffset + 2)),
                   .type = types_.getOrParse(type, parseType)};
    parameter.isWeight = parameter.type->isRef && owner == builder_.getData().entry;
    values_.try_emplace({SubgraphId(), reference}, builder_.addParameter(owner, std::move(parameter)));
  }

  void readBody(LineReader& lines, SubgraphId graph) {
    for (bool isMarked = false; !lines.isAtEnd() && !lines.getRemainingText().starts_with(kSubgraphPrefix);) {
      string_view text = lines.readLine();
      if (text == "}") return;
      isMarked |= text.starts_with("#---");
      if (!isNodeStart(text)) continue;
      const int firstLine = lines.getLineNumber();
      // A string literal can span several lines.
      const auto isContinuation = [](string_view rest) {
        return !rest.empty() && !isNodeStart(rest) && !trimWhitespace(LineReader(rest).readLine()).starts_with('#') &&
               rest[0] != '}';
      };
      auto line = parseNodeLine(text);
      while (!line && isContinuation(lines.getRemainingText())) text = joinViews(text, lines.readLine());
      if (!line) line = parseNodeLine(text);
      if (!line) {
        builder_.getData().addWarning(firstLine, makeMessage("the node has unbalanced brackets"));
        continue;
      }
      const bool hasComment =
          lines.getRemainingText().starts_with("      #") ||
          (lines.getRemainingText().starts_with('#') && !lines.getRemainingText().starts_with("#--"));
      const string_view comment = hasComment ? lines.readLine() : "";
      const NodeId id = addNode(*line, comment, graph, {.line = firstLine, .lastLine = lines.getLineNumber()});
      if (std::exchange(isMarked, false)) builder_.getData().inferenceStack.push_back(id);
    }
    builder_.getData().markTruncated(lines.getLineNumber(),
                                     makeMessage("the file ends inside the subgraph %1", builder_[graph].name));
  }

  NodeId addNode(const NodeLine& line, string_view comment, SubgraphId graph, Node call) {
    const size_t labelOffset = std::min(comment.rfind("/#"), comment.size());
    call.label = comment.substr(labelOffset < comment.size() ? labelOffset + 2 : comment.rfind('#') + 1);
    call.source = callStackParser_.parseComments(comment.substr(0, labelOffset + 1));
    call.printedScope = line.scope;
    if (!line.result.empty()) call.type = types_.getOrParse(line.type, parseType);
    for (const string_view operand : splitTopLevel(line.operands, ", "))
      call.operands.push_back({.node = resolveOperand(operand, graph, call.line)});
    readOperator(line.head, graph, call);

    call.id = line.result.empty() ? "return" : line.result;
    if (values_.contains({graph, line.result})) call.id += "." + std::to_string(call.line);
    const Fingerprint key = computeNodeKey(call, line, comment);
    NodeId id = line.isCopy && !line.result.empty() ? findOriginalNode(key, graph) : NodeId();
    if (!id) id = nodesByKey_[{graph, key}] = builder_.addCall(graph, std::move(call));
    if (line.result.empty()) builder_[graph].result = id;
    return values_[{graph, line.result}] = id;
  }

  /// Returns a fingerprint of the fields that are identical in a node and its reprinted copies.
  Fingerprint computeNodeKey(const Node& call, const NodeLine& line, string_view comment) {
    Fingerprint key = combineFingerprints(computeFingerprint(call.op), computeFingerprint(comment));
    const std::vector<string_view> operandTexts = splitTopLevel(line.operands, ", ");
    for (size_t operandIndex = 0; operandIndex < call.operands.size(); ++operandIndex) {
      const NodeId operand = call.operands[operandIndex].node;
      key = combineFingerprints(key, operand && builder_[operand].isConstant() && operandIndex < operandTexts.size()
                                         ? computeFingerprint(operandTexts[operandIndex])
                                         : operand.value);
    }
    return key;
  }

  /// Returns the node with `key` in the nearest subgraph that encloses `graph`, or an invalid id if there is none.
  NodeId findOriginalNode(Fingerprint key, SubgraphId graph) {
    for (int depth = 0; depth < kMaxClosureDepth && parentNumbers_.contains(graph); ++depth) {
      const auto parent = subgraphsByNumber_.find(parentNumbers_[graph]);
      if (parent == subgraphsByNumber_.end()) break;
      if (const auto found = nodesByKey_.find({graph = parent->second, key}); found != nodesByKey_.end())
        return found->second;
    }
    return {};
  }

  void readOperator(string_view head, SubgraphId graph, Node& call) {
    const string_view name = head.substr(0, head.find_first_of("[{@"));
    if (head.starts_with('%') || head.starts_with("FuncGraph::")) {
      call.op = "call";
      call.operands.push_back({.node = resolveOperand(name, graph, call.line), .kind = Operand::Kind::Callee});
      return;
    }
    call.op = getCanonicalOperator(name.substr(name.rfind(':') + 1));
    const auto parseAttributeLists = [](string_view rest) {
      std::vector<Attribute> attributes;
      for (size_t openOffset = 0; (openOffset = rest.find_first_of("[{")) != kNotFound;) {
        const bool isList = rest[openOffset] == '[';
        rest.remove_prefix(openOffset);
        const auto content = consumeGroup(rest);
        if (!content) break;
        if (isList) std::ranges::copy(parseAttributes(*content), std::back_inserter(attributes));
      }
      return AttributeSet(std::move(attributes));
    };
    call.attributeBlocks.front() = attributes_.getOrParse(head.substr(name.size()), parseAttributeLists);
  }

  NodeId resolveOperand(string_view text, SubgraphId graph, int line) {
    if (consumePrefix(text, "FuncGraph::fg_")) {
      const int number = consumeNumber<int>(text).value_or(0);
      SubgraphId& callee = subgraphsByNumber_[number];
      if (!callee) builder_[callee = builder_.addSubgraph("fg_" + std::to_string(number))].hasBody = false;
      return builder_[callee].value;
    }
    if (text.ends_with("Monad[U]") || text.ends_with("Monad[IO]"))
      return builder_.addConstant(parseValue(text), makeMonadType(text.substr(0, text.find("Monad"))));
    if (!text.starts_with('%')) return builder_.addConstant(parseValue(text));
    const auto found = values_.find({text.starts_with("%para") ? SubgraphId() : graph, text});
    if (found != values_.end()) return found->second;
    // An `analyze_fail` file can omit the subgraph that owns a parameter.
    if (text.starts_with("%para"))
      return values_[{SubgraphId(), text}] = builder_.getData().nodes.add(
                 {.kind = Node::Kind::Parameter, .owner = graph, .name = std::string(text.substr(1))});
    builder_.getData().addWarning(line, makeMessage("the operand %1 is not defined", text.substr(0, 40)));
    return {};
  }

  string_view text_;
  ModelGraphBuilder builder_;
  absl::flat_hash_map<SubgraphId, int> parentNumbers_;  ///< The number of each subgraph's parent.
  absl::flat_hash_map<int, SubgraphId> subgraphsByNumber_;
  /// Parameters are keyed by an invalid subgraph id.
  absl::flat_hash_map<std::pair<SubgraphId, string_view>, NodeId> values_;
  absl::flat_hash_map<std::pair<SubgraphId, Fingerprint>, NodeId> nodesByKey_;
  ParseCache<Type> types_;
  ParseCache<AttributeSet> attributes_;
  CallStackParser callStackParser_;
};

}  // namespace

bool matchesHeader(string_view header) {
  return header.starts_with("# [No.") || header.find("\nfuncgraph fg_") != kNotFound;
}

Graph readGraph(string_view text) { return Reader(text).readGraph(); }

}  // namespace passlens::dat
