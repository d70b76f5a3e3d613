// RAII wrapper for a Graphviz graph. The library has global state, so only one instance exists at a time.
#pragma once

#include <mutex>
#include <string>

#include <cgraph.h>

namespace passlens {

/// Returns the lock that every call into Graphviz must hold.
std::unique_lock<std::mutex> lockGraphviz();

class GraphvizGraph {
 public:
  /// Blocks until no other instance exists.
  explicit GraphvizGraph(std::string name);
  ~GraphvizGraph();
  GraphvizGraph(const GraphvizGraph&) = delete;
  GraphvizGraph(GraphvizGraph&&) = delete;
  GraphvizGraph& operator=(const GraphvizGraph&) = delete;
  GraphvizGraph& operator=(GraphvizGraph&&) = delete;

  [[nodiscard]] Agraph_t* getRoot() const { return root_; }

  Agnode_t* addNode(std::string name);
  Agedge_t* addEdge(Agnode_t* from, Agnode_t* to);
  /// Sets the attribute `key` of `object`, which is a graph, node or edge.
  static void setAttribute(void* object, std::string key, std::string value);

 private:
  std::unique_lock<std::mutex> lock_;
  Agraph_t* root_;
};

}  // namespace passlens
