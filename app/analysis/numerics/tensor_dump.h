// Attaches the tensors dumped by a real device to the nodes of a graph.
#pragma once

#include <map>

#include "core/io/tensor/dump_iteration.h"
#include "core/ir/graph.h"
#include "sim/tensor/tensor.h"

namespace passlens {

class UnpackedArchive;

class TensorDump {
 public:
  /// A dump entry and the node that it belongs to.
  struct AttachedEntry {
    NodeId node;
    const device_dump::Entry* entry;
    bool hasOverflow = false;
  };

  /// Attaches the iteration at or below `dumpPath` that matches the most nodes of `graph`. Among equal ones, selects
  /// the first with an overflow, or else the first. Throws an `Error` if no iteration matches any node. An archive is
  /// extracted below `scratchDirectory` for the lifetime of this object.
  TensorDump(GraphPtr graph, const std::filesystem::path& dumpPath, const std::stop_token& stop = {},
             const std::filesystem::path& scratchDirectory = {});

  /// Returns `path`, a file or directory of the dump, with the extraction directory replaced by the archive's path.
  [[nodiscard]] std::string getDisplayPath(const std::filesystem::path& path) const;

  [[nodiscard]] const Graph& getGraph() const { return *graph_; }
  [[nodiscard]] const device_dump::Iteration& getIteration() const { return *iteration_; }
  /// Returns the entries in the device's launch order.
  [[nodiscard]] std::span<const AttachedEntry> getAttachedEntries() const { return attachedEntries_; }
  /// Returns the first entry with an overflow, or null if there is none.
  [[nodiscard]] const AttachedEntry* findFirstOverflow() const;
  /// Returns true if the device recorded an overflow, even one that matches no node.
  [[nodiscard]] bool hasOverflow() const { return findFirstOverflow() != nullptr || !iteration_->overflows.empty(); }

  /// Returns the entry for output `outputIndex` of `node`, or else for the corresponding input of a consumer. Returns
  /// null if neither was dumped.
  [[nodiscard]] const device_dump::Entry* findEntry(NodeId node, size_t outputIndex) const;
  /// Reads output `outputIndex` of `node` in host order and shape, with the dump's dtype. Returns `std::nullopt` if the
  /// elements were not dumped. Throws an `Error` that names the file if it is invalid.
  [[nodiscard]] std::optional<sim::Tensor> readOutputTensor(NodeId node, size_t outputIndex) const;

 private:
  TensorDump(GraphPtr graph, device_dump::Iteration iteration);
  void indexOutputs();

  GraphPtr graph_;
  std::filesystem::path dumpPath_;
  std::shared_ptr<const UnpackedArchive> archive_;  ///< Null if the dump is a directory.
  std::shared_ptr<const device_dump::Iteration> iteration_;
  std::vector<AttachedEntry> attachedEntries_;
  std::map<std::pair<NodeId, size_t>, const device_dump::Entry*> outputEntries_;
};

using TensorDumpPtr = std::shared_ptr<const TensorDump>;

/// Returns true if `path` is a directory or an archive that contains dumped tensors at any depth.
bool isTensorDumpDirectory(const std::filesystem::path& path);

}  // namespace passlens
