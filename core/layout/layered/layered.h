// The layered layout engine. Training graphs have hundreds of edges from the forward pass to the backward pass, and
// other engines give each of them a dummy node in every layer. Here a long edge is one vertical line, as proposed by
// Eiglsperger, Siebenhaller and Kaufmann (2005), so the cost is near linear in nodes plus edges.
//
// Terms:
//   rank   a row of nodes; edges run from lower ranks to higher ones
//   gap    the space between two ranks; an edge changes its x only there
//   trunk  the vertical line that long edges from one port share
//   lane   a node or a trunk: anything with one x and a range of ranks. Lanes never cross
//   link   the segment of an edge inside one gap, from one lane to another
//
// Steps, one file each:
//   1. ranking    assigns each node a rank
//   2. lanes      creates the trunks and links
//   3. ordering   orders the lanes from left to right, with few crossings
//   4. placement  assigns each lane an x, with straight chains and short links
//   5. routing    assigns each rank a y and each edge its points
#pragma once

#include <stop_token>

#include "core/layout/geometry.h"

namespace passlens {

Layout computeLayeredLayout(const LayoutGraph& graph, const std::stop_token& stop = {});

}  // namespace passlens
