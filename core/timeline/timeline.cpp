#include "core/timeline/timeline.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/io/text_scanning.h"
#include "core/timeline/dump_name.h"
#include "core/timeline/run_generations.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

struct DumpFile {
  GraphFile graph;
  DumpName name;
  std::string directory;
  int generation = 0;

  /// Returns the key of the files that share a dump counter. Graph Engine has a separate counter.
  [[nodiscard]] auto getProcessKey() const {
    return std::pair(makeNaturalSortKey(directory), name.kind == DumpName::Kind::GraphEngine);
  }
};

/// Returns `3` for `kernel_graph_3`, `kernel_graph3` and `kernel_graph_3.57`, or `std::nullopt` if `entryName` is not a
/// kernel graph.
std::optional<std::string> parseKernelGraphId(std::string_view entryName) {
  text_ir::consumePrefix(entryName, "pynative_");
  if (!text_ir::consumePrefix(entryName, "kernel_graph")) return {};
  text_ir::consumePrefix(entryName, "_");
  return std::string(entryName.substr(0, entryName.find('.')));
}

/// Builds a timeline from dumps, which must be added in the order in which they were written.
class TimelineBuilder {
 public:
  explicit TimelineBuilder(Timeline& timeline) : timeline_(&timeline) {}

  void addDump(const DumpFile& dump) {
    const bool isAction = dump.name.kind == DumpName::Kind::Action;
    if (dump.directory != state_.directory || dump.generation != state_.generation)
      state_ = {dump.directory, dump.generation};
    if (isAction && state_.lastActionIndex && dump.name.actionIndex <= *state_.lastActionIndex)
      state_ = {dump.directory, dump.generation, state_.compilationIndex + 1};
    if (isAction) state_.lastActionIndex = dump.name.actionIndex;

    const std::string& entryName = dump.graph.entryName;
    const bool isBackendPass =
        dump.name.kind == DumpName::Kind::BackendPass || dump.name.kind == DumpName::Kind::Boundary;
    if (!dump.name.counter) {
      appendStep(dump, state_.lastUnnumberedStepByEntry[entryName], Section::Kind::Files);
    } else if (dump.name.kind == DumpName::Kind::GraphEngine) {
      appendStep(dump, state_.lastStepByEngineGraph[dump.name.graphId], Section::Kind::GraphEngine, dump.name.graphId);
    } else if (const auto graph = parseKernelGraphId(entryName)) {
      appendStep(dump, state_.lastStepByKernelGraph.try_emplace(*graph, state_.lastProgramStep).first->second,
                 Section::Kind::Backend, *graph);
    } else if (dump.name.kind == DumpName::Kind::SideDump || (isBackendPass && isInnerGraph(entryName))) {
      appendStep(dump, state_.lastSideDumpByEntry[entryName], Section::Kind::SideDumps);
    } else if (isBackendPass) {
      appendStep(dump, state_.lastProgramStep, Section::Kind::FrontEnd);
    } else {
      // The actions after the backend dump the front end's graph again, as it was before any backend pass.
      appendStep(dump, state_.lastFrontEndStep, Section::Kind::FrontEnd);
      state_.lastProgramStep = state_.lastFrontEndStep;
      state_.programEntry = entryName;
    }
  }

 private:
  [[nodiscard]] bool isInnerGraph(const std::string& entryName) const {
    return state_.lastFrontEndStep && entryName != state_.programEntry;
  }

  /// Adds `dump` as the successor of `last`, and sets `last` to the new step.
  void appendStep(const DumpFile& dump, StepId& last, Section::Kind kind, const std::string& kernelGraphId = {}) {
    SectionId& section = state_.sections[{kind, kernelGraphId}];
    if (!section) {
      section = timeline_->sections.add({.kind = kind,
                                         .directory = state_.directory,
                                         .generation = state_.generation,
                                         .compilationIndex = state_.compilationIndex,
                                         .kernelGraphId = kernelGraphId});
    }
    last = timeline_->steps.add({.name = dump.name.name,
                                 .manager = dump.name.manager,
                                 .file = dump.graph.file,
                                 .predecessor = last,
                                 .section = section,
                                 .stamp = dump.graph.stamp});
    timeline_->sections[section].steps.push_back(last);
  }

