#include "passes/framework/pipeline.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace passlens {

bool PipelineStage::hasName(std::string_view name) const {
  return name == label || name == managerName || name == pass->name || name == pass->dumpName;
}

void Pipeline::addStage(const std::string& managerName, const Pass& pass) {
  const auto previousRunCount = std::ranges::count_if(
      stages, [&](const PipelineStage& stage) { return stage.pass == &pass && stage.managerName == managerName; });
  std::string label = std::format("{}/{}", managerName, pass.dumpName);
  if (previousRunCount > 0) label += std::format("/{}", previousRunCount + 1);
  stages.push_back({managerName, &pass, std::move(label)});
}

void Pipeline::removeStages(std::span<const std::string> stageNames) {
  for (const std::string& stageName : stageNames) {
    if (std::ranges::none_of(stages, [&](const PipelineStage& stage) { return stage.hasName(stageName); }))
      throw Error(makeMessage("nothing in the pipeline is named %1; \"passlens passes --pipeline %2\" lists the stages",
                              stageName, name));
  }
  std::erase_if(stages, [&](const PipelineStage& stage) {
    return std::ranges::any_of(stageNames, [&](const std::string& stageName) { return stage.hasName(stageName); });
  });
}

void Pipeline::validateOptions(const OptionMap& optionValues) const {
  validatePassOptions(stages | std::views::transform(&PipelineStage::pass) | std::ranges::to<std::vector>(),
                      optionValues);
}

}  // namespace passlens
