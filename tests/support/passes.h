// Builds typed graphs, runs passes on them and inspects the results, for tests.
#pragma once

#include "passes/built_in_passes.h"
#include "tests/support/graphs.h"

namespace passlens::test {

/// Returns the host type line of a node that produces a tensor, such as `makeHostTypeLine("Float16", "1, 32, 3, 3")`.
std::string makeHostTypeLine(const std::string& dtype, const std::string& shape);
/// Returns the device type line of a node with one input and one output. Each type has the form `Float16xHWCN{3, 3, 32,
/// 1}`.
std::string makeDeviceTypeLine(const std::string& inputType, const std::string& outputType);

/// Returns the built-in pass whose class name or dump name is `name`. Throws an `Error` if there is none.
inline const Pass& getBuiltInPass(std::string_view name) { return getBuiltInPassRegistry().getPass(name); }

PassRunPtr runPassOnLines(std::string_view passName, const std::vector<std::string>& lines,
                          const OptionMap& options = {});
/// Returns, for each candidate of `run`, `matches` or the failed guard and its reason.
std::vector<std::string> getCandidateResultTexts(const PassRun& run);
/// Runs the pass `passName` on `lines` and returns the result text for the first call of the operator `op`.
std::string getCandidateResultText(std::string_view op, std::string_view passName,
                                   const std::vector<std::string>& lines, const OptionMap& options = {});
/// Returns the operators of the entry graph of `graph`, in order.
std::vector<std::string> getEntryOperators(const Graph& graph);
/// Returns the kinds of the remarks of all applied matches in `run`, excluding informational ones.
std::vector<Remark::Kind> getBugRemarkKinds(const PassRun& run);

}  // namespace passlens::test
