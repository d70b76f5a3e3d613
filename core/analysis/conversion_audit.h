// Computes the cost of a graph's TransData and Cast nodes, and finds the kernels that require them.
#pragma once

#include <vector>

#include "core/ir/graph.h"

namespace passlens {

struct Conversion {
  NodeId node;
  DeviceType from;
  DeviceType to;
  int64_t byteCount = 0;         ///< Bytes read plus bytes written. An unknown shape counts as 0.
  int64_t paddingByteCount = 0;  ///< The part of `byteCount` that is padding.

  /// The nearest kernels on each side that are not conversions. The producer may also be a parameter or a constant.
  NodeId producer;
  std::vector<NodeId> consumers;
  bool isUserWritten = false;  ///< True for a Cast that the network specifies, rather than one inserted for a kernel.
  bool isAssumed = false;      ///< True if PassLens assumed the formats of the producer or of a consumer.

  /// The conversion that forms a round trip with this one, with at most one kernel between them; invalid if there is
  /// none.
  NodeId inverseConversion;
  NodeId enclosedKernel;  ///< The kernel inside the round trip, or an invalid id.
};

struct ConversionAudit {
  std::vector<Conversion> conversions;  ///< Sorted by descending `byteCount`.
  int64_t byteCount = 0;
  int64_t paddingByteCount = 0;
  int64_t roundTripByteCount = 0;
};

ConversionAudit auditConversions(const Graph& graph);

}  // namespace passlens
