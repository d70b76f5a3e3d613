// Provides temporary directories, archives and the bundled examples for tests.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/analysis/compared_step.h"

namespace passlens::test {

/// A temporary directory that the destructor removes.
class TestDirectory {
 public:
  TestDirectory();
  ~TestDirectory();
  TestDirectory(const TestDirectory&) = delete;
  TestDirectory(TestDirectory&&) = delete;
  TestDirectory& operator=(const TestDirectory&) = delete;
  TestDirectory& operator=(TestDirectory&&) = delete;

  [[nodiscard]] const std::filesystem::path& getPath() const { return path_; }
  /// Writes `content` to the relative path `name`, creating parent directories, and returns the file's path.
  std::string writeFile(const std::string& name, std::string_view content) const;  // NOLINT(modernize-use-nodiscard)

 private:
  std::filesystem::path path_;
};

std::string readFileContent(const std::filesystem::path& file);

struct ArchiveEntry {
  std::string name;
  std::string content;
  std::string linkTarget;  ///< If set, the entry is a symbolic link.
};

/// Writes `entries` to the archive `file`, in the format given by its extension.
void writeTestArchive(const std::filesystem::path& file, const std::vector<ArchiveEntry>& entries);

/// Returns the path of the bundled run `name`. The default is a small network's training step, compiled by the Ascend
/// backend of MindSpore 1.5.2.
std::string getExamplePath(const std::string& name = "depthwise-1.5.2");
/// Returns the first step called `stepName` in the bundled run `name`. Each run is opened once and shared by all tests.
StepRef getExampleStep(const std::string& stepName, const std::string& name = "depthwise-1.5.2");

/// Calls `function` and returns the message of the `Error` that it throws, or `no error`.
std::string captureErrorMessage(const std::function<void()>& function);

}  // namespace passlens::test
