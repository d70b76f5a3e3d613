// Runs the stages of a pipeline on a graph.
#pragma once

#include <stop_token>

#include "passes/framework/pipeline.h"

namespace passlens {

class PassManager {
 public:
  /// Each pass of `pipeline` reads the `optionValues` that it declares, and ignores the others.
  explicit PassManager(Pipeline pipeline, OptionMap optionValues = {})
      : pipeline_(std::move(pipeline)), optionValues_(std::move(optionValues)) {}

  /// Runs the first stage on `graph` and each later stage on the output of the previous one, and returns one pass run
  /// per stage. Checks `stop` before each stage. Throws an `Error` for an invalid option value.
  [[nodiscard]] std::vector<PassRunPtr> runPipeline(GraphPtr graph, const std::stop_token& stop = {}) const;

 private:
  Pipeline pipeline_;
  OptionMap optionValues_;
};

}  // namespace passlens
