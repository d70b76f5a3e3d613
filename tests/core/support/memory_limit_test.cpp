// Detection of memory limits. The cgroup files follow cgroups(7) and proc(5).
#include "core/support/memory_limit.h"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "tests/support/files.h"

namespace passlens::test {
namespace {

constexpr const char* kVersion2Mount = "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw\n";

TEST(CgroupMemoryLimit, IsAbsentWithoutCgroupFiles) {
  EXPECT_EQ(findCgroupMemoryLimit(TestDirectory().getPath()), std::nullopt);
}

TEST(CgroupMemoryLimit, Version2UsesMinimumOverAncestors) {
  const TestDirectory root;
  root.writeFile("proc/self/mountinfo", kVersion2Mount);
  root.writeFile("proc/self/cgroup", "0::/batch/job:7/task\n");
  root.writeFile("sys/fs/cgroup/batch/job:7/task/memory.max", "max\n");
  root.writeFile("sys/fs/cgroup/batch/sibling/memory.max", "1000\n");
  EXPECT_EQ(findCgroupMemoryLimit(root.getPath()), std::nullopt);
  root.writeFile("sys/fs/cgroup/batch/job:7/memory.max", "8000\n");
  EXPECT_EQ(findCgroupMemoryLimit(root.getPath()), 8000);
  root.writeFile("sys/fs/cgroup/batch/memory.max", "4000\n");
  EXPECT_EQ(findCgroupMemoryLimit(root.getPath()), 4000);
}

TEST(CgroupMemoryLimit, Version2ReadsNamespaceRoot) {
  const TestDirectory root;
  root.writeFile("proc/self/mountinfo", kVersion2Mount);
  root.writeFile("proc/self/cgroup", "0::/\n");
  root.writeFile("sys/fs/cgroup/memory.max", "2000\n");
  EXPECT_EQ(findCgroupMemoryLimit(root.getPath()), 2000);
}

TEST(CgroupMemoryLimit, Version1ResolvesPathRelativeToMountRoot) {
  const TestDirectory root;
  root.writeFile("proc/self/mountinfo",
                 "37 36 0:33 /docker/a /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n"
                 "40 36 0:36 /docker/a /memory\\040controller rw - cgroup cgroup rw,memory\n");
  root.writeFile("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/a/job\n0::/\n");
  root.writeFile("memory controller/job/memory.limit_in_bytes", "9223372036854771712\n");
  EXPECT_EQ(findCgroupMemoryLimit(root.getPath()), std::nullopt);
  root.writeFile("memory controller/memory.limit_in_bytes", "6000\n");
  EXPECT_EQ(findCgroupMemoryLimit(root.getPath()), 6000);
  root.writeFile("memory controller/job/memory.stat", "rss 10\nhierarchical_memory_limit 5000\n");
  EXPECT_EQ(findCgroupMemoryLimit(root.getPath()), 5000);
}

TEST(MemoryLimit, RespectsResourceLimits) {
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    const size_t expectedBytes = computeMemoryLimit() - 4096;
    rlimit original{};
    ASSERT_EQ(getrlimit(resource, &original), 0);
    const rlimit lowered{expectedBytes, original.rlim_max};
#if __has_feature(address_sanitizer)
    GTEST_SKIP() << "AddressSanitizer reserves more address space than any finite limit";
#endif
    ASSERT_EQ(setrlimit(resource, &lowered), 0);
    const size_t actualBytes = computeMemoryLimit();
    ASSERT_EQ(setrlimit(resource, &original), 0);
    EXPECT_EQ(actualBytes, expectedBytes);
  }
}

TEST(MemoryLimit, RejectsOnlySizesAboveLimit) {
  EXPECT_NO_THROW(checkMemoryLimit(getMemoryLimit()));
  EXPECT_THAT(captureErrorMessage([] { checkMemoryLimit(getMemoryLimit() + 1); }), testing::HasSubstr("out of memory"));
}

TEST(MemoryLimit, AnonymousMemoryIncludesTouchedPages) {
  const std::string block(size_t{64} << 20U, 'x');
  EXPECT_GE(readAnonymousMemoryBytes(), block.size());
}

}  // namespace
}  // namespace passlens::test
