// A named sequence of passes.
#pragma once

#include <string>
#include <vector>

#include "passes/framework/pass.h"

namespace passlens {

struct PipelineStage {
  std::string managerName;     ///< The name of MindSpore's pass manager in dump file names. May be empty.
  const Pass* pass = nullptr;  ///< Owned by a `PassRegistry`.
  /// For example `cast_pm/cse`, or `cast_pm/getitem_tuple/2` for the second run of a pass in the same manager.
  std::string label;

  /// Returns true if `name` is the label, the name of the manager, or either name of the pass.
  [[nodiscard]] bool hasName(std::string_view name) const;
};

struct Pipeline {
  std::string name;  ///< Empty for a sequence of passes that the user listed.
  std::vector<PipelineStage> stages;

  /// Appends a stage that runs `pass` in the pass manager `managerName`, and derives its label from both.
  void addStage(const std::string& managerName, const Pass& pass);
  /// Removes each stage that has one of `stageNames`, as `PipelineStage::hasName` defines. Throws an `Error`, and
  /// removes nothing, if a name matches no stage.
  void removeStages(std::span<const std::string> stageNames);
  /// Throws an `Error` if `optionValues` contains an invalid value, or a key that the pass of no stage declares.
  void validateOptions(const OptionMap& optionValues) const;
};

}  // namespace passlens
