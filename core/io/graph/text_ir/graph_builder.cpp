#include "core/io/graph/text_ir/graph_builder.h"

#include "core/io/graph/text_ir/type_parser.h"
#include "core/io/graph/text_ir/value_parser.h"
#include "core/ops/operators.h"

namespace passlens::text_ir {
namespace {

using std::string_view;

struct ParameterReference {
  uint32_t number = 0;  ///< 0 if the file gives no number.
  string_view name;
};

/// Parses `%para3_w`, `%para3`, `%para_w`, or `%para3 = w` in the header of release 1.0.
ParameterReference parseParameterReference(string_view text) {
  consumePrefix(text, "%");
  consumePrefix(text, "para");
  const uint32_t number = consumeNumber<uint32_t>(text).value_or(0);
  if (!consumePrefix(text, "_")) consumePrefix(text, " = ");
  return {number, text};
}

bool isNumberedParameter(string_view label) {
  return consumePrefix(label, "para") && !label.empty() && isDigit(label[0]);
}

/// Returns `head` without its trailing `[hint]` or `{detail}`.
string_view stripBracketSuffix(string_view head) {
  for (size_t openOffset = 0; (openOffset = head.find_first_of("[{", openOffset + 1)) != kNotFound;) {
    const size_t closeOffset = findClosingBracket(head, openOffset);
    if (closeOffset == kNotFound) break;
    if (closeOffset + 1 == head.size() || head[closeOffset + 1] == '[' || head[closeOffset + 1] == '{')
      return head.substr(0, openOffset);
    openOffset = closeOffset;
  }
  return head;
}

}  // namespace

/// The input types of a host type line. They are split on demand, because few operands need them.
class GraphBuilder::InputTypes {
 public:
  InputTypes(string_view list, ParseCache<Type>& cache) : list_(list), cache_(&cache) {}

  TypePtr getType(size_t operandIndex) {
    if (entries_.empty()) entries_ = splitTypeEntries(list_);
    return operandIndex < entries_.size() ? cache_->getOrParse(entries_[operandIndex], parseHostType) : nullptr;
  }

