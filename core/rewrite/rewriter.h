// The only interface through which a pass edits a graph. Ids are stable, use lists are kept up to date, and every edit
// is recorded in a journal, so passes contain no tracing code.
#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/rewrite/journal.h"

namespace passlens {

struct NewCall {
  std::string op;  ///< Ignored if `body` is valid.
  std::vector<NodeId> inputs;
  TypePtr type;
  std::optional<KernelSignature> kernel;
  std::vector<Attribute> attributes;      ///< Attributes of the operator.
  std::vector<Attribute> nodeAttributes;  ///< Attributes of this call only.
  std::string name;                       ///< By default `<scope>/<op>-op<next number>`.
  SubgraphId body;                        ///< The fused kernel to call, if any.
};

class Rewriter {
 public:
  explicit Rewriter(GraphPtr original);

  const Node& operator[](NodeId id) const { return nodes_[id]; }
  const Subgraph& operator[](SubgraphId id) const { return journal_.getSubgraph(id); }
  [[nodiscard]] size_t size() const { return nodes_.size(); }
  [[nodiscard]] const Graph& getOriginalGraph() const { return *journal_.original; }

  /// Returns the input of `call` at the zero-based `operandIndex`, or an invalid id if the index is out of range.
  [[nodiscard]] NodeId getInput(NodeId call, size_t operandIndex) const;
  /// Returns one use per edge, so `Add(a, a)` is two uses of `a`. Uses of constants are not tracked.
  [[nodiscard]] std::span<const Use> getUsers(NodeId id) const { return users_[id]; }
  [[nodiscard]] bool isAlive(NodeId id) const { return !isDead_[id]; }
  /// Returns the entry graph's nodes with inputs first. The nodes of a called graph precede the call.
  [[nodiscard]] std::vector<NodeId> computeTopologicalOrder() const;
  /// Returns the node that last replaced or wrapped `id`, or `id` itself if there is none.
  [[nodiscard]] NodeId getReplacement(NodeId id) const;

  /// Creates a call with the subgraph, scope, label and source lines of `templateId`.
  NodeId createCall(NewCall call, NodeId templateId);
  NodeId createConstant(Value value, TypePtr type);

  /// Creates an empty fused kernel. `attributes` must contain `graph_kernel`.
  SubgraphId createBody(std::vector<Attribute> attributes);
  NodeId createParameter(SubgraphId body, TypePtr type);
  NodeId createCallInBody(SubgraphId body, NewCall call);
  void setResult(SubgraphId body, NodeId value);

  /// Redirects every use of `oldNode` to `replacement`, except the uses by `replacement` itself.
  void replaceAllUsesWith(NodeId oldNode, NodeId replacement);
  /// Redirects `uses` of `oldNode` to `wrapper`, which is computed from `oldNode`. A traversal continues from
  /// `wrapper`.
  void replaceUsesWithWrapper(NodeId oldNode, const std::vector<Use>& uses, NodeId wrapper);
  void setInput(Use use, NodeId producer);
  void setInputs(NodeId call, const std::vector<NodeId>& inputs);
  void setAttribute(NodeId id, const std::string& key, Value value);
  void removeAttribute(NodeId id, std::string_view key);
  void setType(NodeId id, TypePtr type);
  void setKernel(NodeId id, KernelSignature kernel);
  /// Assigns the next fusion id to `members` and returns it. Ids continue after the largest id in the original graph.
  int64_t assignFusionId(const std::vector<NodeId>& members);

  /// Erases the calls that have lost their last user. Until then they still count as users of their own inputs.
  void eraseDeadNodes();
  [[nodiscard]] const Journal& getJournal() const& { return journal_; }
  [[nodiscard]] Journal getJournal() && { return std::move(journal_); }

 private:
  NodeId appendNode(Node node);
  NodeId appendCall(NewCall call, Node node, std::string_view scope);
  void recordEdit(Journal::Edit edit);
  template <class Modifier>
  void modifyNode(NodeId id, const Modifier& modify);
  void addUse(Use use);
  void removeUse(Use use);

  Journal journal_;
  WorkingCopy nodes_;
  IndexedVector<NodeId, std::vector<Use>> users_;
  IndexedVector<NodeId, bool> isDead_;
  std::vector<NodeId> deadCandidates_;
  absl::flat_hash_map<NodeId, NodeId> replacements_;
  int64_t lastFusionId_ = 0;
  uint64_t nextOpNumber_ = 0;
};

/// Returns a copy of the attributes in `block` of `node`, for use in a new call.
std::vector<Attribute> copyAttributes(const Node& node, AttributeBlock block = AttributeBlock::Primitive);
/// Returns `attributes` with each attribute of `overrides` added or replaced.
std::vector<Attribute> mergeAttributes(std::vector<Attribute> attributes, std::vector<Attribute> overrides);

}  // namespace passlens
