#include "app/analysis/provenance/source_search.h"

#include <algorithm>

#include "core/diff/matcher/matcher.h"
#include "core/ops/operators.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

bool hasUserFrame(const std::shared_ptr<const CallStacks>& source) {
  return source && !findUserFrame(*source)->isLibrary();
}

/// Returns a node in `scope` with the same `innermost` frame and a stack that reaches user code, or an invalid id.
/// Early releases print only the innermost frame before the final dump, and none for a FusionOp, but the Cast of a
/// convolution's weight still has the complete stack.
NodeId findSourceSibling(const Graph& graph, std::string_view scope, const SourceLine& innermost) {
  const auto sibling = std::ranges::find_if(graph.getCalls(), [&](NodeId id) {
    if (!hasUserFrame(graph[id].source) || graph[id].getScope() != scope) return false;
    const SourceLine& line = *graph[id].source->front().frames.front();
    return line.line == innermost.line && line.file == innermost.file;
  });
  return sibling == graph.getCalls().end() ? NodeId() : *sibling;
}

}  // namespace

SourceSearch::SourceSearch(StepRef stepRef, NodeId node) : stepRef_(std::move(stepRef)), step_(stepRef_.step) {
  addCandidate(stepRef_.step, node);
  // The final dump of a kernel graph has the most complete call stacks.
  const Section& section = stepRef_.run.getTimeline().sections[stepRef_.getStepInfo().section];
  const bool needsFinalDump = section.kind == Section::Kind::Backend && !hasUserFrame(source_);
  if (const GraphPtr finalGraph = needsFinalDump ? stepRef_.run.tryLoadGraph(section.steps.back()) : nullptr) {
    finalStep_ = section.steps.back();
    if (const NodeId mappedNode =
            matchNodes(*stepRef_.run.loadGraph(stepRef_.step), *finalGraph).getMappedNode(Side::Before, node))
      addCandidate(finalStep_, mappedNode);
  }
}

void SourceSearch::addCandidate(StepId step, NodeId node) {
  if (hasUserFrame(source_)) return;
  const GraphPtr graph = stepRef_.run.loadGraph(step);
  const Node& candidate = (*graph)[node];
  if (!candidate.getScope().empty()) scope_ = candidate.getScope();
  if (!candidate.source || (source_ && !hasUserFrame(candidate.source))) return;
  source_ = candidate.source;
  step_ = step;
}

std::pair<std::shared_ptr<const CallStacks>, StepId> SourceSearch::takeBestSource() && {
  if (finalStep_ && source_ && !hasUserFrame(source_)) {
    if (const NodeId sibling = findSourceSibling(*stepRef_.run.loadGraph(finalStep_), scope_, *findUserFrame(*source_)))
      addCandidate(finalStep_, sibling);
  }
  return {std::move(source_), step_};
}

PathMapping PathMapping::fromPaths(const std::string& dumpedPath, const std::string& localPath) {
  fs::path from(dumpedPath);
  fs::path to(localPath);
  while (from.has_relative_path() && to.has_relative_path() && from.filename() == to.filename()) {
    from = from.parent_path();
    to = to.parent_path();
  }
  return {from.generic_string(), to.generic_string()};
}

std::optional<fs::path> findSourceFile(const std::string& file, std::span<const PathMapping> mappings) {
  std::error_code errorCode;
  for (const auto& [from, to] : mappings) {
    if (!file.starts_with(from)) continue;
    const fs::path relativePath = fs::path(file.substr(from.size())).relative_path();
    if (fs::path mapped = relativePath.empty() ? fs::path(to) : to / relativePath;
        fs::is_regular_file(mapped, errorCode))
      return mapped;
  }
  // A dump can contain any path, so an unmapped path is accepted only for a Python file.
  return file.ends_with(".py") && fs::is_regular_file(file, errorCode) ? std::optional<fs::path>(file) : std::nullopt;
}

}  // namespace passlens
