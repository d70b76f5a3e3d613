// An image pyramid of a very large scene, so that painting at a low zoom costs time per pixel instead of per node.
#pragma once

#include <QImage>

#include "app/render/scene.h"

namespace passlens {

/// Contains the unchanged nodes and edges, in translucent colors that suit both themes.
class Overview {
 public:
  /// Returns the overview of `scene`, or null if the scene is small enough to paint directly. May run on any thread.
  static std::shared_ptr<const Overview> create(const Scene& scene, const std::stop_token& stopToken);

  /// Paints the area `exposed`. Returns false without painting if `zoom` is too high for the resolution of the images.
  bool paint(QPainter& painter, const QRectF& exposed, double zoom) const;

  /// The nodes and edges that the images omit.
  std::vector<uint32_t> changedNodeIndices;
  std::vector<uint32_t> changedEdgeIndices;

 private:
  std::vector<std::pair<double, QImage>> levels_;  ///< Pairs of scale and image, in descending order of scale.
};

using OverviewPtr = std::shared_ptr<const Overview>;

}  // namespace passlens
