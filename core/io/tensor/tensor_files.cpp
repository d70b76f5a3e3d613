#include "core/io/tensor/tensor_files.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include "core/io/archive.h"
#include "core/io/compression.h"
#include "core/io/file.h"
#include "core/io/tensor/dump_iteration.h"
#include "core/io/tensor/npy.h"
#include "core/support/memory_limit.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;
using Wire = google::protobuf::internal::WireFormatLite;
using TensorMap = std::map<std::string, NamedTensor>;
using NameFilter = std::function<bool(const std::string&)>;

template <class Parse>
auto parseFile(const fs::path& path, const Parse& parse) {
  try {
    checkMemoryLimit(getFileSize(path));
    FileBuffer buffer(kMaxTensorFileBytes);
    return parse(buffer.readDecompressed(path));
  } catch (const Error& error) {
    throw Error(path.string(), error.getDiagnostic().cause);
  }
}

/// Calls `visitField(fieldNumber, bytes, integer)` for each length-delimited or varint field of the protobuf `message`.
void forEachField(std::string_view message, const std::function<void(int, std::string_view, uint64_t)>& visitField) {
  while (!message.empty()) {
    // Use one stream per field, because a stream is limited to 2 GiB and a checkpoint is not.
    google::protobuf::io::CodedInputStream stream(reinterpret_cast<const uint8_t*>(message.data()),
                                                  static_cast<int>(std::min<size_t>(message.size(), INT32_MAX)));
    const uint32_t tag = stream.ReadTag();
    const bool hasBytes = Wire::GetTagWireType(tag) == Wire::WIRETYPE_LENGTH_DELIMITED;
    const bool hasInteger = hasBytes || Wire::GetTagWireType(tag) == Wire::WIRETYPE_VARINT;
    uint64_t integer = 0;
    const bool isRead = tag != 0 && (hasInteger ? stream.ReadVarint64(&integer) : Wire::SkipField(&stream, tag));
    message.remove_prefix(static_cast<size_t>(stream.CurrentPosition()));
    if (!isRead || (hasBytes && integer > message.size()))
      throw Error(makeMessage("invalid or truncated checkpoint file"));
    const std::string_view bytes = message.substr(0, hasBytes ? integer : 0);
    if (hasInteger) visitField(Wire::GetTagFieldNumber(tag), bytes, integer);
    message.remove_prefix(bytes.size());
  }
}

fs::path getUncompressedName(const fs::path& path) { return removeCompressionExtension(path.filename().string()); }

TensorMap readNpyDirectory(const fs::path& directory, const NameFilter& isRequested) {
  TensorMap tensors;
  for (const fs::path& path : fs::directory_iterator(directory)) {
    const fs::path fileName = getUncompressedName(path);
    if (fileName.extension() != ".npy" || isMacOsMetadata(fileName.string()) || hasUncompressedCopy(path)) continue;
    const std::string name = decodeNpyFileStem(fileName.stem().string());
    if (isRequested(name)) tensors[name] = {readNpyFile(path), path.string()};
  }
  return tensors;
}

/// Descends from `directory` while its only entry is a directory, as in an archive that was made of one.
fs::path findContentDirectory(const fs::path& directory) {
  const std::vector<fs::path> entries(fs::directory_iterator(directory), {});
  return entries.size() == 1 && fs::is_directory(entries.front()) ? findContentDirectory(entries.front()) : directory;
}

}  // namespace

/// By field number, each entry (1) has a name (1) and a tensor (2) with dimensions (1), a dtype (2) and bytes (3). A
/// large tensor is split into several entries with the same name.
TensorMap parseCheckpoint(std::string_view file, const NameFilter& isRequested) {
  constexpr size_t kChecksumBytes = 17;
  if (file.size() >= kChecksumBytes && file.substr(file.size() - kChecksumBytes).starts_with("crc_num"))
    file.remove_suffix(kChecksumBytes);
  TensorMap tensors;
  forEachField(file, [&](int /*fieldNumber*/, std::string_view entry, uint64_t /*integer*/) {
    std::map<int, std::string_view> fields;
    forEachField(entry,
                 [&](int fieldNumber, std::string_view bytes, uint64_t /*integer*/) { fields[fieldNumber] = bytes; });
    if (!fields.contains(2) || !isRequested(std::string(fields[1]))) return;
    StoredTensor& tensor = tensors[std::string(fields[1])].tensor;
    tensor.shape.clear();
    forEachField(fields[2], [&](int fieldNumber, std::string_view bytes, uint64_t integer) {
      if (fieldNumber == 1) tensor.shape.push_back(static_cast<int64_t>(integer));
      if (fieldNumber == 2) tensor.dtype = DType::fromName(bytes);
      if (fieldNumber == 3) tensor.bytes += bytes;
    });
    if (tensor.shape == Shape{0} && !tensor.bytes.empty()) tensor.shape.clear();  // A scalar has the shape `{0}`.
  });
  return tensors;
}

StoredTensor readNpyFile(const fs::path& path) {
  return parseFile(path, [](std::string_view file) { return parseNpy(file); });
}

StoredTensor readTensorFile(const fs::path& path) {
  const auto name = device_dump::parseEntryName(path.filename().string());
  if (!name) return readNpyFile(path);
  if (name->port) return device_dump::readEntryTensor({.file = path});
  const auto tensors = runWithFileContext(path.string(), [&] { return device_dump::readCannHeader(path); });
  const auto output = std::ranges::find(tensors, device_dump::PortId(), &device_dump::CannTensor::port);
  if (output == tensors.end()) throw Error(path.string(), makeMessage("the CANN dump file contains no output tensor"));
  return device_dump::readEntryTensor({.file = path, .cannTensor = *output});
}

TensorMap readTensors(const fs::path& path, const NameFilter& isRequested, const fs::path& temporaryDirectory) {
  if (fs::is_directory(path)) return readNpyDirectory(path, isRequested);
  const fs::path fileName = getUncompressedName(path);
  if (fileName.extension() == ".npy")
    return {{decodeNpyFileStem(fileName.stem().string()), {readNpyFile(path), path.string()}}};
  TensorMap tensors;
  if (fileName.extension() == ".npz" || isArchive(path)) {
    const UnpackedArchive archive(path, temporaryDirectory, {}, {});
    if (!archive.getRejectedEntries().empty()) throw Error(path.string(), archive.getRejectedEntries().front().cause);
    tensors = runWithFileContext(
        path.string(), [&] { return readNpyDirectory(findContentDirectory(archive.getDirectory()), isRequested); });
  } else if (fileName.extension() == ".ckpt") {
    tensors = parseFile(path, [&](std::string_view file) { return parseCheckpoint(file, isRequested); });
  } else {
    throw Error(path.string(),
                makeMessage("unsupported input: expected a directory of .npy files, or a .npy, .npz or .ckpt file"));
  }
  for (auto& [name, tensor] : tensors) tensor.file = path.string();
  return tensors;
}

}  // namespace passlens
