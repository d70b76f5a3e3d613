#include "core/io/file.h"

#include <algorithm>
#include <ctime>
#include <fstream>
#include <vector>

#include <sys/stat.h>

#include "core/io/compression.h"
#include "core/support/diagnostic.h"
#include "core/support/huge_pages.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

Error makeReadError(std::error_code errorCode = {errno, std::generic_category()}) {
  return Error(makeMessage("the file cannot be read: %1", errorCode.message()));
}

void checkFileSizeLimit(uintmax_t maxBytes, uintmax_t size) {
  if (size > maxBytes) throw Error(makeMessage("the file is larger than the limit of %1 GiB", maxBytes >> 30U));
}

size_t readBytes(char* bytes, size_t size, std::ifstream& file) {
  if (!file.is_open() || file.read(bytes, static_cast<std::streamsize>(size)).bad()) throw makeReadError();
  return static_cast<size_t>(file.gcount());
}

}  // namespace

uint64_t getFileSize(const fs::path& path) {
  std::error_code errorCode;
  const uintmax_t size = fs::file_size(path, errorCode);
  if (errorCode) throw makeReadError(errorCode);
  return size;
}

std::string_view FileBuffer::readFile(const fs::path& path, size_t limit) {
  const size_t requestedBytes = std::min<uintmax_t>(getFileSize(path), limit);
  checkFileSizeLimit(maxBytes_, requestedBytes);
  if (requestedBytes > capacity_) {
    capacity_ = requestedBytes + (requestedBytes / 4);
    bytes_ = std::make_unique_for_overwrite<char[]>(capacity_);  // NOLINT(*-avoid-c-arrays)
    adviseHugePages(bytes_.get(), capacity_);
  }
  std::ifstream file(path, std::ios::binary);
  return {bytes_.get(), readBytes(bytes_.get(), requestedBytes, file)};
}

std::string_view FileBuffer::readDecompressed(const fs::path& path) {
  const std::string_view bytes = readFile(path);
  std::optional<std::string> decompressed = decompressBytes(bytes, maxBytes_);
  if (!decompressed) return bytes;
  decompressed_ = std::move(*decompressed);
  return decompressed_;
}

std::string readFileRange(const fs::path& path, uint64_t offset, uint64_t size) {
  const uint64_t fileSize = getFileSize(path);
  if (offset > fileSize || size > fileSize - offset)
    throw Error(makeMessage("the file ends before the %1 bytes at %2", size, offset));
  checkFileSizeLimit(kMaxTensorFileBytes, size);
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(offset));
  bytes.resize(readBytes(bytes.data(), size, file));
  return bytes;
}

Fingerprint computeFileFingerprint(const fs::path& path) {
  constexpr size_t kChunkBytes = size_t{1} << 17U;
  thread_local std::vector<char> chunk(kChunkBytes);
  checkFileSizeLimit(kMaxGraphFileBytes, getFileSize(path));
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_64bits_reset(state.get());
  std::ifstream file(path, std::ios::binary);
  while (const size_t size = readBytes(chunk.data(), kChunkBytes, file))
    XXH3_64bits_update(state.get(), chunk.data(), size);
  return XXH3_64bits_digest(state.get());
}

Fingerprint FileStamp::computeFingerprint() const {
  return combineFingerprints(size, static_cast<Fingerprint>(modified.time_since_epoch().count()), inode,
                             static_cast<Fingerprint>(statusChanged));
}

bool FileStamp::isStable() const { return std::time(nullptr) > statusChanged + 1; }

FileStamp getFileStamp(const fs::path& path) {
  struct stat status{};
  if (stat(path.string().c_str(), &status) != 0) return {};
  std::error_code ignoredErrorCode;
  return {static_cast<uintmax_t>(status.st_size), fs::last_write_time(path, ignoredErrorCode), status.st_ino,
          status.st_ctime};
}

bool isContainedPath(const fs::path& path) {
  const fs::path normalizedPath = path.lexically_normal();
  return !normalizedPath.empty() && !normalizedPath.has_root_path() && *normalizedPath.begin() != "..";
}

std::string makeNaturalSortKey(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const size_t digitCount = std::min(name.find_first_not_of("0123456789"), name.size());
    if (digitCount > 0) key += {'0', static_cast<char>(digitCount)};
    key += name.substr(0, std::max<size_t>(digitCount, 1));
    name.remove_prefix(std::max<size_t>(digitCount, 1));
  }
  return key;
}

}  // namespace passlens
