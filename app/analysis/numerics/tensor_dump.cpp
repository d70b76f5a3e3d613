#include "app/analysis/numerics/tensor_dump.h"

#include <cmath>
#include <set>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/match.h>

#include "core/io/archive.h"
#include "core/io/literals.h"
#include "core/ir/device_format.h"
#include "core/ops/ports.h"
#include "sim/device/device.h"
#include "sim/device/device_layout.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;
using device_dump::sanitizeNodeName;

/// Indexes kernels and parameters by full name, and by the last name component where that is unique.
absl::flat_hash_map<std::string, NodeId> indexNodesByDumpedName(const Graph& graph) {
  absl::flat_hash_map<std::string, NodeId> nodes;
  for (const bool isFullName : {false, true}) {
    for (const NodeId id : graph.getNodes().getIds()) {
      if (graph[id].name.empty() || !(isKernel(graph[id]) || graph[id].isParameter())) continue;
      const auto [existing, isNew] =
          nodes.try_emplace(sanitizeNodeName(isFullName ? graph[id].name : std::string(graph[id].getShortName())), id);
      if (!isNew) existing->second = isFullName ? id : NodeId();
    }
  }
  return nodes;
}

/// Returns true if the statistics of an output show an overflow. Ascend 910 saturates, so there an overflow appears
/// only as the float16 maximum.
bool hasOverflowInStatistics(const device_dump::Entry& entry) {
  if (!entry.statistics || !entry.port.isOutput) return false;
  const bool isFloat16 =
      absl::EndsWithIgnoreCase(entry.dtype, "float16") && !absl::StartsWithIgnoreCase(entry.dtype, "b");
  const double limit = isFloat16 ? sim::kFloat16Semantics.maxValue : HUGE_VAL;
  const auto reachesLimit = [limit](std::optional<double> statistic) {
    return statistic && !(std::abs(*statistic) < limit);
  };
  return entry.statistics->nonFiniteCount > 0 || reachesLimit(entry.statistics->max) ||
         reachesLimit(entry.statistics->min);
}

/// Converts `dumped` to the host order and shape of `port`. The file may store the device shape, the host shape or
/// none, so the shapes from the graph are also tried.
sim::Tensor convertDumpToHostOrder(sim::Tensor dumped, const device_dump::Entry& entry, PortTypes port) {
  if (port.host == nullptr || !port.host->shape || !computeElementCount(*port.host->shape)) return dumped;
  const Shape& hostShape = *port.host->shape;
  const bool isInHostOrder = entry.format.empty() || entry.format.isHostOrder() ||
                             (!entry.format.isBlocked() && dumped.getShape() == hostShape);
  if (isInHostOrder && dumped.getElementCount() == computeElementCount(hostShape)) return dumped.reshape(hostShape);
  const FormatParameters defaultParameters{.blockSize = sim::getBlockSize(dumped.getDtype())};
  for (const Shape& shape : {dumped.getShape(), port.device != nullptr ? port.device->shape : Shape(),
                             computeDeviceShape(entry.format, hostShape, defaultParameters).value_or(Shape())}) {
    if (isInHostOrder || computeElementCount(shape) != dumped.getElementCount()) continue;
    if (const auto layout = sim::DeviceLayout::fromDeviceType({DType(), entry.format, shape}, hostShape))
      return layout->unpackToHost(dumped);
  }
  throw Error(entry.file.string(),
              makeMessage("shape mismatch: expected a shape compatible with the node's type %3, got (%1) in format %2",
                          formatShape(dumped.getShape()), entry.format.getName(), formatType(*port.host)));
}

std::string makeDisplayPath(const fs::path& path, const fs::path& dumpPath, const UnpackedArchive* archive) {
  return (archive != nullptr ? (dumpPath / path.lexically_relative(archive->getDirectory())).lexically_normal() : path)
      .string();
}

}  // namespace

TensorDump::TensorDump(GraphPtr graph, device_dump::Iteration iteration)
    : graph_(std::move(graph)), iteration_(std::make_shared<const device_dump::Iteration>(std::move(iteration))) {
  const auto nodes = indexNodesByDumpedName(*graph_);
  for (const device_dump::Entry& entry : iteration_->entries) {
    const auto named = nodes.find(entry.launch.name);
    if (named == nodes.end() || !named->second) continue;
    const bool isReported =
        std::ranges::count(iteration_->overflows,
                           device_dump::OverflowRecord{entry.launch.streamId, entry.launch.taskId}) > 0;
    attachedEntries_.push_back({named->second, &entry, isReported || hasOverflowInStatistics(entry)});
  }
  indexOutputs();
}

