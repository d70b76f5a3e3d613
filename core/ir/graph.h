// The content of one graph file: its subgraphs and their nodes. A graph is immutable and shared between threads.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/container/inlined_vector.h>

#include "core/ir/source_location.h"
#include "core/ir/stored_tensor.h"
#include "core/ir/type.h"
#include "core/ir/value.h"
#include "core/support/diagnostic.h"
#include "core/support/index.h"

namespace passlens {

using NodeId = Index<struct NodeTag>;
using SubgraphId = Index<struct SubgraphTag>;

struct Operand {
  enum class Kind : uint8_t { Data, Control, Callee };

  NodeId node;  ///< Invalid if the operand is unconnected.
  uint16_t outputIndex = 0;
  Kind kind = Kind::Data;
  bool isAmbiguous = false;  ///< The dump's reference matches several nodes, and `node` is the most likely one.
};

/// The three attribute maps that MindSpore stores for a call.
enum class AttributeBlock : uint8_t { Primitive, Node, Primal };

struct Node {
  enum class Kind : uint8_t {
    Call,
    Parameter,
    Constant,    ///< Belongs to no subgraph, and can have many users.
    GraphValue,  ///< The `owner` subgraph as a value, which a `call` or a `Partial` refers to.
  };

  Kind kind = Kind::Call;
  bool isWeight = false;
  SubgraphId owner;
  int line = 0;  ///< The node's 1-based line range in a text file, or 0 if it has none.
  int lastLine = 0;

  std::string id;            ///< Unique in the file, but not stable across files.
  std::string op;            ///< The canonical operator name, or `call`. Empty unless the node is a call.
  std::string name;          ///< A parameter's name, or a call's full name if the file prints it.
  std::string label;         ///< The Python variable or counter that the compiler attached.
  std::string printedScope;  ///< Set only if the file prints a scope instead of a full name.

  absl::InlinedVector<Operand, 3> operands;  ///< The data inputs, then the control edges or the callee of a `call`.

  // Data shared between nodes. Each pointer is null if the file does not provide it.
  TypePtr type;
  std::shared_ptr<const KernelSignature> kernel;
  std::shared_ptr<const Value> value;
  std::shared_ptr<const StoredTensor> data;  ///< A weight's values, if the file is a model that stores them.
  std::shared_ptr<const CallStacks> source;
  std::array<std::shared_ptr<const AttributeSet>, 3> attributeBlocks;  ///< Indexed by `AttributeBlock`.

  [[nodiscard]] bool isCall() const { return kind == Kind::Call; }
  [[nodiscard]] bool isParameter() const { return kind == Kind::Parameter; }
  [[nodiscard]] bool isConstant() const { return kind == Kind::Constant; }
  [[nodiscard]] bool isMonad() const { return type && type->kind == Type::Kind::Monad; }

  /// Returns the data operands, without the control edges and the callee.
  [[nodiscard]] std::span<const Operand> getInputs() const;
  /// Returns the callee of a `call`, or an invalid id if there is none.
  [[nodiscard]] NodeId getCallee() const;
  [[nodiscard]] std::string_view getScope() const;
  /// Returns the last component of the full name, such as `Conv2D-op12`. Falls back to the operator or the id if the
  /// node has no name.
  [[nodiscard]] std::string_view getShortName() const;

  /// Returns the value of `key` in the first block that has it, or null.
  [[nodiscard]] const Value* findAttribute(std::string_view key) const;
  /// Returns the attributes of all blocks, sorted by key. If several blocks have a key, the first block takes
  /// precedence.
  [[nodiscard]] std::vector<const Attribute*> getAttributes() const;
};

struct Subgraph {
  std::string name;
  NodeId value;   ///< The `GraphValue` node that represents the subgraph.
  NodeId result;  ///< The Return node. Invalid in the stub of a parent graph or in a truncated file.
  std::vector<NodeId> parameters;
  AttributeSet attributes;
  bool hasBody = false;  ///< False if the file refers to the subgraph without defining it.

  [[nodiscard]] bool isFusedKernel() const { return attributes.find("graph_kernel") != nullptr; }
};

struct Use {
  NodeId user;
  uint32_t operandIndex = 0;  ///< The index into the user's `operands`.

  bool operator==(const Use&) const = default;
};

class Graph {
 public:
  /// The mutable data from which a reader constructs a graph.
  struct GraphData {
    IndexedVector<NodeId, Node> nodes;
    IndexedVector<SubgraphId, Subgraph> subgraphs;
    SubgraphId entry;
    /// For an `analyze_fail` file: the calls that were being inferred, outermost first, and the compiler's error.
    std::vector<NodeId> inferenceStack;
    std::string errorText;
    std::vector<Diagnostic>
        diagnostics;  ///< Recoverable parse errors. They have no file name, because equal files share one graph.
    bool isTruncated = false;

    /// Adds a diagnostic for `line`. Only the first 20 are kept.
    void addWarning(int line, Message cause);
    /// Sets `isTruncated` and inserts a diagnostic for `line` at the front. Later calls have no effect.
    void markTruncated(int line, Message cause);
  };

  explicit Graph(GraphData data);

  const Node& operator[](NodeId id) const { return data_.nodes[id]; }
  const Subgraph& operator[](SubgraphId id) const { return data_.subgraphs[id]; }

  [[nodiscard]] const IndexedVector<NodeId, Node>& getNodes() const { return data_.nodes; }
  [[nodiscard]] const GraphData& getData() const { return data_; }
  [[nodiscard]] size_t size() const { return data_.nodes.size(); }
  [[nodiscard]] const IndexedVector<SubgraphId, Subgraph>& getSubgraphs() const { return data_.subgraphs; }
  /// Returns the calls of all subgraphs, including returns, in file order.
  [[nodiscard]] std::span<const NodeId> getCalls() const { return calls_; }
  [[nodiscard]] std::span<const Use> getUsers(NodeId id) const { return users_[id]; }
  [[nodiscard]] SubgraphId getEntry() const { return data_.entry; }
  [[nodiscard]] size_t countSubgraphsWithBody() const;

  /// Returns the node at which type inference failed, or an invalid id.
  [[nodiscard]] NodeId getFailedNode() const {
    return data_.inferenceStack.empty() ? NodeId() : data_.inferenceStack.back();
  }
  [[nodiscard]] std::span<const Diagnostic> getDiagnostics() const { return data_.diagnostics; }
  [[nodiscard]] bool isTruncated() const { return data_.isTruncated; }

 private:
  GraphData data_;
  std::vector<NodeId> calls_;
  IndexedLists<NodeId, Use> users_;
};

using GraphPtr = std::shared_ptr<const Graph>;

/// Returns `subgraphName` without the numbers that cloning adds: `Net_construct` for `14_3_Net_construct_27`.
std::string_view getSubgraphNameStem(std::string_view subgraphName);

}  // namespace passlens
