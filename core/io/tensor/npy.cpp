#include "core/io/tensor/npy.h"

#include <algorithm>
#include <charconv>
#include <format>
#include <span>

#include <absl/strings/numbers.h>

#include "core/io/file.h"
#include "core/io/text_scanning.h"
#include "core/support/diagnostic.h"
#include "core/support/strings.h"

namespace passlens {
namespace {

constexpr std::string_view kMagic("\x93NUMPY\x01\x00", 8);
constexpr size_t kAlignment = 64;

/// Returns the text between `openDelimiter` and `closeDelimiter` that follows `key` in the `header` dictionary. Throws
/// an `Error` if it is missing.
std::string_view getHeaderField(std::string_view header, std::string_view key, char openDelimiter,
                                char closeDelimiter) {
  const size_t startOffset = header.find(openDelimiter, header.find(':', header.find(key)));
  if (startOffset == std::string_view::npos) throw Error(makeMessage("the .npy header has no field %1", key));
  return header.substr(startOffset + 1, header.find(closeDelimiter, startOffset + 1) - startOffset - 1);
}

/// Converts `bytes` from Fortran order, in which the first axis varies fastest, to row-major order.
std::string convertToRowMajor(std::string_view bytes, const Shape& shape, size_t elementBytes) {
  std::string ordered(bytes.size(), '\0');
  for (size_t sourceIndex = 0; sourceIndex < bytes.size() / elementBytes; ++sourceIndex) {
    size_t targetIndex = 0;
    for (size_t remainder = sourceIndex; const int64_t size : shape) {
      targetIndex = (targetIndex * static_cast<size_t>(size)) + (remainder % static_cast<size_t>(size));
      remainder /= static_cast<size_t>(size);
    }
    bytes.copy(&ordered[targetIndex * elementBytes], elementBytes, sourceIndex * elementBytes);
  }
  return ordered;
}

}  // namespace

StoredTensor parseNpy(std::string_view file, NpySizeSource sizeSource) {
  if (file.size() < 12 || !file.starts_with(kMagic.substr(0, 6)))
    throw Error(makeMessage("invalid .npy file: the NumPy signature is missing"));
  const size_t startOffset = file[6] == 1 ? 10 : 12;
  const size_t length = readLittleEndian<uint32_t>(file.substr(0, startOffset), kMagic.size());
  const std::string_view header = file.substr(startOffset, length);
  const std::string_view bytes = file.substr(startOffset + header.size());

  std::string type(getHeaderField(header, "descr", '\'', '\''));
  const bool isBigEndian = type.starts_with('>');
  if (isBigEndian) type[0] = '<';
  StoredTensor tensor{.dtype = type == "<h2" ? DType::BFloat16 : DType::findByNumpyName(type).value_or(DType())};
  if (tensor.dtype.empty())
    throw Error(makeMessage("unsupported dtype: expected a MindSpore numeric type, got %1", type));
  for (const std::string_view size : splitString(getHeaderField(header, "shape", '(', ')'), ',')) {
    if (!text_ir::trimWhitespace(size).empty() &&
        !absl::SimpleAtoi({size.data(), size.size()}, &tensor.shape.emplace_back()))
      throw Error(makeMessage("invalid shape in the .npy header: expected a tuple of integers"));
  }
  const size_t elementBytes = tensor.dtype.getByteSize();
  const auto hasMatchingSize = [&] {
    return bytes.size() % elementBytes == 0 && computeElementCount(tensor.shape) == bytes.size() / elementBytes;
  };
  if (sizeSource == NpySizeSource::Payload && !hasMatchingSize())
    tensor.shape = {static_cast<int64_t>(bytes.size() / elementBytes)};
  if (!hasMatchingSize())
    throw Error(makeMessage("data size mismatch: expected the data of shape (%2), got %1 bytes", bytes.size(),
                            formatShape(tensor.shape)));
  const bool isFortran = getHeaderField(header, "fortran_order", ' ', ',') == "True";
  tensor.bytes = isFortran ? convertToRowMajor(bytes, tensor.shape, elementBytes) : std::string(bytes);
  for (size_t offset = 0; isBigEndian && offset < bytes.size(); offset += elementBytes)
    std::ranges::reverse(std::span(tensor.bytes).subspan(offset, elementBytes));
  return tensor;
}

std::string decodeNpyFileStem(std::string_view stem) {
  std::string name;
  for (size_t i = 0; i < stem.size(); ++i) {
    uint8_t code = 0;
    const bool isEscape = stem[i] == '%' && i + 2 < stem.size() &&
                          std::from_chars(&stem[i + 1], &stem[i + 1] + 2, code, 16).ptr == &stem[i + 1] + 2;
    name += isEscape ? static_cast<char>(code) : stem[i];
    i += isEscape ? 2 : 0;
  }
  return name;
}

std::string makeNpyHeader(const DType& dtype, const Shape& shape) {
  if (dtype.getNumpyName().empty())
    throw Error(makeMessage("the .npy format does not support the dtype %1", dtype.getName()));
  std::string sizes;
  for (const int64_t size : shape) sizes += std::to_string(size) + ",";
  std::string text =
      std::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", dtype.getNumpyName(), sizes);
  text.append(kAlignment - 1 - ((kMagic.size() + 2 + text.size()) % kAlignment), ' ') += '\n';
  return std::string(kMagic) + static_cast<char>(text.size() & 0xFFU) + static_cast<char>(text.size() >> 8U) + text;
}

std::string encodeNpyFileName(std::string_view parameterName) {
  std::string name;
  for (const char c : parameterName) {
    const bool isReserved = std::string_view("/\\%").contains(c) || static_cast<unsigned char>(c) < ' ';
    name += isReserved ? std::format("%{:02X}", static_cast<unsigned char>(c)) : std::string(1, c);
  }
  return name + ".npy";
}

}  // namespace passlens
