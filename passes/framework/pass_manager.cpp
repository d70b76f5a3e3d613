#include "passes/framework/pass_manager.h"

#include "core/support/diagnostic.h"

namespace passlens {

std::vector<PassRunPtr> PassManager::runPipeline(GraphPtr graph, const std::stop_token& stop) const {
  std::vector<PassRunPtr> runs;
  runs.reserve(pipeline_.stages.size());
  for (const PipelineStage& stage : pipeline_.stages) {
    throwIfCanceled(stop);
    runs.push_back(runPass(*stage.pass, graph, optionValues_));
    graph = runs.back()->getOutputGraph();
  }
  return runs;
}

}  // namespace passlens
