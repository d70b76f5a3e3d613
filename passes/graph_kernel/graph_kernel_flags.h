// The flags that decide which graph-kernel passes run, and on which operators.
#pragma once

#include "core/rewrite/constraints.h"
#include "passes/framework/pass_options.h"

namespace passlens {

std::vector<PassOptionSpec> makeGraphKernelOptionSpecs();

class GraphKernelFlags {
 public:
  /// Applies the string option `graph_kernel_flags`, whose flags override the options with the same names. Other flags
  /// in the string are ignored. Throws an `Error` for a malformed flag or an invalid value.
  explicit GraphKernelFlags(PassOptions options);

  [[nodiscard]] bool isDvmGenerator() const;

  /// Requires that the flags enable a level-2 pass that runs on GPU, or on any device with DVM. `passNames` are the
  /// names that identify the pass in `enable_pass` and `disable_pass`.
  [[nodiscard]] Constraint requirePassEnabled(const std::vector<std::string>& passNames) const;
  /// Requires that `enable_expand_ops_only` is empty or contains all of `operators`.
  [[nodiscard]] Constraint requireExpansionAllowed(const std::vector<std::string>& operators) const;
  /// Requires that `disable_expand_ops` contains none of `operators`. A non-empty `enable_expand_ops_only` overrides
  /// that list.
  [[nodiscard]] Constraint requireExpansionNotDisabled(const std::vector<std::string>& operators) const;

 private:
  PassOptions options_;
};

}  // namespace passlens
