#include "core/io/tensor/cann_file.h"

#include <algorithm>
#include <array>

#include "cann.pb.h"
#include "core/io/file.h"
#include "core/io/graph_engine_dtypes.h"
#include "core/io/protobuf.h"

namespace passlens::device_dump {
namespace {

constexpr uint64_t kLengthFieldBytes = 8;

struct FormatId {
  int id;
  Format::Kind kind;
};

constexpr auto kFormatIds = std::to_array<FormatId>({
    {0, Format::NCHW},     {1, Format::NHWC},           {2, Format::ND},           {3, Format::NC1HWC0},
    {4, Format::FractalZ}, {12, Format::NC1HWC0C04},    {13, Format::FractalZC04}, {14, Format::CHWN},
    {16, Format::HWCN},    {25, Format::C1HWNCoC0},     {27, Format::NDHWC},       {29, Format::FractalNz},
    {30, Format::NCDHW},   {31, Format::DHWCN},         {32, Format::NDC1HWC0},    {33, Format::FractalZ3D},
    {36, Format::DHWNC},   {38, Format::FractalZnLstm}, {43, Format::NdRnnBias},   {44, Format::FractalZnRnn},
    {47, Format::ND},
});

/// Converts `id`, whose low byte selects the format. An unsupported format gets a name such as `FORMAT_5`.
Format convertFormatId(int id) {
  const auto* row = std::ranges::find(kFormatIds, id & 0xFF, &FormatId::id);
  return row == kFormatIds.end() ? Format::fromName("FORMAT_" + std::to_string(id)) : row->kind;
}

Error makeCorruptFileError() { return Error(makeMessage("the %1 file is corrupt or truncated", "CANN")); }

uint64_t parseHeaderLength(std::string_view header, uint64_t fileSize) {
  const auto length = readLittleEndian<uint64_t>(header, 0);
  if (fileSize < kLengthFieldBytes || length > fileSize - kLengthFieldBytes) throw makeCorruptFileError();
  return length;
}

}  // namespace

std::vector<CannTensor> parseCannHeader(std::string_view header, uint64_t fileSize) {
  const uint64_t length = parseHeaderLength(header, fileSize);
  const auto message = parseProtobuf<schema::cann::Header>(header.substr(kLengthFieldBytes, length), "CANN");
  std::vector<CannTensor> tensors;
  uint64_t offset = kLengthFieldBytes + length;
  const auto addTensors = [&](const auto& ports, bool isOutput) {
    for (size_t index = 0; const auto& port : ports) {
      if (port.size() > fileSize - offset) throw makeCorruptFileError();
      const auto& dims = port.shape().dims();
      tensors.push_back({{isOutput, index++},
                         {convertDtypeId(graph_engine::kDtypeIds, port.dtype()),
                          convertFormatId(port.format()),
                          {dims.begin(), dims.end()}},
                         offset,
                         port.size()});
      offset += port.size();
    }
  };
  addTensors(message.inputs(), false);
  addTensors(message.outputs(), true);
  return tensors;
}

std::vector<CannTensor> readCannHeader(const std::filesystem::path& path) {
  const uint64_t size = getFileSize(path);
  const uint64_t length = parseHeaderLength(readFileRange(path, 0, std::min(size, kLengthFieldBytes)), size);
  return parseCannHeader(readFileRange(path, 0, kLengthFieldBytes + length), size);
}

}  // namespace passlens::device_dump
