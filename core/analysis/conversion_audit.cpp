#include "core/analysis/conversion_audit.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/ir/device_format.h"
#include "core/ops/attributes.h"
#include "core/ops/operators.h"
#include "core/ops/ports.h"

namespace passlens {
namespace {

bool isConversion(const Node& node) { return node.op == "Cast" || node.op.starts_with("TransData"); }

/// Returns true for a conversion, or for a node that the compiler inserts around a TransData: a Reshape to four axes or
/// a Transpose to HWCN.
bool isConversionChainNode(const Node& node) {
  const bool changesFormat = node.kernel && !node.kernel->inputs.empty() && !node.kernel->outputs.empty() &&
                             node.kernel->inputs.front().format != node.kernel->outputs.front().format;
  return isConversion(node) || node.op == "Reshape" || (node.op.starts_with("Transpose") && changesFormat);
}

DeviceType getPortStorageType(const PortTypes& port) {
  if (port.device != nullptr && port.device->dtype.isNumeric()) return *port.device;
  if (port.host == nullptr) return {};
  return {port.host->dtype, port.device != nullptr ? port.device->format : Format(Format::Default),
          port.device != nullptr ? port.device->shape : port.host->shape.value_or(Shape())};
}

/// Finds the producers and readers of conversions. Chains of conversions and tuples are indexed once, because many
/// conversions may share one.
class NeighborIndex {
 public:
  explicit NeighborIndex(const Graph& graph) : graph_(&graph), producers_(graph.size()), chainEnds_(graph.size()) {
    for (const NodeId id : graph.getCalls()) {
      if (getStructuralOpKind(graph[id]) == StructuralOpKind::MakeTuple) indexTuple(id);
    }
  }

  /// Returns the nearest node above `id` that is not a conversion.
  NodeId findChainProducer(NodeId id) {
    return findChainEnd(id, producers_, [this](NodeId current) {
      const Node& node = (*graph_)[current];
      const bool hasSource = isConversionChainNode(node) && !node.operands.empty() && node.operands.front().node;
      return hasSource ? findProducer(*graph_, node.operands.front().node).node : NodeId();
    });
  }

  /// Returns the nearest kernels below `id` that are not conversions.
  const std::vector<NodeId>& findConsumers(NodeId id) {
    const NodeId last = findChainEnd(id, chainEnds_, [this](NodeId current) {
      const auto uses = graph_->getUsers(current);
      return uses.size() == 1 && isConversionChainNode((*graph_)[uses.front().user]) ? uses.front().user : NodeId();
    });
    const auto [entry, isNew] = consumers_.try_emplace(last);
    if (isNew) entry->second = findReaders(last, std::not_fn(isConversionChainNode));
    return entry->second;
  }

  /// Returns the first calls that read the value of `id` and satisfy `isBoundary`, in ascending order.
  template <class IsBoundary>
  [[nodiscard]] std::vector<NodeId> findReaders(NodeId id, const IsBoundary& isBoundary) const {
    std::vector<NodeId> consumers;
    std::set visited{id};
    for (std::vector worklist{id}; !worklist.empty();) {
      const NodeId value = worklist.back();
      worklist.pop_back();
      for (const NodeId userId : findDataUsers(value, visited)) {
        if (!visited.insert(userId).second) continue;
        const Node& user = (*graph_)[userId];
        ((isKernel(user) || getStructuralOpKind(user) == StructuralOpKind::Return) && isBoundary(user) ? consumers
                                                                                                       : worklist)
            .push_back(userId);
      }
    }
    std::ranges::sort(consumers);
    return consumers;
  }

 private:
  struct TupleUsers {
    std::map<NodeId, std::vector<NodeId>> itemsBySource;  ///< TupleGetItems, by the node whose value they return.
    std::vector<NodeId> others;
  };

