// The run that is open in a window. Summarizes its steps in the background and polls its directory for changes.
#pragma once

#include <QTimer>

#include "app/analysis/initial_step.h"
#include "app/gui/sessions/job.h"
#include "app/project/project.h"

namespace passlens {

class RunSession : public QObject {
  Q_OBJECT

 public:
  explicit RunSession(JobRegistry& jobs);

  /// Opens the paths in `specifiers`. A single specifier may also be `RUN@STEP` or a project file. On failure, the
  /// current run stays open.
  void openRun(const std::vector<std::string>& specifiers);
  /// Opens the paths of `project`, restores its what-if steps, and suggests its saved step.
  void openProject(const Project& project);

  /// Runs `pass` with `options` on the graph of `parent` and appends the result as a what-if step.
  void runPass(StepId parent, const Pass& pass, const OptionMap& options);
  /// Runs the Ascend pipeline on the step that is selected for lowering from `currentStep`, and appends the resulting
  /// steps.
  void runLowering(StepId currentStep, const PipelineOptions& pipelineOptions);

  /// Checks the files of the run for changes, unless a job of this session is running. A timer calls it.
  void pollForChanges();

  /// These two return null until a run is open.
  [[nodiscard]] const Run* getRun() const { return branchedRun_ ? &branchedRun_->run : nullptr; }
  [[nodiscard]] const BranchedRun* getBranchedRun() const { return branchedRun_ ? &*branchedRun_ : nullptr; }
  /// Returns the pipeline stage of `step`, or null if no lowering produced it.
  [[nodiscard]] const PipelineStage* findStage(StepId step) const;
  /// Returns the project that the run was opened with.
  [[nodiscard]] const Project& getOpenedProject() const { return openedProject_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& getPaths() const { return openedProject_.paths; }
  /// Returns an empty path unless the run was opened from a project file.
  [[nodiscard]] const std::filesystem::path& getProjectFile() const { return projectFile_; }
  [[nodiscard]] const PartialSummaries& getSummaries() const { return summaries_; }

  Job& getOpenJob() { return openJob_; }
  Job& getSummarizeJob() { return summarizeJob_; }

 Q_SIGNALS:
  void aboutToOpen();
  void opened();
  /// Emitted before `stepAdded` or `refreshed`.
  void aboutToChange();
  void stepAdded(passlens::StepId step);
  /// Emitted after files in the directory were added, removed or modified. Step ids may have changed.
  void refreshed();
  void stepSummarized(passlens::StepId step);
  void summarizingFinished();
  /// Emitted once per opened run, as soon as the initial step is known.
  void stepSuggested(passlens::StepId step);

 private:
  /// Opens the project that `loadProject` returns. A non-empty `stepName` comes from the user and must match a step.
  void startOpenJob(std::function<Project()> loadProject, std::string stepName, std::filesystem::path projectFile);
  void appendWhatIf(Message description, WhatIfRequest whatIf);
  void setBranchedRun(BranchedRun run, bool keepsSummaries);
  void startSummarizeJob(StepId currentStep);
  void applySummary(StepId step, StepSummary summary);

  Project openedProject_;
  std::filesystem::path projectFile_;
  std::optional<BranchedRun> branchedRun_;
  PartialSummaries summaries_;
  bool hasSuggestedStep_ = false;
  bool hasPollFailed_ = false;  ///< True from a failed poll until the run is loaded again.
  QTimer pollTimer_;
  Job openJob_;
  Job summarizeJob_;
  Job passJob_;
  Job pollJob_;
};

}  // namespace passlens
