#include "core/timeline/directory_listing.h"

#include <algorithm>
#include <map>
#include <variant>

#include <absl/container/flat_hash_set.h>

#include "core/io/archive.h"
#include "core/io/compression.h"
#include "core/io/graph/format_registry.h"
#include "core/io/graph/graph_engine/fusion_result.h"
#include "core/io/graph/text_ir/reader.h"
#include "core/io/tensor/dump_iteration.h"
#include "core/ops/attributes.h"
#include "core/support/strings.h"
#include "core/timeline/dump_name.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;
using Family = GraphFormat::FormatGroup;

bool isFailureDump(const fs::path& path) { return path.filename().string().starts_with("analyze_fail"); }

bool mayBeTextIr(const fs::path& path) {
  return path.extension() == ".ir" || isFailureDump(path) ||
         (!path.has_extension() && parseDumpName(path.filename().string()).counter);
}

/// Returns the error for a file that contains no graph, or an empty message if the name of `path` does not indicate a
/// graph dump.
Message diagnoseMissingGraph(const fs::path& path, std::string_view content) {
  const DumpName name = parseDumpName(path.filename().string());
  if (!name.counter || (!mayBeTextIr(path) && name.kind != DumpName::Kind::GraphEngine)) return {};
  return content.empty() ? makeMessage("the file is empty") : makeMessage("the file contains no graph");
}

/// Returns the decompressed and decoded head of `path`, as a view of `buffer` or of `storage`.
std::string_view readHead(const fs::path& path, FileBuffer& buffer, std::string& storage) {
  std::string_view head = buffer.readFile(path, kFormatHeaderBytes);
  if (detectGraphFormat(head) == nullptr) {
    constexpr size_t kMaxEncodedHeadSize = kFormatHeaderBytes * sizeof(char32_t);
    std::optional<std::string> decompressed = decompressFileHead(path, kMaxEncodedHeadSize);
    if (decompressed) storage = std::move(*decompressed);
    head = decompressed ? storage : buffer.readFile(path, kMaxEncodedHeadSize);
  }
  try {
    return decodeGraphBytes(head, storage);
  } catch (const Error&) {
    // Binary data can resemble UTF-16, so only a file with the name of a graph is reported.
    const fs::path name = removeCompressionExtension(path.filename().string());
    if (containsListItem(".ir .dat .dot .txt .pbtxt", ' ', name.extension().string()) || mayBeTextIr(name)) throw;
    return head;
  }
}

std::variant<GraphFile, SkippedFile> classifyFile(const fs::path& path, const std::string& file, FileBuffer& buffer) {
  const fs::path name = removeCompressionExtension(path.filename().string());
  if (name.extension() == ".npy" || device_dump::isDumpFile(name.string()))
    return SkippedFile{file, makeMessage("part of a tensor dump")};
  if (graph_engine::isFusionResultFileName(path.filename().string()))
    return SkippedFile{file, makeMessage("Graph Engine fusion statistics")};
  if (hasUncompressedCopy(path)) return SkippedFile{file, makeMessage("a compressed copy of %1", name.string())};
  try {
    std::string storage;
    std::string_view content = readHead(path, buffer, storage);
    const GraphFormat* format = detectGraphFormat(content);
    // The head of an uncompressed archive includes the head of its first entry, after a header with NUL bytes.
    if ((format == nullptr || content.contains('\0')) && isArchive(path))
      return SkippedFile{file, makeMessage("an archive, which is not searched for graphs; open it by itself"), false,
                         true};
    if (format == nullptr && mayBeTextIr(name)) {
      content = decodeGraphBytes(buffer.readDecompressed(path), storage);
      if (text_ir::containsSubgraph(content)) format = &getTextIrFormat();
    }
    if (format == &getTextIrFormat())
      return GraphFile{file, std::string(text_ir::findEntryName(content).value_or("")), format};
    // A binary file uses its own path as its entry name, so such files form a sequence only if their names have
    // counters.
    if (format != nullptr &&
        (format->extensions.empty() || containsListItem(format->extensions, ' ', name.extension().string())))
      return GraphFile{file, format->extensions.empty() ? "" : file, format};
    const Message errorMessage = diagnoseMissingGraph(name, content);
    return SkippedFile{file, errorMessage.empty() ? makeMessage("not a graph") : errorMessage, !errorMessage.empty()};
  } catch (const Error& error) {
    return SkippedFile{file, error.getDiagnostic().cause, true};
  }
}

