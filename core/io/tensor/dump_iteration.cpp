#include "core/io/tensor/dump_iteration.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/io/compression.h"
#include "core/io/file.h"
#include "core/io/literals.h"
#include "core/io/tensor/csv.h"
#include "core/io/tensor/npy.h"
#include "core/io/text_encoding.h"

namespace passlens::device_dump {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStatisticsFileName = "statistic.csv";
constexpr std::string_view kConstantsDirectoryName = "constants";

/// Returns true if a spreadsheet may have rounded `microseconds`: it keeps at most 15 digits, and a timestamp has 16.
bool mayBeRounded(uint64_t microseconds) { return microseconds >= 1'000'000'000'000'000 && microseconds % 10 == 0; }

class IterationReader {
 public:
  explicit IterationReader(Iteration& iteration) : iteration_(&iteration) {}

  void readDirectory(const fs::path& directory, const std::stop_token& stop) {
    // A file name that is too long for the file system is replaced by a number, which `mapping.csv` resolves.
    std::map<std::string, std::string> longNames;
    std::error_code ignoredErrorCode;
    if (const fs::path mappingPath = directory / "mapping.csv"; fs::exists(mappingPath, ignoredErrorCode)) {
      const std::string text = runWithFileContext(mappingPath.string(), [&] { return readTextFile(mappingPath); });
      for (const CsvRow& row : parseCsv(text)) longNames[row.cells.front()] = row.cells.back();
    }
    for (const fs::path& path : fs::directory_iterator(directory, ignoredErrorCode)) {
      throwIfCanceled(stop);
      if (hasUncompressedCopy(path)) continue;
      const std::string name(removeCompressionExtension(path.filename().string()));
      try {
        readFile(path, longNames.contains(name) ? longNames[name] : name);
      } catch (const Error& error) {
        iteration_->diagnostics.push_back({path.string(), error.getDiagnostic().line, error.getDiagnostic().cause});
      }
    }
  }

  /// Merges each statistics row into the entry of the same tensor, or adds an entry if the tensor has no file.
  void mergeStatistics() {
    std::multimap<std::tuple<std::string, PortId, uint64_t>, size_t> unmatchedFiles;
    const auto makeKey = [](const auto& record) {
      return std::tuple(record.launch.name, record.port, record.launch.timestampMicroseconds);
    };
    for (size_t i = 0; const Entry& entry : iteration_->entries) unmatchedFiles.emplace(makeKey(entry), i++);
    std::ranges::stable_sort(statisticsRows_, {},
                             [](const StatisticsRow& row) { return row.launch.timestampMicroseconds; });
    uint64_t previousTime = 0;
    for (StatisticsRow& row : statisticsRows_) {
      auto match = unmatchedFiles.find(makeKey(row));
      if (match == unmatchedFiles.end() && mayBeRounded(row.launch.timestampMicroseconds)) {
        // The row belongs to the earliest remaining file of its tensor. Without one, it follows the previous row.
        const auto earliest = unmatchedFiles.lower_bound({row.launch.name, row.port, 0});
        if (earliest != unmatchedFiles.end() && std::get<std::string>(earliest->first) == row.launch.name &&
            std::get<PortId>(earliest->first) == row.port)
          match = earliest;
        row.launch.timestampMicroseconds = std::max(row.launch.timestampMicroseconds, previousTime + 1);
      }
      Entry& entry = match != unmatchedFiles.end() ? iteration_->entries[unmatchedFiles.extract(match).mapped()]
                                                   : iteration_->entries.emplace_back(Entry{row.launch, row.port});
      previousTime = entry.launch.timestampMicroseconds;
      entry.dtype = std::move(row.dtype);
      entry.statistics = row.statistics;
    }
  }

 private:
  void readStatistics(const fs::path& path) {
    const std::string text = readTextFile(path);
    std::ranges::move(parseStatistics(text), std::back_inserter(statisticsRows_));
    if (const auto encodingError = findInvalidUtf8(text)) throw Error(*encodingError);  // The rows are kept.
  }

  void readFile(const fs::path& path, const std::string& name) {
    if (name == kStatisticsFileName) readStatistics(path);
    const std::optional<EntryName> parsed = parseEntryName(name);
    if (!parsed) return;
    // A CANN file is read by offset.
    if (!parsed->port && !name.ends_with(".json") && removeCompressionExtension(path.native()) != path.native())
      throw Error(makeMessage("a compressed CANN dump file cannot be read; decompress it first"));
    if (parsed->launch.op == "Opdebug") {
      readOverflowRecord(path, name);
    } else if (parsed->port) {
      iteration_->entries.push_back({parsed->launch, *parsed->port, path, parsed->format});
    } else {
      for (const CannTensor& tensor : readCannHeader(path))
        iteration_->entries.push_back({parsed->launch, tensor.port, path, tensor.type.format, tensor});
    }
  }

  void readOverflowRecord(const fs::path& path, const std::string& name) {
    std::optional<OverflowRecord> record;
    if (name.ends_with(".json")) {
      record = parseOverflowJson(readTextFile(path));
    } else if (const std::vector<CannTensor> tensors = readCannHeader(path); !tensors.empty()) {
      record = parseOverflowRecord(readFileRange(path, tensors.back().offset, tensors.back().size));
    }
    if (record) iteration_->overflows.push_back(*record);
  }

  Iteration* iteration_;
  std::vector<StatisticsRow> statisticsRows_;
};

}  // namespace

bool isDumpFile(std::string_view fileName) {
  return removeCompressionExtension(fileName) == kStatisticsFileName || parseEntryName(fileName);
}

std::vector<fs::path> findIterations(const fs::path& root, const std::stop_token& stop) {
  std::map<std::string, fs::path> directoriesBySortKey;
  std::error_code errorCode;
  for (const fs::path& path :
       fs::recursive_directory_iterator(root, fs::directory_options::skip_permission_denied, errorCode)) {
    throwIfCanceled(stop);
    if (path.parent_path().filename() != kConstantsDirectoryName && isDumpFile(path.filename().string()))
      directoriesBySortKey.try_emplace(makeNaturalSortKey(path.parent_path().string()), path.parent_path());
  }
  if (errorCode) throw Error(root.string(), makeMessage("the directory cannot be read: %1", errorCode.message()));
  const auto directories = directoriesBySortKey | std::views::values;
  return {directories.begin(), directories.end()};
}

Iteration readIteration(const fs::path& directory, const std::stop_token& stop) {
  Iteration iteration{.directory = directory};
  IterationReader reader(iteration);
  reader.readDirectory(directory, stop);
  reader.readDirectory(directory / ".." / kConstantsDirectoryName, stop);
  reader.mergeStatistics();
  std::ranges::sort(iteration.entries, {}, [](const Entry& entry) {
    return std::tie(entry.launch.timestampMicroseconds, entry.launch.name, entry.port);
  });
  return iteration;
}

StoredTensor readEntryTensor(const Entry& entry) {
  return runWithFileContext(entry.file.string(), [&] {
    if (!entry.cannTensor)
      return parseNpy(FileBuffer(kMaxTensorFileBytes).readDecompressed(entry.file), NpySizeSource::Payload);
    const auto& [port, type, offset, size] = *entry.cannTensor;
    if (!type.dtype.isNumeric())
      throw Error(makeMessage("unsupported dtype: expected a MindSpore numeric type, got %1", type.dtype.getName()));
    // The device pads its buffers, so `size` can exceed the size of the tensor.
    const uint64_t expectedByteCount =
        static_cast<uint64_t>(computeElementCount(type.shape).value_or(0)) * type.dtype.getByteSize();
    StoredTensor tensor{type.dtype, type.shape, readFileRange(entry.file, offset, std::min(size, expectedByteCount))};
    if (!hasExpectedByteCount(tensor))
      throw Error(makeMessage("data size mismatch: expected the data of shape (%2), got %1 bytes", size,
                              formatShape(type.shape)));
    return tensor;
  });
}

}  // namespace passlens::device_dump
