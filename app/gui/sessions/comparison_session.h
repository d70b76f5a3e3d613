// The comparison of the open run with another run.
#pragma once

#include "app/analysis/passes/run_comparison.h"
#include "app/gui/sessions/run_session.h"

namespace passlens {

class ComparisonSession : public QObject {
  Q_OBJECT

 public:
  enum class CompletionAction : uint8_t { NavigateToDivergence, KeepCurrentStep };

  ComparisonSession(JobRegistry& jobs, const RunSession& runs);

  /// Compares the open run with the run at `otherRunPath`, which is the baseline. `completionAction` selects whether to
  /// navigate to the first diverging step. On failure, the previous comparison is kept.
  void compareWithRun(const std::filesystem::path& otherRunPath,
                      CompletionAction completionAction = CompletionAction::NavigateToDivergence);
  /// Returns an empty path if no run is being compared.
  [[nodiscard]] const std::filesystem::path& getOtherRunPath() const { return otherRunPath_; }
  /// Returns `std::nullopt` until the runs have been compared. The other run is `runs.before`.
  [[nodiscard]] const std::optional<RunComparison>& getComparison() const { return comparison_; }

 Q_SIGNALS:
  void compared(passlens::ComparisonSession::CompletionAction completionAction);
  void cleared();

 private:
  void clearComparison();

  const RunSession* runs_;
  std::filesystem::path otherRunPath_;
  std::optional<RunComparison> comparison_;
  Job compareJob_;
};

}  // namespace passlens