/// Keeps only the preferred format of each process, because a compiler writes one step in several formats.
void skipAlternateFormats(DirectoryListing& listing) {
  const auto canBeAlternate = [](const GraphFile& graph) {
    return graph.format->group != Family::Model && !isFailureDump(graph.file);
  };
  const auto getKey = [](const GraphFile& graph) {
    return std::pair(getProcessDirectory(graph.file), graph.format->group);
  };
  std::map<std::pair<std::string, Family>, const GraphFormat*> preferredFormats;
  for (const GraphFile& graph : listing.graphs | std::views::filter(canBeAlternate)) {
    const GraphFormat*& preferred = preferredFormats.try_emplace(getKey(graph), graph.format).first->second;
    preferred = std::min(preferred, graph.format);
  }
  std::erase_if(listing.graphs, [&](const GraphFile& graph) {
    if (!canBeAlternate(graph) || preferredFormats[getKey(graph)] == graph.format) return false;
    listing.skipped.push_back(
        {graph.file, makeMessage("the steps are read from %1 files; this alternate format can be opened separately",
                                 preferredFormats[getKey(graph)]->name)});
    return true;
  });
}

class DirectoryScanner {
 public:
  DirectoryScanner(fs::path root, std::stop_token stop) : root_(std::move(root)), stop_(std::move(stop)) {}

  DirectoryListing scan() && {
    for (pending_ = {root_}; !pending_.empty();) {
      const fs::path directory = std::move(pending_.back());
      pending_.pop_back();
      visitDirectory(directory);
    }
    skipAlternateFormats(listing_);
    std::ranges::sort(listing_.graphs, {}, &GraphFile::file);
    std::ranges::sort(listing_.skipped, {}, &SkippedFile::file);
    return std::move(listing_);
  }

 private:
  [[nodiscard]] std::string getRelativePath(const fs::path& path) const {
    return path.lexically_relative(root_).generic_string();
  }

  void visitDirectory(const fs::path& directory) {
    std::error_code errorCode;
    // Symbolic links to directories are followed, because ranks are often collected that way. Each directory is visited
    // once, so cycles terminate.
    if (!visited_.insert(fs::canonical(directory, errorCode).string()).second) return;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory, errorCode)) visitEntry(entry);
    if (!errorCode) return;
    const Message cause = makeMessage("the directory cannot be read: %1", errorCode.message());
    if (directory == root_) throw Error(root_.string(), cause);
    listing_.skipped.push_back({getRelativePath(directory), cause, true});
  }

  void visitEntry(const fs::directory_entry& entry) {
    throwIfCanceled(stop_);
    if (isMacOsMetadata(entry.path().filename().string())) return;
    if (std::error_code errorCode; entry.is_directory(errorCode)) {
      pending_.push_back(entry.path());
    } else if (auto classified = classifyFile(entry.path(), getRelativePath(entry.path()), buffer_);
               classified.index() == 0) {
      listing_.graphs.emplace_back(std::get<GraphFile>(std::move(classified))).stamp = getFileStamp(entry.path());
    } else {
      listing_.skipped.push_back(std::get<SkippedFile>(std::move(classified)));
    }
  }

  fs::path root_;
  std::stop_token stop_;
  std::vector<fs::path> pending_;
  absl::flat_hash_set<std::string> visited_;
  FileBuffer buffer_;
  DirectoryListing listing_;
};

}  // namespace

DirectoryListing listDirectory(const fs::path& directory, const std::stop_token& stop) {
  return DirectoryScanner(directory, stop).scan();
}

std::string getProcessDirectory(const std::string& file) {
  fs::path directory;
  for (const fs::path& component : fs::path(file).parent_path()) {
    if (component == "verbose_ir_files") break;
    directory /= component;
  }
  return directory.generic_string();
}

}  // namespace passlens