 private:
  string_view list_;
  ParseCache<Type>* cache_;
  std::vector<string_view> entries_;
};

SubgraphId GraphBuilder::getOrAddSubgraph(string_view name) {
  const auto found = subgraphsByName_.find(name);
  return found != subgraphsByName_.end() ? found->second : addSubgraph(name);
}

SubgraphId GraphBuilder::addSubgraph(string_view name) {
  const SubgraphId id = data_.subgraphs.add({.name = std::string(name)});
  data_.subgraphs[id].value =
      data_.nodes.add({.kind = Node::Kind::GraphValue, .owner = id, .id = "g" + std::to_string(id.value)});
  return subgraphsByName_[name] = id;
}

std::string GraphBuilder::makeQualifiedId(SubgraphId owner, string_view localId) const {
  if (owner == data_.entry) return std::string(localId);
  return (data_.nodes[data_.subgraphs[owner].value].id + ":").append(localId);
}

NodeId GraphBuilder::declareParameter(string_view reference, SubgraphId owner, int line) {
  const auto [number, name] = parseParameterReference(reference);
  const NodeId id(data_.nodes.size());
  const bool isNumbered = number != 0 && parametersByNumber_.try_emplace(number, id).second;
  parametersByName_[{owner, name}] = id;
  parametersByName_[{SubgraphId(), name}] = id;
  return data_.nodes.add({.kind = Node::Kind::Parameter,
                          .owner = owner,
                          .line = line,
                          .lastLine = line,
                          .id = isNumbered ? "%para" + std::to_string(number) : "%para_" + std::to_string(id.value),
                          .name = std::string(name)});
}

NodeId GraphBuilder::findParameterByName(string_view name) const {
  const auto found = parametersByName_.find({currentSubgraph_, name});
  return found == parametersByName_.end() ? NodeId() : found->second;
}

NodeId GraphBuilder::findParameter(string_view reference) const {
  const auto [number, name] = parseParameterReference(reference);
  if (number != 0) {
    const auto found = parametersByNumber_.find(number);
    return found == parametersByNumber_.end() ? NodeId() : found->second;
  }
  if (const NodeId localParameter = findParameterByName(name)) return localParameter;
  const auto outer = parametersByName_.find({SubgraphId(), name});
  return outer == parametersByName_.end() ? NodeId() : outer->second;
}

void GraphBuilder::addEntryParameter(string_view declaration, int line) {
  if (!data_.entry) data_.entry = addSubgraph("");
  const std::vector<string_view> fields = splitTopLevel(declaration, "  :  ");
  const size_t colonOffset = std::min(fields.front().find(": <"), fields.front().size());
  const string_view reference = trimTrailingWhitespace(fields.front().substr(0, colonOffset));
  hasNumberedOuterReferences_ |= reference.find(" = ") != kNotFound;
  const NodeId id = declareParameter(reference, data_.entry, line);
  data_.subgraphs[data_.entry].parameters.push_back(id);

  Node& parameter = data_.nodes[id];
  if (string_view host = fields.front().substr(colonOffset); consumePrefix(host, ": ")) {
    parameter.type = types_.getOrParse(host.substr(0, findTopLevel(host, " : ")), parseHostType);
    parameter.isWeight = parameter.type->isRef;
  }
  for (const string_view field : fields | std::views::drop(1)) {
    if (field.starts_with('<')) {
      parameter.kernel =
          kernels_.getOrParse(field, [](string_view list) { return KernelSignature{{}, parseDeviceTypes(list)}; });
    }
    parameter.isWeight |= field == "has_default" || (field.starts_with("IsWeight") && field.ends_with("true"));
  }
}

void GraphBuilder::beginSubgraph(string_view name, string_view parameters, string_view parameterTypes,
                                 AttributeSet attributes, int line) {
  currentSubgraph_ = getOrAddSubgraph(name);
  if (data_.subgraphs[currentSubgraph_].hasBody)
    currentSubgraph_ = addSubgraph(name);  // `analyze_fail` can repeat a name.
  if (!data_.entry) data_.entry = currentSubgraph_;
  data_.subgraphs[currentSubgraph_].hasBody = true;
  data_.subgraphs[currentSubgraph_].attributes = std::move(attributes);

  InputTypes types(parameterTypes, types_);
  for (size_t parameterIndex = 0; string_view reference : splitTopLevel(parameters, ",")) {
    reference = trimTrailingWhitespace(trimWhitespace(reference).substr(0, trimWhitespace(reference).find(": ")));
    if (reference.empty()) continue;
    // A subgraph printed earlier may already have declared the parameter by using it.
    const auto [number, parameterName] = parseParameterReference(reference);
    NodeId id = number != 0 ? findParameter(reference) : NodeId();
    if (!id) id = declareParameter(reference, currentSubgraph_, line);
    parametersByName_[{currentSubgraph_, parameterName}] = id;
    Node& parameter = data_.nodes[id];
    parameter.owner = currentSubgraph_;
    parameter.line = parameter.lastLine = line;
    if (TypePtr type = types.getType(parameterIndex++)) parameter.type = std::move(type);
    // `analyze_fail` lists the entry graph's parameters both in the file's header and here.
    std::vector<NodeId>& subgraphParameters = data_.subgraphs[currentSubgraph_].parameters;
    if (subgraphParameters.size() < parameterIndex || subgraphParameters[parameterIndex - 1] != id)
      subgraphParameters.push_back(id);
  }
}

NodeId GraphBuilder::getOrAddConstant(string_view text, InputTypes& types, size_t operandIndex) {
  if (const auto found = constants_.find(text); found != constants_.end()) return found->second;
  auto value = std::make_shared<const Value>(parseValue(text));
  // Do not share elided tensors: equal text does not imply equal elements.
  const auto* tensor = value->getIf<TensorLiteral>();
  if (tensor == nullptr || !tensor->isElided()) constants_[text] = NodeId(data_.nodes.size());
  return data_.nodes.add({.kind = Node::Kind::Constant,
                          .id = "const" + std::to_string(constantCount_++),
                          .type = types.getType(operandIndex),
                          .value = std::move(value)});
}

NodeId GraphBuilder::resolveLocalOperand(string_view text, const Node& call) {
  const auto number = parseNumber<uint32_t>(text.substr(1));
  const auto found = number ? callsByNumber_.find({currentSubgraph_, *number}) : callsByNumber_.end();
  if (found != callsByNumber_.end()) return found->second;
  if (!hasNumberedOuterReferences_ && text != kUnconnectedOperand)
    addWarning(call.line, makeMessage("the operand %1 is not defined", text.substr(0, 40)));
  return {};
}

NodeId GraphBuilder::resolveOperand(string_view text, const Node& call, InputTypes& types) {
  const size_t operandIndex = call.operands.size();
  if (text.starts_with("$(") && text.ends_with(')')) {
    string_view content = text.substr(2, text.size() - 3);
    consumePrefix(content, "@");
    const size_t colonOffset = std::min(content.find(':'), content.size());
    const string_view label = content.substr(std::min(colonOffset + 1, content.size()));
    if (!isNumberedParameter(label)) {
      freeVariables_.push_back({.operandIndex = operandIndex,
                                .owner = getOrAddSubgraph(content.substr(0, colonOffset)),
                                .label = label,
                                .type = types.getType(operandIndex)});
      return {};
    }
    text = label;
  } else if (consumePrefix(text, "@")) {
    return data_.subgraphs[getOrAddSubgraph(text)].value;
  } else if (!text.starts_with('%')) {
    return getOrAddConstant(text, types, operandIndex);
  } else if (!text.starts_with("%para")) {
    return resolveLocalOperand(text, call);
  }

  NodeId id = findParameter(text);
  if (!id) id = declareParameter(text, currentSubgraph_, 0);
  Node& parameter = data_.nodes[id];
  if (parameter.name.empty()) parameter.name = parseParameterReference(text).name;
  if (!parameter.type || parameter.type->kind == Type::Kind::NotInferred) {
    if (TypePtr type = types.getType(operandIndex)) parameter.type = std::move(type);
  }
  return id;
}

void GraphBuilder::readOperator(const Statement& statement, Node& call) {
  string_view head = statement.head;
  NodeId callee;
  InputTypes untyped({}, types_);
  if (consumePrefix(head, "call ")) {
    callee = resolveOperand(head, call, untyped);
  } else if (head.starts_with('$')) {
    callee = resolveOperand(head.substr(0, findClosingBracket(head, 1) + 1), call, untyped);
  } else if (head.starts_with('%')) {
    callee = resolveOperand(stripBracketSuffix(head), call, untyped);
  } else if (callee = findParameterByName(stripBracketSuffix(head)); !callee && !head.empty()) {
    call.op = getCanonicalOperator(stripBracketSuffix(head));
    return;
  }
  call.op = "call";
  call.operands.push_back({.node = callee, .kind = Operand::Kind::Callee});
}

void GraphBuilder::readAttributes(const Statement& statement, Node& call) {
  std::array<string_view, 3> blocks = statement.attributeBlocks;
  const auto primitive = static_cast<size_t>(AttributeBlock::Primitive);
  // `analyze_fail` prints `Op[key=value](operands)`.
  if (const size_t openOffset = statement.head.find('[');
      openOffset != kNotFound && call.op != "call" && blocks[primitive].empty()) {
    string_view suffix = statement.head.substr(openOffset);
    blocks[primitive] = consumeGroup(suffix).value_or("");
  }
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (!blocks[i].empty()) call.attributeBlocks[i] = attributes_.getOrParse(blocks[i], parseAttributes);
  }
  if (!statement.strategy.empty()) {
    const std::string combinedAttributes = std::string(statement.strategy).append(", ").append(blocks[primitive]);
    call.attributeBlocks[primitive] = std::make_shared<const AttributeSet>(
        parseAttributes(blocks[primitive].empty() ? statement.strategy : string_view(combinedAttributes)));
  }
}

