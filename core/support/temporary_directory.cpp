#include "core/support/temporary_directory.h"

#include <cstdlib>
#include <expected>
#include <format>
#include <random>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/support/diagnostic.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

/// Returns a file descriptor that locks `directory` until it is closed or the process exits. Returns a negative value
/// if the lock cannot be acquired.
int tryLockDirectory(const fs::path& directory) {
#ifdef _WIN32
  const fs::path lockPath = directory.parent_path() / (L"lock-" + directory.filename().native());
  return _wopen(lockPath.c_str(), O_CREAT | O_EXCL | O_TEMPORARY | O_NOINHERIT, S_IREAD | S_IWRITE);
#else
  const int descriptor = open(directory.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
  if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  close(descriptor);
  return -1;
#endif
}

void removeStaleDirectories(const fs::path& parentDirectory, std::string_view prefix) {
  std::error_code ignoredErrorCode;
  // A newly created directory may not be locked yet.
  const auto cutoffTime = fs::file_time_type::clock::now() - std::chrono::minutes(1);
  for (const fs::path& directory : fs::directory_iterator(parentDirectory, ignoredErrorCode)) {
    if (!directory.filename().string().starts_with(prefix) ||
        fs::last_write_time(directory, ignoredErrorCode) > cutoffTime)
      continue;
    if (const int lockDescriptor = tryLockDirectory(directory); lockDescriptor >= 0) {
      fs::remove_all(directory, ignoredErrorCode);
      close(lockDescriptor);
    }
  }
}

/// Creates a directory in `parentDirectory` that only its owner can access, and whose name starts with `prefix`.
std::expected<fs::path, std::error_code> createUniqueDirectory(const fs::path& parentDirectory,
                                                               const std::string& prefix) {
  std::error_code errorCode;
  fs::create_directories(parentDirectory, errorCode);
  if (errorCode) return std::unexpected(errorCode);
  removeStaleDirectories(parentDirectory, prefix);
  fs::path directory =
      parentDirectory / std::format("{}{:08x}{:08x}", prefix, std::random_device()(), std::random_device()());
#ifdef _WIN32
  const int status = _wmkdir(directory.c_str());
#else
  const int status = mkdir(directory.c_str(), S_IRWXU);
#endif
  if (status != 0) return std::unexpected(std::error_code(errno, std::generic_category()));
  return directory;
}

fs::path createPrivateDirectory(const fs::path& preferredParent) {
  if (const auto directory = createUniqueDirectory(preferredParent, "unpacked-")) return *directory;
  const char* variable = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe)
  const fs::path parentDirectory = variable != nullptr && *variable != '\0' ? variable : "/tmp";
  const auto directory = createUniqueDirectory(parentDirectory, "passlens-unpacked-");
  if (directory) return *directory;
  throw Error(
      parentDirectory.string(),
      makeMessage("cannot create a directory to extract the archive into: %1; set TMPDIR to a writable directory",
                  directory.error().message()));
}

}  // namespace

TemporaryDirectory::TemporaryDirectory(const fs::path& parentDirectory)
    : path_(createPrivateDirectory(parentDirectory)), lockDescriptor_(tryLockDirectory(path_)) {}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignoredErrorCode;
  fs::remove_all(path_, ignoredErrorCode);
  if (lockDescriptor_ >= 0) close(lockDescriptor_);
}

}  // namespace passlens
