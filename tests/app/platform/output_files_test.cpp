#include "app/platform/output_files.h"

#include <csignal>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "tests/app/cli/run_program.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/networks.h"

namespace passlens::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Makes write(2) return a short count past `byteCount`, as a full disk does. Child processes inherit the limit.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t byteCount) : previousHandler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &previousLimit_);
    const rlimit limit{byteCount, previousLimit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &previousLimit_);
    std::ignore = std::signal(SIGXFSZ, previousHandler_);
  }
  Q_DISABLE_COPY_MOVE(FileSizeLimit)

 private:
  rlimit previousLimit_{};
  void (*previousHandler_)(int);
};

/// Returns the content of every file below `directory`, by path.
std::map<fs::path, std::string> readTree(const fs::path& directory) {
  std::map<fs::path, std::string> contents;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(directory))
    contents[entry.path()] = entry.is_regular_file() ? readFileContent(entry.path()) : "";
  return contents;
}

std::string makeTypedGraphText() { return makeNetworkText({"x f32 8,8"}, {"%0 = Neg(%x) : f32 8,8"}); }

TEST(OutputFiles, ShortWriteLeavesEveryOutputOfACommandUnchanged) {
  const TestDirectory directory;
  const std::string graph = directory.writeFile("graph.ir", makeTypedGraphText());
  std::vector<std::vector<std::string>> commands{
      {"run", graph, "-o", directory.getPath() / "results"},
      {"apply", graph, "--pass", "mul_add_fusion", "-o", directory.getPath() / "applied"},
      {"report", graph, "-o", directory.getPath() / "report.html"}};
  for (const std::string extension : {"svg", "pdf", "png", "dot", "json", "ir"})
    commands.push_back({"export", graph, "-o", directory.getPath() / ("output." + extension)});
  for (const auto& command : commands) {
    SCOPED_TRACE(command.back());
    ASSERT_EQ(runProgram(command).exitCode, 0);
    const auto expected = readTree(directory.getPath());
    const ProcessResult result = [&] {
      const FileSizeLimit limit(64);
      return runProgram(command);
    }();
    EXPECT_EQ(result.exitCode, 2);
    EXPECT_THAT(result.standardError, HasSubstr("cannot write the file"));
    EXPECT_EQ(readTree(directory.getPath()), expected);
  }
}

TEST(OutputFiles, ChangesNothingWithoutCommit) {
  const TestDirectory directory;
  directory.writeFile("replaced", "old");
  directory.writeFile("removed", "old");
  const auto expected = readTree(directory.getPath());
  {
    OutputFiles files({});
    files.addFile(directory.getPath() / "replaced", {"new"});
    files.removeFile(directory.getPath() / "removed");
    files.addDirectory(directory.getPath() / "a/b");
    files.addFile(directory.getPath() / "a/b/added", {"new"});
  }
  EXPECT_EQ(readTree(directory.getPath()), expected);
}

TEST(OutputFiles, KeepsPermissionsLinksAndNonUtf8Names) {
  const TestDirectory directory;
  const fs::path target = directory.writeFile("\xBD\xE1.svg", "old");
  const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(target, permissions);
  fs::create_symlink(target.filename(), directory.getPath() / "link");
  OutputFiles files({});
  files.addFile(directory.getPath() / "link", {"n", "ew"});
  files.commit();
  EXPECT_EQ(readFileContent(target), "new");
  EXPECT_EQ(fs::status(target).permissions(), permissions);
  EXPECT_TRUE(fs::is_symlink(directory.getPath() / "link"));
}

TEST(InputGuard, CommandsRejectOutputsThatModifyInputs) {
  const TestDirectory directory;
  const std::string root = directory.getPath();
  const std::string first = directory.writeFile("dump/00_parse_0000.ir", makeTypedGraphText());
  const std::string second = directory.writeFile("dump/01_validate_0001.ir", makeTypedGraphText());
  writeTestArchive(root + "/run.zip", {{"00_parse_0000.ir", makeTypedGraphText()}});
  fs::create_symlink(second, root + "/alias.svg");
  fs::create_directory_symlink("dump", root + "/alias");
  ASSERT_EQ(runProgram({"run", second, "-o", root + "/results"}).exitCode, 0);
  const std::string tensor = root + "/results/outputs/0.npy";
  const auto expected = readTree(root);
  for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
           {"export", second, "-o", second},
           {"export", second, "-o", first},
           {"export", second, "-o", root + "/alias.svg"},
           {"export", root + "/dump@validate", "-o", root + "/alias/new.svg"},
           {"report", root + "/run.zip", "-o", root + "/run.zip"},
           {"apply", root + "/dump@validate", "--pass", "mul_add_fusion", "-o", root + "/dump/applied"},
           {"run", root + "/dump@validate", "-o", root + "/dump"},
           {"run", second, "--inputs", root + "/results/outputs", "-o", root + "/results"},
           {"tensor", "convert", tensor, "--from", "DefaultFormat", "--to", "FRACTAL_NZ", "-o", tensor}}) {
    SCOPED_TRACE(testing::PrintToString(command));
    const ProcessResult result = runProgram(command);
    EXPECT_EQ(result.exitCode, 2);
    EXPECT_THAT(result.standardError, HasSubstr("the output"));
    EXPECT_EQ(readTree(root), expected);
  }
}

TEST(InputGuard, DirectoryAboveADumpIsWritable) {
  const TestDirectory directory;
  directory.writeFile("rank_0/00_parse_0000.ir", makeTypedGraphText());
  EXPECT_EQ(runProgram({"report", directory.getPath(), "-o", directory.getPath() / "report.html"}).exitCode, 0);
}

}  // namespace
}  // namespace passlens::test