NodeId GraphBuilder::addCall(const Statement& statement, int line, int lastLine) {
  Node call{.owner = currentSubgraph_,
            .line = line,
            .lastLine = lastLine,
            .name = std::string(statement.fullName),
            .label = std::string(statement.label),
            .printedScope = std::string(statement.scope)};
  const TypeLine host = splitTypeLine(statement.hostTypes);
  if (!host.outputs.empty()) call.type = types_.getOrParse(host.outputs, parseHostType);
  if (!statement.deviceTypes.empty()) call.kernel = kernels_.getOrParse(statement.deviceTypes, parseKernelSignature);
  if (!statement.comments.empty()) call.source = callStackParser_.parseComments(statement.comments);

  const size_t previousFreeVariableCount = freeVariables_.size();
  InputTypes types(host.inputs, types_);
  for (const string_view operand : splitTopLevel(statement.operands, ", ")) {
    const bool isControl =
        operand.starts_with(kControlEdgePrefix) && operand.find_first_of("%$") == kControlEdgePrefix.size();
    call.operands.push_back(
        {.node = resolveOperand(operand.substr(isControl ? kControlEdgePrefix.size() : 0), call, types),
         .kind = isControl ? Operand::Kind::Control : Operand::Kind::Data});
  }
  readOperator(statement, call);
  readAttributes(statement, call);

  const NodeId id(data_.nodes.size());
  for (FreeVariable& variable : freeVariables_ | std::views::drop(previousFreeVariableCount)) variable.user = id;
  bool isFirstDefinition = false;
  if (statement.number) {
    isFirstDefinition = callsByNumber_.insert_or_assign({currentSubgraph_, *statement.number}, id).second;
  } else {
    isFirstDefinition = !std::exchange(data_.subgraphs[currentSubgraph_].result, id);
  }
  call.id = makeQualifiedId(currentSubgraph_, statement.number ? "%" + std::to_string(*statement.number) : "return");
  if (!isFirstDefinition) call.id += "." + std::to_string(line);
  return data_.nodes.add(std::move(call));
}

Graph GraphBuilder::buildGraph() && {
  bindFreeVariables(freeVariables_, data_);
  return Graph(std::move(data_));
}

}  // namespace passlens::text_ir