  /// The state of the current compilation.
  struct State {
    std::string directory;
    int generation = 0;
    int compilationIndex = 0;
    std::optional<uint64_t> lastActionIndex;
    std::string programEntry;
    StepId lastFrontEndStep;
    StepId
        lastProgramStep;  ///< Includes backend passes over the entire program, before it is split into kernel graphs.
    std::map<std::string, StepId> lastStepByKernelGraph;
    std::map<std::string, StepId> lastStepByEngineGraph;
    std::map<std::string, StepId> lastSideDumpByEntry;        ///< Keyed by the entry graph's name.
    std::map<std::string, StepId> lastUnnumberedStepByEntry;  ///< Keyed by the entry graph's name.
    std::map<std::pair<Section::Kind, std::string>, SectionId> sections;
  };

  Timeline* timeline_;
  State state_;
};

void assignRunGenerations(std::vector<DumpFile>& dumps) {
  std::map<std::pair<std::string, bool>, std::vector<DumpFile*>> byProcess;
  for (DumpFile& dump : dumps) {
    if (dump.name.counter) byProcess[dump.getProcessKey()].push_back(&dump);
  }
  for (const auto& [process, numbered] : byProcess) {
    std::vector<NumberedFile> files;
    for (const DumpFile* dump : numbered) files.push_back({*dump->name.counter, dump->graph.stamp.modified});
    for (size_t i = 0; const int generation : computeRunGenerations(files)) numbered[i++]->generation = generation;
  }
}

}  // namespace

Timeline buildTimeline(DirectoryListing listing) {
  std::vector<DumpFile> dumps;
  for (const GraphFile& graph : listing.graphs)
    dumps.push_back({graph, parseDumpName(fs::path(graph.file).filename().string()), getProcessDirectory(graph.file)});
  assignRunGenerations(dumps);
  // The latest generation comes first, so that a step name resolves to a step of the latest run.
  std::multimap<std::tuple<std::pair<std::string, bool>, int, uint64_t, std::string>, const DumpFile*> ordered;
  for (const DumpFile& dump : dumps)
    ordered.emplace(std::tuple(dump.getProcessKey(), dump.generation, dump.name.counter.value_or(UINT64_MAX),
                               makeNaturalSortKey(dump.graph.file)),
                    &dump);

  Timeline timeline{.skipped = std::move(listing.skipped)};
  TimelineBuilder builder(timeline);
  for (const auto& [order, dump] : ordered) builder.addDump(*dump);
  return timeline;
}

Timeline appendWhatIfStep(Timeline timeline, Step step) {
  const StepId parent = step.predecessor;
  SectionId section = timeline.steps[parent].section;
  if (timeline.sections[section].kind != Section::Kind::WhatIf || timeline.sections[section].steps.back() != parent) {
    section = timeline.sections.add({.kind = Section::Kind::WhatIf});
  }
  // The file name must not depend on the recorded steps, because a reload may add more.
  const auto sameNameCount = std::ranges::count_if(timeline.steps, [&](const Step& other) {
    return timeline.sections[other.section].kind == Section::Kind::WhatIf && other.name == step.name;
  });
  step.file = "what-if/" + step.name + "_" + std::to_string(sameNameCount + 1);
  step.section = section;
  timeline.sections[section].steps.push_back(timeline.steps.add(std::move(step)));
  return timeline;
}

Timeline makeLinearTimeline(const std::vector<fs::path>& files) {
  Timeline timeline;
  const SectionId section = timeline.sections.add({});
  StepId last;
  for (const fs::path& file : files) {
    DumpName dump = parseDumpName(file.filename().string());
    last = timeline.steps.add({.name = std::move(dump.name),
                               .manager = std::move(dump.manager),
                               .file = file.string(),
                               .predecessor = last,
                               .section = section,
                               .stamp = getFileStamp(file)});
    timeline.sections[section].steps.push_back(last);
  }
  return timeline;
}

}  // namespace passlens
