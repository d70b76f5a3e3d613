// Parses a DOT file with Graphviz into plain values.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace passlens::dot {

struct Document {
  struct Cluster {
    std::string name;
    std::string label;
  };
  struct Vertex {
    std::string name;
    std::string label;
    std::string shape;
    std::string url;
    size_t clusterIndex = 0;  ///< Also 0 for a vertex outside all clusters.
  };
  struct Edge {
    size_t from = 0;
    size_t to = 0;
    std::string port;  ///< The port at the head of the edge.
  };

  std::string name;
  // Each list is in file order.
  std::vector<Cluster> clusters;
  std::vector<Vertex> vertices;
  std::vector<Edge> edges;
};

/// Parses the first graph in `text`. Throws an `Error` without a file name on a syntax error.
Document parseDocument(std::string_view text);

}  // namespace passlens::dot
