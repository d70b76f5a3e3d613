#include "tests/support/passes.h"

#include <absl/strings/str_replace.h>

namespace passlens::test {
namespace {

std::string formatCandidateText(const CandidateResult& candidateResult) {
  return candidateResult.matchIndex ? "matches" : candidateResult.guard + ": " + candidateResult.reason.renderEnglish();
}

}  // namespace

std::string makeHostTypeLine(const std::string& dtype, const std::string& shape) {
  return ": (<null>) -> (<Tensor[" + dtype + "], (" + shape + ")>)";
}

std::string makeDeviceTypeLine(const std::string& inputType, const std::string& outputType) {
  return absl::StrReplaceAll(": (<" + inputType + ">) -> (<" + outputType + ">)", {{"{", "[const vector]{"}});
}

PassRunPtr runPassOnLines(std::string_view passName, const std::vector<std::string>& lines, const OptionMap& options) {
  return runPass(getBuiltInPass(passName), makeGraphFromLines(lines), options);
}

std::vector<std::string> getCandidateResultTexts(const PassRun& run) {
  std::vector<std::string> texts;
  std::ranges::transform(run.rewriteResult.candidates, std::back_inserter(texts), formatCandidateText);
  return texts;
}

std::string getCandidateResultText(std::string_view op, std::string_view passName,
                                   const std::vector<std::string>& lines, const OptionMap& options) {
  const GraphPtr graph = makeGraphFromLines(lines);
  const PassRunPtr run = runPass(getBuiltInPass(passName), graph, options, getCallByOperator(*graph, op));
  return formatCandidateText(
      *std::ranges::find(run->rewriteResult.candidates, getCallByOperator(*graph, op), &CandidateResult::node));
}

std::vector<std::string> getEntryOperators(const Graph& graph) {
  std::vector<std::string> operators;
  for (const NodeId id : graph.getCalls()) {
    if (graph[id].owner == graph.getEntry()) operators.push_back(graph[id].op);
  }
  return operators;
}

std::vector<Remark::Kind> getBugRemarkKinds(const PassRun& run) {
  std::vector<Remark::Kind> kinds;
  for (const AppliedMatch& appliedMatch : run.rewriteResult.appliedMatches) {
    for (const Remark& remark : appliedMatch.remarks) {
      if (remark.kind != Remark::Kind::Info) kinds.push_back(remark.kind);
    }
  }
  return kinds;
}

}  // namespace passlens::test
