// Builds nodes from the declarations and statements of one text IR file, and resolves its references to operands.
#pragma once

#include <string_view>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "core/io/graph/text_ir/call_stack_parser.h"
#include "core/io/graph/text_ir/free_variables.h"
#include "core/io/graph/text_ir/parse_cache.h"
#include "core/io/graph/text_ir/statement.h"
#include "core/ir/graph.h"

namespace passlens::text_ir {

/// All text passed to the builder must outlive it.
class GraphBuilder {
 public:
  explicit GraphBuilder(size_t expectedNodeCount) { data_.nodes.reserve(expectedNodeCount); }

  void setEntry(std::string_view name) { data_.entry = getOrAddSubgraph(name); }
  CallStackParser& getCallStackParser() { return callStackParser_; }

  /// Declares a parameter of the entry graph from `declaration`, a `%para` line of the file header.
  void addEntryParameter(std::string_view declaration, int line);
  /// Starts the subgraph `name`. `parameters` and `parameterTypes` are comma-separated lists as printed in the file.
  void beginSubgraph(std::string_view name, std::string_view parameters, std::string_view parameterTypes,
                     AttributeSet attributes, int line);
  NodeId addCall(const Statement& statement, int line, int lastLine);

  void pushInferenceFrame(NodeId node) { data_.inferenceStack.push_back(node); }
  void setErrorText(std::string text) { data_.errorText = std::move(text); }
  void addWarning(int line, Message cause) { data_.addWarning(line, std::move(cause)); }
  void markTruncated(int line, Message cause) { data_.markTruncated(line, std::move(cause)); }

  Graph buildGraph() &&;

 private:
  class InputTypes;

  SubgraphId getOrAddSubgraph(std::string_view name);
  SubgraphId addSubgraph(std::string_view name);
  [[nodiscard]] std::string makeQualifiedId(SubgraphId owner, std::string_view localId) const;

  NodeId declareParameter(std::string_view reference, SubgraphId owner, int line);
  [[nodiscard]] NodeId findParameter(std::string_view reference) const;
  [[nodiscard]] NodeId findParameterByName(std::string_view name) const;

  void readOperator(const Statement& statement, Node& call);
  void readAttributes(const Statement& statement, Node& call);
  /// Resolves `text` as the next operand of `call`. Returns an invalid id if it is undefined, or is a free variable,
  /// which `buildGraph` binds.
  NodeId resolveOperand(std::string_view text, const Node& call, InputTypes& types);
  NodeId resolveLocalOperand(std::string_view text, const Node& call);
  NodeId getOrAddConstant(std::string_view text, InputTypes& types, size_t operandIndex);

  Graph::GraphData data_;
  SubgraphId currentSubgraph_;
  bool hasNumberedOuterReferences_ = false;  ///< Release 1.0 refers to outer nodes by unresolvable numbers.
  size_t constantCount_ = 0;

  absl::flat_hash_map<std::string_view, SubgraphId> subgraphsByName_;
  absl::flat_hash_map<uint32_t, NodeId> parametersByNumber_;
  /// An invalid owner maps to the latest declaration.
  absl::flat_hash_map<std::pair<SubgraphId, std::string_view>, NodeId> parametersByName_;
  absl::flat_hash_map<std::pair<SubgraphId, uint32_t>, NodeId> callsByNumber_;
  absl::flat_hash_map<std::string_view, NodeId> constants_;
  std::vector<FreeVariable> freeVariables_;

  ParseCache<Type> types_;
  ParseCache<KernelSignature> kernels_;
  ParseCache<AttributeSet> attributes_;
  CallStackParser callStackParser_;
};

}  // namespace passlens::text_ir
