#include "core/support/graphviz.h"

namespace passlens {

std::unique_lock<std::mutex> lockGraphviz() {
  static std::mutex mutex;
  return std::unique_lock(mutex);
}

// cgraph takes read-only strings as `char*`, so strings are passed by value here.
GraphvizGraph::GraphvizGraph(std::string name)
    : lock_(lockGraphviz()), root_(agopen(name.data(), Agdirected, nullptr)) {}

GraphvizGraph::~GraphvizGraph() { agclose(root_); }

Agnode_t* GraphvizGraph::addNode(std::string name) { return agnode(root_, name.data(), 1); }

Agedge_t* GraphvizGraph::addEdge(Agnode_t* from, Agnode_t* to) { return agedge(root_, from, to, nullptr, 1); }

void GraphvizGraph::setAttribute(void* object, std::string key, std::string value) {
  agsafeset(object, key.data(), value.data(), std::string().data());
}

}  // namespace passlens
