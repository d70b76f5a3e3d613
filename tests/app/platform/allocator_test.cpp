// The program under a resource limit.
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <QProcess>

#include "core/io/tensor/npy.h"
#include "tests/support/files.h"

namespace passlens::test {
namespace {

TEST(Allocator, FailedAllocationExitsWithStatus2AndMessage) {
#if __has_feature(address_sanitizer)
  GTEST_SKIP() << "AddressSanitizer replaces the allocator";
#endif
  // The file is smaller than the limit, but the file's buffer and the tensor together are larger.
  constexpr rlim_t kLimitBytes = 400'000'000;
  constexpr int64_t kElementCount = 60'000'000;
  const TestDirectory directory;
  const std::string header = makeNpyHeader(DType::Float32, {kElementCount});
  const std::string path = directory.writeFile("large.npy", header);
  std::filesystem::resize_file(path, header.size() + (kElementCount * sizeof(float)));
  QProcess process;
  process.setChildProcessModifier([] {
    const rlimit limit{kLimitBytes, kLimitBytes};
    setrlimit(RLIMIT_DATA, &limit);
  });
  process.start(PASSLENS_PROGRAM, {"tensor", "show", QString::fromStdString(path)});
  process.waitForFinished(-1);
  EXPECT_EQ(process.exitStatus(), QProcess::NormalExit);
  EXPECT_EQ(process.exitCode(), 2);
  EXPECT_THAT(process.readAllStandardError().toStdString(), testing::HasSubstr("memory"));
}

}  // namespace
}  // namespace passlens::test
