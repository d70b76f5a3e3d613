// Tests how jobs report their results and errors.
#include "app/gui/sessions/job.h"

#include <QSignalSpy>

#include "app/gui/sessions/job_registry.h"
#include "tests/gui/test_classes.h"
#include "tests/gui/window_fixture.h"

namespace passlens::test {

class JobTest : public QObject {
  Q_OBJECT

 private:
  /// Runs a task that throws `error` on `job`, and returns the number of errors that `registry` reports.
  template <class ErrorType>
  static qsizetype countReportedErrors(JobRegistry& registry, Job& job, const ErrorType& error) {
    const QSignalSpy spy(&registry, &JobRegistry::errorReported);
    job.start({}, [error](const Job::Context& /*context*/) -> int { throw ErrorType(error); }, [](int /*result*/) {});
    return QTest::qWaitFor([&] { return registry.isIdle(); }, WindowFixture::kTimeoutMs) ? spy.size() : -1;
  }

 private Q_SLOTS:
  static void errorReachesRegistryOrHandlerButNotBoth() {
    JobRegistry registry;
    Job job(registry);
    QCOMPARE(countReportedErrors(registry, job, std::bad_alloc()), 1);
    int handledCount = 0;
    job.setErrorHandler([&](const Diagnostic& /*diagnostic*/) { ++handledCount; });
    QCOMPARE(countReportedErrors(registry, job, std::bad_alloc()), 0);
    QCOMPARE(handledCount, 1);
  }

  static void changedFileIsReportedOnlyForForegroundJob() {
    JobRegistry registry;
    Job backgroundJob(registry);
    Job foregroundJob(registry, JobPriority::Command);
    QCOMPARE(countReportedErrors(registry, backgroundJob, FileChangedError(Message())), 0);
    QCOMPARE(countReportedErrors(registry, foregroundJob, FileChangedError(Message())), 1);
  }

  static void restartDiscardsPreviousResult() {
    JobRegistry registry;
    Job job(registry);
    QList<int> results;
    for (const int value : {1, 2})
      job.start({}, [value](const Job::Context& /*context*/) { return value; }, [&](int result) { results << result; });
    QVERIFY(QTest::qWaitFor([&] { return registry.isIdle(); }, WindowFixture::kTimeoutMs));
    QCOMPARE(results, QList<int>{2});
  }
};

std::unique_ptr<QObject> makeJobTest() { return std::make_unique<JobTest>(); }

}  // namespace passlens::test

#include "job_test.moc"
