// A libarchive reader with the compression filters and archive formats that PassLens supports.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct archive;

namespace passlens {

class ArchiveReader {
 public:
  /// `Raw` presents the decompressed input as one entry. `Any` does so only if the input is not an archive.
  enum class Formats : uint8_t { Archives, Raw, Any };

  explicit ArchiveReader(Formats formats);

  /// Both return false on failure. `bytes` must outlive the reader.
  [[nodiscard]] bool openFile(const std::filesystem::path& path, size_t blockSize = size_t{1} << 14U);
  [[nodiscard]] bool openMemory(std::string_view bytes);

  [[nodiscard]] archive* get() const { return handle_.get(); }
  [[nodiscard]] std::string getErrorText() const;

 private:
  std::unique_ptr<archive, int (*)(archive*)> handle_;
};

}  // namespace passlens
