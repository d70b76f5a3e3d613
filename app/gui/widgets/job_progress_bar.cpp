#include "app/gui/widgets/job_progress_bar.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr int kShowDelayMs = 150;

}  // namespace

JobProgressBar::JobProgressBar(const JobRegistry& jobs)
    : jobs_(&jobs), label_(new QLabel), progressBar_(new QProgressBar) {
  progressBar_->setTextVisible(false);
  progressBar_->setFixedSize(140, 6);
  auto* cancelButton = new QToolButton;
  cancelButton->setText(formatMessage(makeMessage("Cancel")));
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(6, 0, 6, 0);
  layout->addWidget(label_);
  layout->addWidget(progressBar_);
  layout->addWidget(cancelButton);

  showDelayTimer_.setSingleShot(true);
  showDelayTimer_.setInterval(kShowDelayMs);
  connect(&showDelayTimer_, &QTimer::timeout, this, &QWidget::show);
  connect(cancelButton, &QToolButton::clicked, this, &JobProgressBar::cancelRunningJob);
  connect(&jobs, &JobRegistry::progressChanged, this, &JobProgressBar::updateProgress);
  updateProgress();
}

bool JobProgressBar::cancelRunningJob() {
  Job* job = jobs_->findForegroundJob();
  if (job != nullptr) job->cancel();
  return job != nullptr;
}

void JobProgressBar::updateProgress() {
  const Job* job = jobs_->findForegroundJob();
  if (job == nullptr) {
    showDelayTimer_.stop();
    hide();
    return;
  }
  label_->setText(formatMessage(job->getDescription()));
  if (isVisible()) {
    progressBar_->setMaximum(job->getProgress() < 0 ? 0 : 100);
    progressBar_->setValue(static_cast<int>(job->getProgress() * 100));
  } else if (!showDelayTimer_.isActive()) {
    progressBar_->setMaximum(0);
    showDelayTimer_.start();
  }
}

}  // namespace passlens
