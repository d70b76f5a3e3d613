#include "core/io/archive_reader.h"

#include <new>

#include <archive.h>

namespace passlens {

ArchiveReader::ArchiveReader(Formats formats) : handle_(archive_read_new(), archive_read_free) {
  if (!handle_) throw std::bad_alloc();
  // `archive_read_support_filter_all` would also run external programs, and search plain text for uuencoded blocks.
  for (const int filter : {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_LZMA,
                           ARCHIVE_FILTER_LZIP, ARCHIVE_FILTER_ZSTD, ARCHIVE_FILTER_LZ4, ARCHIVE_FILTER_COMPRESS})
    archive_read_support_filter_by_code(get(), filter);
  if (formats != Formats::Raw) {
    for (const int format :
         {ARCHIVE_FORMAT_TAR, ARCHIVE_FORMAT_ZIP, ARCHIVE_FORMAT_7ZIP, ARCHIVE_FORMAT_RAR, ARCHIVE_FORMAT_RAR_V5})
      archive_read_support_format_by_code(get(), format);
  }
  if (formats != Formats::Archives) {
    archive_read_support_format_raw(get());
    archive_read_support_format_empty(get());
  }
}

// NOLINTBEGIN(readability-make-member-function-const): opening changes the state of the handle
bool ArchiveReader::openFile(const std::filesystem::path& path, size_t blockSize) {
  return archive_read_open_filename(get(), path.string().c_str(), blockSize) == ARCHIVE_OK;
}

bool ArchiveReader::openMemory(std::string_view bytes) {
  return archive_read_open_memory(get(), bytes.data(), bytes.size()) == ARCHIVE_OK;
}
// NOLINTEND(readability-make-member-function-const)

std::string ArchiveReader::getErrorText() const {
  const char* text = archive_error_string(get());
  return text != nullptr ? text : "?";
}

}  // namespace passlens