  void indexTuple(NodeId tuple) {
    TupleUsers& users = tupleUsers_[tuple];
    for (const Use use : graph_->getUsers(tuple)) {
      const Node& user = (*graph_)[use.user];
      if (isControlUse(user, use.operandIndex)) continue;
      (findTupleItemIndex(*graph_, user) ? users.itemsBySource[findProducer(*graph_, use.user).node] : users.others)
          .push_back(use.user);
    }
  }

  /// Returns the users that read `value`. Of a tuple's TupleGetItems, returns only those whose source is in `visited`.
  [[nodiscard]] std::vector<NodeId> findDataUsers(NodeId value, const std::set<NodeId>& visited) const {
    std::vector<NodeId> users;
    const auto tuple = tupleUsers_.find(value);
    if (tuple == tupleUsers_.end()) {
      for (const Use use : graph_->getUsers(value)) {
        if (!isControlUse((*graph_)[use.user], use.operandIndex)) users.push_back(use.user);
      }
      return users;
    }
    const auto& [itemsBySource, others] = tuple->second;
    users = others;
    if (visited.size() < itemsBySource.size()) {
      for (const NodeId source : visited) {
        if (const auto items = itemsBySource.find(source); items != itemsBySource.end())
          users.append_range(items->second);
      }
    } else {
      for (const auto& [source, items] : itemsBySource) {
        if (visited.contains(source)) users.append_range(items);
      }
    }
    return users;
  }

  /// Applies `getNext` from `id` until it returns an invalid id, and returns the last node. Memoizes the result in
  /// `cache` for each node on the path. A cycle, as in a corrupt file, ends at the first repeated node.
  template <class GetNext>
  static NodeId findChainEnd(NodeId id, IndexedVector<NodeId, NodeId>& cache, const GetNext& getNext) {
    std::vector<NodeId> path;
    while (!cache[id]) {
      cache[id] = id;
      path.push_back(id);
      if (const NodeId nextConsumers = getNext(id)) id = nextConsumers;
    }
    const NodeId last = cache[id];
    for (const NodeId visited : path) cache[visited] = last;
    return last;
  }

  const Graph* graph_;
  IndexedVector<NodeId, NodeId> producers_;
  IndexedVector<NodeId, NodeId> chainEnds_;
  std::map<NodeId, std::vector<NodeId>> consumers_;  ///< By the last conversion of a chain.
  std::map<NodeId, TupleUsers> tupleUsers_;
};

Conversion analyzeConversion(const Graph& graph, NodeId id, NeighborIndex& neighbors) {
  const Node& node = graph[id];
  const PortTypes outputPort = getOutputPortTypes(graph, id).front();
  Conversion conversion{.node = id,
                        .from = getPortStorageType(getInputPortTypes(graph, node, 0)),
                        .to = getPortStorageType(outputPort),
                        .producer = neighbors.findChainProducer(id),
                        .consumers = neighbors.findConsumers(id),
                        .isUserWritten = node.op == "Cast" && !isAttributeTrue(node, "is_backed_cast") &&
                                         !isAttributeTrue(node, "is_backend_cast")};
  const auto hostElementCount = outputPort.host != nullptr && outputPort.host->shape
                                    ? computeElementCount(*outputPort.host->shape)
                                    : std::nullopt;
  for (const DeviceType* side : {&conversion.from, &conversion.to}) {
    const auto elementSize = static_cast<int64_t>(side->dtype.getByteSize());
    const int64_t storedElementCount = computeElementCount(side->shape).value_or(0);
    conversion.byteCount += storedElementCount * elementSize;
    conversion.paddingByteCount +=
        std::max<int64_t>(0, storedElementCount - hostElementCount.value_or(storedElementCount)) * elementSize;
  }
  const auto isAssumed = [&](NodeId kernel) { return graph[kernel].findAttribute(kAssumptionKey) != nullptr; };
  conversion.isAssumed = !conversion.isUserWritten &&
                         (isAssumed(conversion.producer) || std::ranges::any_of(conversion.consumers, isAssumed));
  return conversion;
}

/// A change of dtype or of format.
struct Transition {
  enum class Kind : uint8_t { Dtype, Format };

  Kind kind;
  std::string from;
  std::string to;

