#include "core/support/memory_limit.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <string>
#include <vector>

#include <absl/strings/str_replace.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/support/diagnostic.h"
#include "core/support/strings.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

constexpr size_t kUnlimited = SIZE_MAX;

size_t getPageBytes() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

bool hasMemoryController(std::string_view controllers) { return containsListItem(controllers, ',', "memory"); }

/// Returns `kUnlimited` if `file` is missing or contains `max`.
size_t readLimitFile(const fs::path& file) {
  size_t limit = 0;
  return std::ifstream(file) >> limit ? limit : kUnlimited;
}

/// Returns the process's cgroup in the v2 hierarchy, or in that of the v1 memory controller.
std::optional<fs::path> findCgroupPath(const fs::path& rootDirectory, bool isVersion2) {
  std::ifstream lines(rootDirectory / "proc/self/cgroup");
  for (std::string line; std::getline(lines, line);) {
    // hierarchy-ID:controller-list:cgroup-path; see cgroups(7).
    const std::vector<std::string_view> fields = splitString(line, ':');
    if (fields.size() >= 3 && (isVersion2 ? fields[1].empty() : hasMemoryController(fields[1])))
      return line.substr(fields[0].size() + fields[1].size() + 2);  // The path can contain colons.
  }
  return std::nullopt;
}

fs::path unescapeMountPath(std::string_view field) {
  return absl::StrReplaceAll(std::string(field), {{"\\040", " "}, {"\\011", "\t"}, {"\\012", "\n"}, {"\\134", "\\"}});
}

/// Returns the smallest limit that is visible through the mount that `mountLine`, a line of `mountinfo`, describes.
size_t readMountLimit(const fs::path& rootDirectory, const std::string& mountLine) {
  // ID parent-ID device root mount-point options [optional-field...] - type source super-options; see proc(5).
  const std::vector<std::string_view> fields = splitString(mountLine, ' ');
  if (fields.size() < 10) return kUnlimited;
  const std::string_view type = fields[fields.size() - 3];
  const bool isVersion2 = type == "cgroup2";
  if (!isVersion2 && (type != "cgroup" || !hasMemoryController(fields.back()))) return kUnlimited;
  const auto cgroup = findCgroupPath(rootDirectory, isVersion2);
  // A container mounts a subtree of the hierarchy, while the cgroup path may be relative to the host's root.
  const fs::path relativePath = cgroup ? cgroup->lexically_relative(unescapeMountPath(fields[3])) : fs::path();
  if (relativePath.empty() || *relativePath.begin() == "..") return kUnlimited;

  const char* fileName = isVersion2 ? "memory.max" : "memory.limit_in_bytes";
  fs::path directory = rootDirectory / unescapeMountPath(fields[4]).relative_path();
  size_t limit = readLimitFile(directory / fileName);
  for (const fs::path& component : relativePath) {
    directory /= component;
    limit = std::min(limit, readLimitFile(directory / fileName));
  }
  // In v1, this counter includes the ancestors above the mount's root.
  std::ifstream counters(directory / "memory.stat");
  std::string name;
  for (size_t value = 0; !isVersion2 && counters >> name >> value;) {
    if (name == "hierarchical_memory_limit") limit = std::min(limit, value);
  }
  return limit;
}

}  // namespace

std::optional<size_t> findCgroupMemoryLimit(const fs::path& rootDirectory) {
  // For "no limit", v1 reports the largest int64_t rounded down to a page.
  constexpr size_t kMaxFiniteLimit = size_t{1} << 62U;
  size_t limit = kUnlimited;
  std::ifstream mounts(rootDirectory / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) limit = std::min(limit, readMountLimit(rootDirectory, line));
  return limit <= kMaxFiniteLimit ? std::optional(limit) : std::nullopt;
}

size_t computeMemoryLimit() {
  size_t limit = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * getPageBytes();
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit bounds{}; getrlimit(resource, &bounds) == 0) limit = std::min<size_t>(limit, bounds.rlim_cur);
  }
  return std::min(limit, findCgroupMemoryLimit().value_or(kUnlimited));
}

size_t getMemoryLimit() {
  static const size_t kLimit = computeMemoryLimit();
  return kLimit;
}

size_t readAnonymousMemoryBytes() noexcept {
  const int descriptor = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return 0;
  std::array<char, 128> text{};
  const char* end = text.data() + std::max<ssize_t>(0, read(descriptor, text.data(), text.size()));
  close(descriptor);
  std::array<size_t, 3> pageCounts{};  // Total, resident, and resident with a backing file.
  for (const char* next = text.data(); size_t& pageCount : pageCounts) {
    if (next >= end) return 0;
    next = std::from_chars(next, end, pageCount).ptr + 1;
  }
  return (pageCounts[1] - std::min(pageCounts[1], pageCounts[2])) * getPageBytes();
}

void checkMemoryLimit(size_t byteCount) {
  if (byteCount <= getMemoryLimit()) return;
  throw Error(makeMessage("out of memory: %1 MiB are required, but the memory limit of the process is %2 MiB",
                          ((byteCount - 1) >> 20U) + 1, getMemoryLimit() >> 20U));
}

}  // namespace passlens
