#include "app/gui/sessions/run_session.h"

#include <atomic>

#include <QElapsedTimer>

#include "app/analysis/step_specifier.h"
#include "app/gui/sessions/job_registry.h"
#include "app/platform/autosave.h"
#include "app/platform/directories.h"
#include "core/io/file.h"

namespace passlens {
namespace {

// Network file systems send no change notifications, so the directory is polled: every second, or less often if polling
// is slow.
constexpr int kMinPollIntervalMs = 1000;
constexpr int kPollBackoffFactor = 50;

struct PollResult {
  qint64 elapsedMs = 0;
  std::optional<BranchedRun> refreshedRun;  ///< Unset if no file has changed.
};

struct OpenResult {
  Project project;
  BranchedRun run;
  StepId step;
};

}  // namespace

RunSession::RunSession(JobRegistry& jobs)
    : openJob_(jobs, JobPriority::Command),
      summarizeJob_(jobs, JobPriority::Indexing),
      passJob_(jobs, JobPriority::Command),
      pollJob_(jobs) {
  // Report a persistent failure once, so that it does not replace other errors on every poll.
  pollJob_.setErrorHandler([this, &jobs](const Diagnostic& diagnostic) {
    if (!std::exchange(hasPollFailed_, true)) jobs.reportError(diagnostic);
  });
  pollTimer_.start(kMinPollIntervalMs);
  connect(&pollTimer_, &QTimer::timeout, this, &RunSession::pollForChanges);
}

void RunSession::openRun(const std::vector<std::string>& specifiers) {
  const StepSpecifier specifier = parseStepSpecifier(specifiers.front());
  if (specifiers.size() > 1) {
    openProject({.paths = {specifiers.begin(), specifiers.end()}, .position = {specifiers[1]}});
  } else if (specifier.path.extension() == kProjectExtension) {
    const auto readProjectFile = [file = std::filesystem::absolute(specifier.path)] {
      return runWithFileContext(file.string(),
                                [&] { return parseProject(FileBuffer().readFile(file), file.parent_path()); });
    };
    startOpenJob(readProjectFile, specifier.step, specifier.path);
  } else {
    startOpenJob([path = specifier.path] { return loadAutosavedProject(path); }, specifier.step, {});
  }
}

void RunSession::openProject(const Project& project) {
  startOpenJob([project] { return project; }, {}, project.paths == getPaths() ? projectFile_ : "");
}

void RunSession::startOpenJob(std::function<Project()> loadProject, std::string stepName,
                              std::filesystem::path projectFile) {
  const auto loadRun = [loadProject = std::move(loadProject),
                        stepName = std::move(stepName)](const Job::Context& context) {
    Project project = loadProject();
    BranchedRun branchedRun{Run::open(
        project.paths,
        {getCacheDirectory(), [&](double progress) { context.reportProgress(progress); }, context.getStopToken()})};
    branchedRun.restoreWhatIfs(project.whatIfs, context.getStopToken());
    if (!stepName.empty()) project.position = {branchedRun.run[getStepsByName(branchedRun.run, stepName).front()].file};
    StepId initialStep = branchedRun.run.findStepByFile(project.position.step);
    if (!initialStep) initialStep = selectInitialStepBySize(branchedRun.run.getTimeline());
    return OpenResult{std::move(project), std::move(branchedRun), initialStep};
  };
  openJob_.start(makeMessage("Opening"), loadRun, [this, projectFile = std::move(projectFile)](OpenResult result) {
    passJob_.cancel();
    Q_EMIT aboutToOpen();
    openedProject_ = std::move(result.project);
    projectFile_ = projectFile;
    setBranchedRun(std::move(result.run), false);
    hasSuggestedStep_ = static_cast<bool>(result.step);
    Q_EMIT opened();
    if (hasSuggestedStep_) Q_EMIT stepSuggested(result.step);
    startSummarizeJob(result.step);
  });
}

/// Replaces the current run. If `keepsSummaries` is true, the previous summaries are used until the steps are
/// summarized again.
void RunSession::setBranchedRun(BranchedRun run, bool keepsSummaries) {
  pollJob_.cancel();
  hasPollFailed_ = false;
  std::map<std::string_view, StepSummary> previousSummaries;
  for (const StepId step : summaries_.getIds()) {
    if (keepsSummaries && summaries_[step]) previousSummaries[branchedRun_->run[step].file] = *summaries_[step];
  }
  summaries_ = {};
  for (const Step& step : run.run.getTimeline().steps)
    summaries_.add(previousSummaries.contains(step.file) ? std::optional(previousSummaries[step.file]) : std::nullopt);
  for (const auto& [step, summary] : run.summaries) summaries_[step] = summary;
  branchedRun_ = std::move(run);
}

void RunSession::runPass(StepId parent, const Pass& pass, const OptionMap& options) {
  appendWhatIf(makeMessage("Running the pass"), {(*getRun())[parent].file, std::string(pass.name), {options}});
}

void RunSession::runLowering(StepId currentStep, const PipelineOptions& pipelineOptions) {
  const StepId origin = findStepToLower(*getRun(), currentStep);
  appendWhatIf(makeMessage("Lowering"), {(*getRun())[origin ? origin : currentStep].file, {}, pipelineOptions});
}

void RunSession::appendWhatIf(Message description, WhatIfRequest whatIf) {
  pollJob_.cancel();
  const auto applyWhatIf = [branchedRun = *branchedRun_, whatIf = std::move(whatIf)](const Job::Context& context) {
    BranchedRun extendedRun = branchedRun;
    extendedRun.addWhatIf(whatIf, context.getStopToken());
    return extendedRun;
  };
  passJob_.start(std::move(description), applyWhatIf, [this](BranchedRun extendedRun) {
    Q_EMIT aboutToChange();
    setBranchedRun(std::move(extendedRun), true);
    Q_EMIT stepAdded(StepId(summaries_.size() - 1));
  });
}

void RunSession::pollForChanges() {
  if (!branchedRun_ ||
      std::ranges::any_of(std::array{&openJob_, &summarizeJob_, &passJob_, &pollJob_}, &Job::isRunning))
    return;
  const auto refreshRun = [run = *getRun(), whatIfs = branchedRun_->getAllWhatIfs()](const Job::Context& context) {
    QElapsedTimer timer;
    timer.start();
    const std::optional<Run> refreshedRun = run.reloadIfChanged(context.getStopToken());
    PollResult result{.elapsedMs = timer.elapsed()};
    if (refreshedRun)
      result.refreshedRun.emplace(BranchedRun{*refreshedRun}).restoreWhatIfs(whatIfs, context.getStopToken());
    return result;
  };
  pollJob_.start({}, refreshRun, [this](PollResult result) {
    pollTimer_.start(std::max(kMinPollIntervalMs, static_cast<int>(result.elapsedMs) * kPollBackoffFactor));
    if (!result.refreshedRun) return;
    Q_EMIT aboutToChange();
    setBranchedRun(std::move(*result.refreshedRun), true);
    Q_EMIT refreshed();
    startSummarizeJob({});
  });
}

const PipelineStage* RunSession::findStage(StepId step) const {
  return branchedRun_ && branchedRun_->stages.contains(step) ? &branchedRun_->stages.at(step) : nullptr;
}

void RunSession::startSummarizeJob(StepId currentStep) {
  const auto summarizeRun = [this, run = *getRun(), currentStep](const Job::Context& context) {
    std::atomic<size_t> summarizedCount = 0;
    const auto reportSummary = [&](StepId step, StepSummary summary) {
      context.postToUiThread([this, step, summary = std::move(summary)] { applySummary(step, summary); });
      context.reportProgress(static_cast<double>(++summarizedCount) /
                             static_cast<double>(run.getTimeline().steps.size()));
    };
    summarizeSteps(run, reportSummary, context.getStopToken(), currentStep);
    return std::monostate();
  };
  summarizeJob_.start(makeMessage("Comparing the steps"), summarizeRun,
                      [this](std::monostate /*result*/) { Q_EMIT summarizingFinished(); });
}

void RunSession::applySummary(StepId step, StepSummary summary) {
  summaries_[step] = std::move(summary);
  Q_EMIT stepSummarized(step);
  if (hasSuggestedStep_) return;
  if (const StepId initialStep = selectInitialStep(getRun()->getTimeline(), summaries_)) {
    hasSuggestedStep_ = true;
    Q_EMIT stepSuggested(initialStep);
  }
}

}  // namespace passlens
