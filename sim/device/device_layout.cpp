#include "sim/device/device_layout.h"

#include <algorithm>

#include "sim/tensor/strided_view.h"

namespace passlens::sim {
namespace {

using Offsets = DeviceLayout::Offsets;

constexpr int64_t kTileSize = 16;

int64_t padToTileSize(int64_t size) { return (size + kTileSize - 1) / kTileSize * kTileSize; }

bool hasDepthAxis(const Format& format) {
  return format == Format::NDHWC || format == Format::DHWCN || format == Format::DHWNC || format == Format::NDC1HWC0 ||
         format == Format::FractalZ3D;
}

template <class OffsetFunction>
Integers makeOffsetTable(int64_t count, const OffsetFunction& getOffset) {
  Integers offsets(static_cast<size_t>(count));
  for (int64_t i = 0; int64_t& entry : offsets) entry = getOffset(i++);
  return offsets;
}

/// Returns the offsets for the formats of (N, C, H, W) and (N, C, D, H, W) tensors. A row is a pair (n, c), and a
/// column is a pair (depth, pixel).
Offsets computeImageOffsets(const Format& format, const Shape& host, const Shape& device,
                            const FormatParameters& parameters) {
  const int64_t channelCount = host[1];
  const int64_t depth = host.size() == 5 ? host[2] : 1;
  const int64_t pixelCount = host[host.size() - 2] * host.back();
  const int64_t c0 = device.back();
  const int64_t c1 = (channelCount + c0 - 1) / c0;
  const auto makeOffsets = [&](const auto& getRowOffset, const auto& getColumnOffset) {
    return Offsets{makeOffsetTable(host[0] * channelCount,
                                   [&](int64_t i) { return getRowOffset(i / channelCount, i % channelCount); }),
                   makeOffsetTable(depth * pixelCount,
                                   [&](int64_t i) { return getColumnOffset(i / pixelCount, i % pixelCount); })};
  };
  const auto makeStridedOffsets = [&](int64_t batchStride, int64_t channelStride, int64_t pixelStride) {
    return makeOffsets([&](int64_t n, int64_t c) { return (n * batchStride) + (c * channelStride); },
                       [&](int64_t d, int64_t p) { return ((d * pixelCount) + p) * pixelStride; });
  };
  if (format == Format::NHWC || format == Format::NDHWC)
    return makeStridedOffsets(depth * pixelCount * channelCount, 1, channelCount);
  if (format == Format::HWCN || format == Format::DHWCN) return makeStridedOffsets(1, host[0], host[0] * channelCount);
  if (format == Format::DHWNC) return makeStridedOffsets(channelCount, 1, host[0] * channelCount);
  if (format == Format::CHWN) return makeStridedOffsets(1, pixelCount * host[0], host[0]);
  if (format == Format::C1HWNCoC0) {
    return makeOffsets(
        [&](int64_t n, int64_t c) { return (((c / c0 * pixelCount * host[0]) + n) * c0 * c0) + (c % c0 * (c0 + 1)); },
        [&](int64_t, int64_t p) { return p * host[0] * c0 * c0; });
  }
  if (format == Format::NC1HWC0 || format == Format::NC1HWC0C04 || format == Format::NDC1HWC0) {
    return makeOffsets(
        [&](int64_t n, int64_t c) { return (((n * depth * c1) + (c / c0)) * pixelCount * c0) + (c % c0); },
        [&](int64_t d, int64_t p) { return ((d * c1 * pixelCount) + p) * c0; });
  }
  const int64_t kernelPositionStride = device[1] * kTileSize * c0;
  if (format == Format::FractalZC04) {
    return makeOffsets([](int64_t n, int64_t c) { return (n * kTileSize) + c; },
                       [&](int64_t, int64_t p) { return (p / 4 * kernelPositionStride) + (p % 4 * 4); });
  }
  const int64_t groupCount = format == Format::FractalZ ? std::max<int64_t>(parameters.groupCount, 1) : 1;
  const int64_t outputChannelsPerGroup = host[0] / groupCount;
  const int64_t mergedGroupCount =
      groupCount > 1 ? computeGroupsPerBlock(outputChannelsPerGroup, channelCount, parameters) : 1;
  const int64_t blockCount = ((mergedGroupCount * channelCount) + c0 - 1) / c0;
  return makeOffsets(
      [&](int64_t n, int64_t c) {
        const int64_t group = n / outputChannelsPerGroup;
        const int64_t inputChannel = (group % mergedGroupCount * channelCount) + c;
        const int64_t outputChannel =
            (group % mergedGroupCount * outputChannelsPerGroup) + (n % outputChannelsPerGroup);
        return (((group / mergedGroupCount * blockCount) + (inputChannel / c0)) * pixelCount * kernelPositionStride) +
               (outputChannel * c0) + (inputChannel % c0);
      },
      [&](int64_t d, int64_t p) { return ((d * blockCount * pixelCount) + p) * kernelPositionStride; });
}

Offsets computeFractalNzOffsets(const Shape& host, const Shape& device) {
  const int64_t height = host.size() > 1 ? host[host.size() - 2] : 1;
  const int64_t c0 = device.back();
  const int64_t matrixStride = getCheckedElementCount(std::span(device).last(4));
  return {makeOffsetTable(getCheckedElementCount(host) / host.back(),
                          [&](int64_t r) { return (r / height * matrixStride) + (r % height * c0); }),
          makeOffsetTable(host.back(), [&](int64_t k) { return (k / c0 * padToTileSize(height) * c0) + (k % c0); })};
}

/// Returns the offsets for the recurrent formats, which pad each gate's columns, the input rows and the hidden-state
/// rows separately.
Offsets computeRecurrentOffsets(int64_t rowCount, int64_t columnCount, int64_t inputSize, int64_t hiddenSize) {
  const int64_t width = columnCount / hiddenSize * padToTileSize(hiddenSize);
  const int64_t columnStride = rowCount == 0 ? 1 : kTileSize;
  return {makeOffsetTable(std::max<int64_t>(rowCount, 1),
                          [&](int64_t k) {
                            const int64_t r = rowCount == inputSize + hiddenSize && k >= inputSize
                                                  ? k - inputSize + padToTileSize(inputSize)
                                                  : k;
                            return (r / kTileSize * width * kTileSize) + (r % kTileSize);
                          }),
          makeOffsetTable(columnCount, [&](int64_t j) {
            return ((j / hiddenSize * padToTileSize(hiddenSize)) + (j % hiddenSize)) * columnStride;
          })};
}

Offsets computeOffsets(const Format& format, const Shape& host, const Shape& device,
                       const FormatParameters& parameters) {
  const int64_t count = getCheckedElementCount(host);
  if (count == 0) return {};
  const bool isFlat =
      (format == Format::FractalNz && device == host) || (format == Format::ChannelLast && host.size() < 3);
  if (host.empty() || format.isHostOrder() || isFlat) {
    const int64_t width = host.empty() ? 1 : host.back();
    return {makeOffsetTable(count / width, [&](int64_t r) { return r * width; }),
            makeOffsetTable(width, std::identity())};
  }
  if (format == Format::FractalNz) return computeFractalNzOffsets(host, device);
  if (format == Format::NdRnnBias) return computeRecurrentOffsets(0, count, 0, parameters.hiddenSize);
  if (format == Format::FractalZnRnn)
    return computeRecurrentOffsets(host[0], host[1], parameters.inputSize, parameters.hiddenSize);
  if (format == Format::FractalZnLstm) {
    // Padded to rank 4, the weight has shape (4H, I + H, 1, 1), but it is still stored as the matrix (I + H, 4H).
    const int64_t gateColumnCount = host.size() == 4 ? host[0] : host.back();
    return computeRecurrentOffsets(count / gateColumnCount, gateColumnCount,
                                   (count / gateColumnCount) - (gateColumnCount / 4), gateColumnCount / 4);
  }
  if (format == Format::ChannelLast)
    return computeImageOffsets(Format::NHWC, {host[0], host[1], 1, count / host[0] / host[1]}, device, parameters);
  const size_t rank = hasDepthAxis(format) ? 5 : 4;
  return computeImageOffsets(format, padShapeToRank(host, rank, parameters.reshapeType).value_or(host), device,
                             parameters);
}

}  // namespace

int64_t getBlockSize(const DType& dtype) {
  return dtype == DType::Int8 || dtype == DType::UInt8 ? 2 * kTileSize : kTileSize;
}

DeviceLayout::DeviceLayout(const Format& format, const Shape& host, const FormatParameters& parameters)
    : hostShape_(host) {
  auto shape = computeDeviceShape(format, host, parameters);
  if (!shape)
    throw Error(makeMessage("format %1 is unknown, or incompatible with shape (%2) and the format parameters",
                            format.getName(), formatShape(host)));
  deviceShape_ = format == Format::NCDHW && !host.empty()
                     ? padShapeToRank(host, 5, parameters.reshapeType).value_or(host)
                     : std::move(*shape);
  offsets_ = computeOffsets(format, host, deviceShape_, parameters);
}

std::optional<DeviceLayout> DeviceLayout::fromDeviceType(const DeviceType& device, const Shape& host) {
  if (device.format.isHostOrder()) return DeviceLayout(Format::Default, host, {});
  const auto parameters = inferFormatParameters(device, host);
  return parameters ? std::optional(DeviceLayout(device.format, host, *parameters)) : std::nullopt;
}

int64_t DeviceLayout::getDeviceIndex(int64_t hostIndex) const {
  const auto index = static_cast<size_t>(hostIndex);
  return offsets_.rows[index / offsets_.columns.size()] + offsets_.columns[index % offsets_.columns.size()];
}

Integers DeviceLayout::computeHostIndices() const {
  Integers indices(static_cast<size_t>(getCheckedElementCount(deviceShape_)), -1);
  for (int64_t index = 0; const int64_t row : offsets_.rows) {
    for (const int64_t column : offsets_.columns) indices[static_cast<size_t>(row + column)] = index++;
  }
  return indices;
}

Tensor DeviceLayout::packToDevice(const Tensor& host) const {
  checkShapesCompatible(host.getElementCount() == getCheckedElementCount(hostShape_), host.getShape(), hostShape_);
  Tensor device(host.getDtype(), deviceShape_);
  host.visitData([&](const auto* values) { packToDevice(values, device.getMutableData(), sizeof *values); });
  return device;
}

Tensor DeviceLayout::unpackToHost(const Tensor& device) const {
  checkShapesCompatible(device.getElementCount() == getCheckedElementCount(deviceShape_), device.getShape(),
                        deviceShape_);
  Tensor host(device.getDtype(), hostShape_);
  device.visitData([&](const auto* values) { unpackToHost(values, host.getMutableData(), sizeof *values); });
  return host;
}

}  // namespace passlens::sim
