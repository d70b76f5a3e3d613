// The base class of the panels whose content a background job computes.
#pragma once

#include <utility>

#include "app/gui/sessions/job.h"
#include "app/gui/widgets/list_panel.h"

namespace passlens {

enum class LoadPolicy : uint8_t {
  WhenVisible,  ///< A hidden panel defers loading until it is shown.
  Immediately,
};

struct AsyncPanelOptions {
  LoadPolicy loadPolicy = LoadPolicy::WhenVisible;
  JobPriority priority = JobPriority::Background;
};

/// Adds a job to `Widget`. A subclass implements `clearContent` and `loadContent`, and calls `refreshContent` whenever
/// its inputs change. Errors go to the window's banner unless the subclass calls `showErrorsIn` or sets a handler.
template <class Widget>
class AsyncPanel : public Widget {
 protected:
  /// Passes `widgetArguments` to the constructor of `Widget`.
  template <class... Arguments>
  AsyncPanel(JobRegistry& jobs, AsyncPanelOptions options, Arguments... widgetArguments)
      : Widget(widgetArguments...), loadPolicy_(options.loadPolicy), job_(jobs, options.priority) {}

  /// Cancels the job and clears the content.
  void discardContent() {
    cancelLoad();
    clearContent();
  }
  /// Cancels the job, clears the content and loads it again.
  void refreshContent() {
    discardContent();
    requestLoad();
  }
  /// Cancels the job and loads the content again, but displays the previous content until then.
  void reloadContent() {
    cancelLoad();
    requestLoad();
  }

  /// Makes a failed job clear the content and display its error in `list`, until the next load.
  void showErrorsIn(ListPanel& list) {
    errorList_ = &list;
    job_.setErrorHandler([this](const Diagnostic& diagnostic) {
      clearContent();
      errorList_->showError(diagnostic);
    });
  }
  Job& getJob() { return job_; }

  void showEvent(QShowEvent* event) override {
    Widget::showEvent(event);
    if (std::exchange(isLoadDeferred_, false)) loadContent();
  }

 private:
  /// Removes the displayed content.
  virtual void clearContent() = 0;
  /// Starts `getJob()` for the current inputs, unless there is nothing to compute.
  virtual void loadContent() = 0;

  void cancelLoad() {
    job_.cancel();
    isLoadDeferred_ = false;
    if (errorList_ != nullptr) errorList_->clearError();
  }
  void requestLoad() {
    isLoadDeferred_ = loadPolicy_ == LoadPolicy::WhenVisible && !Widget::isVisible();
    if (!isLoadDeferred_) loadContent();
  }

  LoadPolicy loadPolicy_;
  bool isLoadDeferred_ = false;
  ListPanel* errorList_ = nullptr;
  Job job_;
};

}  // namespace passlens
