// Traces the provenance of a node across the steps of a run.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <stop_token>

#include "app/analysis/compared_step.h"
#include "core/diff/step_provenance.h"

namespace passlens {

/// A copy of a node in one step, so that the step's graph need not stay in memory.
struct NodeSnapshot {
  StepId step;
  NodeId id;
  Node node;
};

struct HistoryEvent {
  enum class Kind : uint8_t {
    Present,  ///< The node already exists in the first file.
    Created,
    Changed,
    Removed,
  };

  Kind kind = Kind::Present;
  StepId step;
  NodeSnapshot snapshot;              ///< The node in `step`; for `Removed`, in the preceding step.
  std::vector<NodeSnapshot> origins;  ///< The nodes from which it was created.
};

struct NodeHistory {
  std::vector<HistoryEvent> pastEvents;   ///< Events of the node and its origins, oldest first.
  std::vector<HistoryEvent> laterEvents;  ///< Events of the node and the nodes derived from it.
  /// The node's call stacks. Per-pass files often omit them, so they may come from another step or from a node that
  /// this one replaced.
  std::shared_ptr<const CallStacks> source;
  StepId sourceStep;
  NodeId forwardNode;  ///< The node in the same graph of which this node is a gradient.

  /// Returns the event that created the node, or null if the node exists from the start of the run.
  [[nodiscard]] const HistoryEvent* findCreationEvent() const;
  /// Returns the nodes that a FusionOp replaced, or an empty span for any other node.
  [[nodiscard]] std::span<const NodeSnapshot> getFusionMembers() const;
};

/// Computes node histories, and caches the provenance of each step across queries. Thread-safe.
class ProvenanceTracker {
 public:
  NodeHistory computeHistory(const StepRef& stepRef, NodeId node, const std::stop_token& stop = {});

 private:
  /// A step and its baseline, whose contents differ.
  struct StepTransition {
    Sides<StepId> steps;
    std::shared_ptr<const StepProvenance> provenance;
  };

  std::vector<StepTransition> computeTransitions(const Run& run, const std::vector<StepId>& stepChain,
                                                 const std::stop_token& stop);
  std::shared_ptr<const StepProvenance> getStepProvenance(const Run& run, Sides<StepId> steps);
  void traceBackward(const StepRef& stepRef, NodeId node, NodeHistory& history, const std::stop_token& stop);
  void traceForward(const StepRef& stepRef, NodeId node, NodeHistory& history, const std::stop_token& stop);

  std::mutex mutex_;
  std::set<Fingerprint> completeFiles_;
  std::map<std::pair<Fingerprint, Fingerprint>, std::shared_ptr<const StepProvenance>> provenanceCache_;
};

/// Returns `step` and its ancestors, oldest first.
std::vector<StepId> getStepAncestry(const Run& run, StepId step);

}  // namespace passlens
