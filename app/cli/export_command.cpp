// Implements `passlens export`.
#include "app/analysis/focus_target.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/export/export.h"
#include "app/platform/headless.h"
#include "app/text/formatting.h"

namespace passlens::cli {
namespace {

struct ExportCommand {
  std::vector<std::string> graphs;
  std::string output;
  bool diff = false;
  std::string view;
  std::optional<size_t> rewriteNumber;
  bool sideBySide = false;
  std::optional<std::string> centerNode;
  std::optional<int> hopCount;
  bool showsAllNodes = false;
  bool unfold = false;
  std::vector<std::string> expandedNodes;
  std::string phase;
  std::string layout = "layered";
  std::optional<double> scale;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("GRAPH", graphs, translateHelp("One graph, or two for a diff"))->required()->expected(1, 2);
    app.add_option("-o,--output", output, translateHelp("The file to write: .svg, .png, .pdf, .dot, .json or .ir"))
        ->required();
    app.add_flag("--diff", diff, translateHelp("Compare RUN@STEP with its predecessor"));
    CLI::Option* viewOption =
        app.add_option("--view", view,
                       translateHelp("All changes with their context (the default for a diff), or the entire graph"))
            ->check(CLI::IsMember({"changes", "whole"}));
    CLI::Option* aroundOption =
        app.add_option("--around", centerNode, translateHelp("Draw only the neighborhood of a node: ") + getNodeHelp());
    app.add_option("--rewrite", rewriteNumber, translateHelp("Draw only the Nth rewrite (1-based, in pattern order)"))
        ->check(CLI::PositiveNumber)
        ->excludes(viewOption, aroundOption);
    app.add_option("--hops", hopCount, translateHelp("Context radius in edges (default 1; 2 with --around)"))
        ->check(CLI::NonNegativeNumber);
    app.add_flag("--side-by-side", sideBySide, translateHelp("Draw before and after side by side instead of merged"));
    app.add_flag("--every-node", showsAllNodes,
                 translateHelp("Also draw Load, Depend, UpdateState, tuples and weights as nodes"));
    app.add_flag("--unfold", unfold,
                 translateHelp("Do not collapse the scopes of a large graph, and draw long edges in full"));
    app.add_option("--open", expandedNodes, translateHelp("Expand the groups that contain a node: ") + getNodeHelp())
        ->allow_extra_args(false);
    app.add_option("--only", phase, translateHelp("Draw only this phase of the entire graph"))
        ->check(CLI::IsMember({"forward", "backward", "optimizer"}));
    app.add_option("--layout", layout, translateHelp("The layout engine"))
        ->check(CLI::IsMember({"layered", "dot"}))
        ->capture_default_str();
    app.add_option("--scale", scale, translateHelp("PNG scale factor (default 2; 1 above 100 megapixels)"))
        ->check(CLI::Range(0.01, 64.0));
  }

  [[nodiscard]] ExitCode execute() const;
};

struct ExportView {
  DiagramOptions options;
  QStringList captions;
};

ExportView makeRewriteExportView(const Comparison& comparison, size_t rewriteNumber) {
  const std::optional<RewriteCursor> cursor = findRewriteByIndex(comparison, rewriteNumber - 1);
  if (!cursor)
    throw Error(makeMessage("invalid value for --rewrite: expected at most %2, the rewrite count of the step, got %1",
                            rewriteNumber, countRewrites(comparison)));
  return {makeDiagramOptions(comparison, *cursor),
          {formatPatternOccurrence(comparison.patterns[cursor->patternIndex], cursor->rewriteIndex)}};
}

GroupingOptions makeGroupingOptions(const ExportCommand& command, const Diff& diff) {
  const bool collapsesGroups = !command.unfold && !command.output.ends_with(".ir");
  GroupingOptions grouping{.phase = findPhaseByName(command.phase), .stubsLongEdges = collapsesGroups};
  if (collapsesGroups) grouping.groupExpansions.emplace();
  for (const std::string& node : command.expandedNodes) {
    if (const EntryId entry = getEntryByName(diff, node); entry && diff.getNode(entry).kind != Node::Kind::GraphValue)
      grouping.focus.push_back(entry);
  }
  return grouping;
}

ExportView makeExportView(const ExportCommand& command, const Comparison& comparison) {
  if (command.rewriteNumber) return makeRewriteExportView(comparison, *command.rewriteNumber);
  if (!command.centerNode)
    return {.options = command.view == "whole" || !command.phase.empty() ? makeEntireGraphOptions(comparison)
                                                                         : makeChangesOptions(comparison)};
  const EntryId center = getEntryByName(comparison.diff, *command.centerNode);
  if (!center || comparison.diff.getNode(center).kind == Node::Kind::GraphValue) {
    throw Error(makeMessage("%1 is drawn inline in its users; specify one of the users", *command.centerNode));
  }
  ExportView exportView{
      makeFocusOptions({center}),
      {formatMessage(makeMessage("Neighborhood of %1", comparison.diff.getNode(center).getShortName()))}};
  exportView.options.hopCount = 2;
  exportView.options.maxNeighborCount = SIZE_MAX;
  return exportView;
}

ExitCode ExportCommand::execute() const {
  getExportFormatForPath(output);  // Reports an unsupported extension before loading the graphs.
  const ComparedStep step = diff || graphs.size() > 1 ? openDiff(graphs) : openSingleGraph(graphs.front());
  ExportView exportView = makeExportView(*this, *step.comparison);
  exportView.options.hopCount = hopCount.value_or(exportView.options.hopCount);
  exportView.options.showsEveryNode = showsAllNodes;
  if (exportView.options.showsEntireGraph)
    applyGrouping(exportView.options, step.getDiff(), makeGroupingOptions(*this, step.getDiff()));
  exportView.options.omitsRemoved &= !sideBySide;

  const auto application = createHeadlessApplication();
  const LayoutEngine engine = layout == "dot" ? LayoutEngine::Dot : LayoutEngine::Layered;
  const Figure figure(step, makeScene(*step.comparison, exportView.options, engine),
                      sideBySide && !step.isSingleGraph(), exportView.captions);
  {
    ProgressLine progress(makeMessage("Writing"));
    OutputFiles files({.runs = {step.stepRefs.before.run, step.stepRefs.after.run}});
    exportFigure(figure, output, files, {.scale = scale, .progress = std::ref(progress)});
    files.commit();
  }
  if (json) {
    printString(
        serializeJson(
            {{"file", output}, {"nodes", figure.getScene().nodes.size()}, {"edges", figure.getScene().edges.size()}}) +
        "\n");
  } else {
    printLine(formatMessage(makeMessage("Wrote %1 (%2 nodes)", output, figure.getScene().nodes.size())));
  }
  return ExitCode::Success;
}

}  // namespace

CommandFunction declareExportCommand(CLI::App& app) { return declareCommand<ExportCommand>(app); }

}  // namespace passlens::cli
