#include "app/gui/sessions/job_registry.h"

#include <algorithm>

namespace passlens {

bool JobRegistry::isIdle() const { return std::ranges::none_of(jobs_, &Job::isRunning); }

Job* JobRegistry::findForegroundJob() const {
  Job* foregroundJob = nullptr;
  JobPriority maxPriority = JobPriority::Background;
  for (Job* job : jobs_) {
    if (!job->isRunning() || job->getPriority() <= maxPriority) continue;
    foregroundJob = job;
    maxPriority = job->getPriority();
  }
  return foregroundJob;
}

void JobRegistry::registerJob(Job& job) {
  jobs_.push_back(&job);
  connect(&job, &QObject::destroyed, this, [this, destroyedJob = &job] { std::erase(jobs_, destroyedJob); });
  if (job.getPriority() != JobPriority::Background)
    connect(&job, &Job::stateChanged, this, &JobRegistry::progressChanged);
}

}  // namespace passlens
