#include "tests/support/files.h"

#include <fstream>
#include <map>
#include <random>

#include <archive.h>
#include <archive_entry.h>

#include "app/analysis/step_specifier.h"
#include "core/io/file.h"

namespace passlens::test {

namespace fs = std::filesystem;

TestDirectory::TestDirectory()
    : path_(fs::temp_directory_path() / ("passlens-test-" + std::to_string(std::random_device()()))) {
  fs::create_directories(path_);
}

TestDirectory::~TestDirectory() {
  std::error_code errorCode;
  fs::remove_all(path_, errorCode);
}

std::string TestDirectory::writeFile(const std::string& name, std::string_view content) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

std::string readFileContent(const fs::path& file) { return std::string(FileBuffer().readFile(file)); }

void writeTestArchive(const fs::path& file, const std::vector<ArchiveEntry>& entries) {
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
  archive_write_set_format_filter_by_ext(writer.get(), file.c_str());
  archive_write_open_filename(writer.get(), file.c_str());
  for (const auto& [name, content, linkTarget] : entries) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_filetype(entry.get(), linkTarget.empty() ? AE_IFREG : AE_IFLNK);
    if (!linkTarget.empty()) archive_entry_set_symlink(entry.get(), linkTarget.c_str());
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_write_header(writer.get(), entry.get());
    archive_write_data(writer.get(), content.data(), content.size());
  }
}

std::string getExamplePath(const std::string& name) {
  return PASSLENS_SOURCE_DIR "/resources/examples/" + name + ".tar.xz";
}

StepRef getExampleStep(const std::string& stepName, const std::string& name) {
  static const TestDirectory kScratchDirectory;
  static std::map<std::string, Run> runs;
  if (!runs.contains(name))
    runs.emplace(name, Run::open({getExamplePath(name)}, {.cacheDirectory = kScratchDirectory.getPath()}));
  return {runs.at(name), getStepsByName(runs.at(name), stepName).front()};
}

std::string captureErrorMessage(const std::function<void()>& function) {
  try {
    function();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace passlens::test