TensorDump::TensorDump(GraphPtr graph, const fs::path& dumpPath, const std::stop_token& stop,
                       const fs::path& scratchDirectory)
    : graph_(std::move(graph)) {
  const auto archive = isArchive(dumpPath)
                           ? std::make_shared<const UnpackedArchive>(dumpPath, scratchDirectory, nullptr, stop)
                           : nullptr;
  const std::string& entryName = (*graph_)[graph_->getEntry()].name;
  const auto computeScore = [&](const TensorDump& tensorDump) {
    // The parent of an iteration's directory is named after the kernel graph id.
    const std::string id = tensorDump.getIteration().directory.parent_path().filename().string();
    std::set<NodeId> attachedNodes;
    for (const AttachedEntry& attachedEntry : tensorDump.getAttachedEntries()) attachedNodes.insert(attachedEntry.node);
    const bool isSameKernelGraph = entryName.ends_with("graph" + id) || entryName.ends_with("graph_" + id);
    return std::tuple(!attachedNodes.empty(), isSameKernelGraph, attachedNodes.size(),
                      tensorDump.findFirstOverflow() != nullptr);
  };
  std::optional<Diagnostic> diagnostic;
  std::vector<Diagnostic> archiveDiagnostics = archive ? archive->getRejectedEntries() : std::vector<Diagnostic>();
  for (Diagnostic& rejection : archiveDiagnostics)
    rejection.file = (dumpPath / fs::path(rejection.file).relative_path()).string();
  for (const fs::path& directory : device_dump::findIterations(archive ? archive->getDirectory() : dumpPath, stop)) {
    device_dump::Iteration iteration = device_dump::readIteration(directory, stop);
    for (Diagnostic& fileDiagnostic : iteration.diagnostics)
      fileDiagnostic.file = makeDisplayPath(fileDiagnostic.file, dumpPath, archive.get());
    iteration.diagnostics.insert_range(iteration.diagnostics.begin(), archiveDiagnostics);
    TensorDump candidate(graph_, std::move(iteration));
    if (!candidate.getIteration().diagnostics.empty()) diagnostic = candidate.getIteration().diagnostics.front();
    if (!iteration_ || computeScore(candidate) > computeScore(*this)) *this = std::move(candidate);
  }
  dumpPath_ = dumpPath;  // NOLINT(cppcoreguidelines-prefer-member-initializer): the loop overwrites `*this`
  archive_ = archive;
  if (!iteration_ && !archiveDiagnostics.empty()) throw Error(archiveDiagnostics.front());
  if (!iteration_) throw Error(dumpPath.string(), makeMessage("no tensor dump found"));
  if (attachedEntries_.empty())
    throw Error(diagnostic.value_or(
        Diagnostic{dumpPath.string(), 0,
                   makeMessage("the tensor dump matches no node of the graph; use the final graph of the same run")}));
}

std::string TensorDump::getDisplayPath(const fs::path& path) const {
  return makeDisplayPath(path, dumpPath_, archive_.get());
}

void TensorDump::indexOutputs() {
  const auto registerEntry = [this](NodeId node, size_t outputIndex, const device_dump::Entry* entry) {
    const device_dump::Entry*& existing = outputEntries_.try_emplace({node, outputIndex}, entry).first->second;
    if (existing->file.empty() && !entry->file.empty()) existing = entry;
  };
  for (const auto& [node, entry, overflows] : attachedEntries_) {
    if (entry->port.isOutput && !getGraph()[node].isParameter()) registerEntry(node, entry->port.index, entry);
  }
  for (const auto& [node, entry, overflows] : attachedEntries_) {
    const std::span<const Operand> inputs = getGraph()[node].getInputs();
    if (entry->port.isOutput || entry->port.index >= inputs.size() || !inputs[entry->port.index].node) continue;
    const OutputRef producer = findProducer(getGraph(), inputs[entry->port.index].node);
    registerEntry(producer.node, producer.getOutputIndex(), entry);
  }
  // Weights are dumped after the training step has updated them, so a kernel's dumped input takes precedence.
  for (const auto& [node, entry, overflows] : attachedEntries_) {
    if (getGraph()[node].isParameter()) registerEntry(node, 0, entry);
  }
}

const TensorDump::AttachedEntry* TensorDump::findFirstOverflow() const {
  const auto found = std::ranges::find_if(attachedEntries_, &AttachedEntry::hasOverflow);
  return found == attachedEntries_.end() ? nullptr : &*found;
}

const device_dump::Entry* TensorDump::findEntry(NodeId node, size_t outputIndex) const {
  const auto found = outputEntries_.find({node, outputIndex});
  return found == outputEntries_.end() ? nullptr : found->second;
}

std::optional<sim::Tensor> TensorDump::readOutputTensor(NodeId node, size_t outputIndex) const {
  const device_dump::Entry* entry = findEntry(node, outputIndex);
  if (entry == nullptr || entry->file.empty()) return {};
  const std::vector<PortTypes> ports = getOutputPortTypes(getGraph(), node);
  const StoredTensor stored = device_dump::readEntryTensor(*entry);
  sim::Tensor dumped = runWithFileContext(entry->file.string(), [&] { return sim::decodeStoredTensor(stored); });
  return sim::roundToDtype(
      convertDumpToHostOrder(std::move(dumped), *entry, outputIndex < ports.size() ? ports[outputIndex] : PortTypes()),
      stored.dtype);
}

bool isTensorDumpDirectory(const fs::path& path) {
  if (isArchive(path)) return containsEntry(path, device_dump::isDumpFile);
  return fs::is_directory(path) && !device_dump::findIterations(path).empty();
}

}  // namespace passlens