  auto operator<=>(const Transition&) const = default;
};

std::vector<Transition> getTransitions(const Conversion& conversion) {
  const DeviceType& from = conversion.from;
  const DeviceType& to = conversion.to;
  std::vector<Transition> transitions;
  if (from.dtype != to.dtype)
    transitions.push_back(
        {Transition::Kind::Dtype, std::string(from.dtype.getName()), std::string(to.dtype.getName())});
  if (from.format != to.format) {
    transitions.push_back({Transition::Kind::Format, std::string(from.format.getCanonicalName()),
                           std::string(to.format.getCanonicalName())});
  }
  return transitions;
}

/// Returns the transition that undoes `conversion`: that of its dtype if the dtype changes, else that of its format.
Transition getInverseTransition(const Conversion& conversion) {
  const DeviceType& from = conversion.from;
  const DeviceType& to = conversion.to;
  if (from.dtype != to.dtype)
    return {Transition::Kind::Dtype, std::string(to.dtype.getName()), std::string(from.dtype.getName())};
  return {Transition::Kind::Format, std::string(to.format.getCanonicalName()),
          std::string(from.format.getCanonicalName())};
}

/// Each conversion keeps the first partner that it is linked to.
void linkRoundTrip(Conversion& earlier, Conversion& later, NodeId enclosedKernel) {
  for (const auto& [conversion, other] : {std::pair(&earlier, &later), {&later, &earlier}}) {
    if (!conversion->inverseConversion)
      std::tie(conversion->inverseConversion, conversion->enclosedKernel) = std::pair(other->node, enclosedKernel);
  }
}

void findRoundTrips(const Graph& graph, const NeighborIndex& neighbors, std::vector<Conversion>& conversions) {
  IndexedVector<NodeId, Conversion*> byNode(graph.size());
  std::map<std::pair<NodeId, Transition>, std::vector<Conversion*>> byProducer;
  for (Conversion& conversion : conversions) {
    byNode[conversion.node] = &conversion;
    for (const Transition& transition : getTransitions(conversion))
      byProducer[{conversion.producer, transition}].push_back(&conversion);
  }
  for (Conversion& earlier : conversions) {
    const Transition inverse = getInverseTransition(earlier);
    const auto isBoundary = [&](const Node& node) {
      return !isConversionChainNode(node) || node.op == graph[earlier.node].op;
    };
    for (const NodeId reader : neighbors.findReaders(earlier.node, isBoundary)) {
      Conversion* later = byNode[reader];
      if (later != nullptr && later->producer == earlier.producer &&
          std::ranges::contains(getTransitions(*later), inverse))
        linkRoundTrip(earlier, *later, {});
    }
    if (graph[earlier.producer].isWeight) continue;  // A weight is never converted back.
    for (const NodeId kernel : earlier.consumers) {
      const auto partners = byProducer.find({kernel, inverse});
      if (partners == byProducer.end()) continue;
      for (Conversion* later : partners->second) linkRoundTrip(earlier, *later, kernel);
      // All of them are linked now, and any further conversion into `kernel` takes the first as its partner.
      partners->second.resize(1);
    }
  }
}

}  // namespace

ConversionAudit auditConversions(const Graph& graph) {
  ConversionAudit audit;
  NeighborIndex neighbors(graph);
  for (const NodeId id : graph.getCalls()) {
    const Node& node = graph[id];
    if (isConversion(node) && !node.operands.empty() && !getOutputPortTypes(graph, id).empty())
      audit.conversions.push_back(analyzeConversion(graph, id, neighbors));
  }
  findRoundTrips(graph, neighbors, audit.conversions);
  std::ranges::stable_sort(audit.conversions, std::greater(), &Conversion::byteCount);
  for (const Conversion& conversion : audit.conversions) {
    audit.byteCount += conversion.byteCount;
    audit.paddingByteCount += conversion.paddingByteCount;
    audit.roundTripByteCount += conversion.inverseConversion ? conversion.byteCount : 0;
  }
  return audit;
}

}  // namespace passlens
