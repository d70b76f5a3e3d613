// Implements `passlens explain`.
#include "app/analysis/passes/near_misses.h"
#include "app/analysis/passes/replay.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/text/formatting.h"
#include "core/query/search.h"
#include "passes/built_in_passes.h"

namespace passlens::cli {
namespace {

struct ExplainCommand {
  std::string graph;
  std::string pass;
  std::vector<std::string> settings;
  std::optional<std::string> node;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("GRAPH", graph, getGraphHelp())->required();
    app.add_option("--pass", pass, translateHelp("The pass, by class name or by the name in dump files"))->required();
    app.add_option("--node", node, translateHelp("Check only this node, regardless of its operator: ") + getNodeHelp());
    declareSetOption(app, settings);
  }

  [[nodiscard]] ExitCode execute() const;
};

ExitCode ExplainCommand::execute() const {
  const std::array selectedPasses{&getBuiltInPassRegistry().getPass(pass)};
  const OptionMap passOptions = parseKeyValuePairs(settings);
  validatePassOptions(selectedPasses, passOptions);
  const ComparedStep input = openSingleGraph(graph);
  const NodeId requestedNode = node ? getNodeByName(input.getDiff().getGraph(Side::After), *node) : NodeId();
  const PassRunPtr run = runPassOnStep(input.stepRefs.after, *selectedPasses.front(), passOptions, requestedNode);
  std::vector<CandidateResult> candidates = run->rewriteResult.candidates;
  std::erase_if(candidates, [requestedNode](const CandidateResult& candidate) {
    return requestedNode && candidate.node != requestedNode;
  });

  const Graph& inputGraph = *run->getInputGraph();
  if (json) {
    JsonPrinter printer;
    printer.addList("candidates", candidates, [&](const CandidateResult& candidate) {
      return Json{
          {"node", makeNodeJson(inputGraph[candidate.node])},
          {"matched", candidate.matchIndex.has_value()},
          {"guard", candidate.guard.empty() ? Json() : Json(candidate.guard)},
          {"reason", candidate.matchIndex ? Json() : Json(candidate.reason.renderEnglish())},
          {"notes", candidate.matchIndex ? makeRemarksJson(run->rewriteResult.appliedMatches[*candidate.matchIndex])
                                         : Json::array()}};
    });
    printer.finish();
    return ExitCode::Success;
  }
  std::vector<QStringList> rows;
  rows.reserve(candidates.size());
  for (const CandidateResult* candidate : rankCandidates(candidates)) {
    rows.push_back({sanitizeText(getDisplayName(inputGraph[candidate->node])), formatCandidateResult(*candidate)});
    if (!candidate->matchIndex) continue;
    for (const Remark& remark : run->rewriteResult.appliedMatches[*candidate->matchIndex].remarks)
      rows.push_back({"", formatRemark(remark)});
  }
  printTable(rows);
  if (rows.empty()) printLine(formatMessage(explainNoCandidates(*run)));
  return ExitCode::Success;
}

}  // namespace

CommandFunction declareExplainCommand(CLI::App& app) { return declareCommand<ExplainCommand>(app); }

}  // namespace passlens::cli
