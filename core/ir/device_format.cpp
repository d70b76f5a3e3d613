#include "core/ir/device_format.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace passlens {
namespace {

constexpr int64_t kTileSize = 16;

/// A dimension whose arithmetic propagates the unknown size -1.
struct Extent {
  int64_t size;

  Extent(int64_t value) : size(value) {}  // NOLINT(google-explicit-constructor)
  friend Extent operator*(Extent a, Extent b) { return a.size < 0 || b.size < 0 ? -1 : a.size * b.size; }
  friend Extent operator+(Extent a, Extent b) { return a.size < 0 || b.size < 0 ? -1 : a.size + b.size; }
};

Extent countBlocks(Extent extent, int64_t blockSize) {
  return extent.size < 0 ? -1 : (extent.size + blockSize - 1) / blockSize;
}

Shape makeShape(std::initializer_list<Extent> extents) {
  Shape shape;
  for (const Extent extent : extents) shape.push_back(extent.size);
  return shape;
}

using OptionalShape = std::optional<Shape>;

OptionalShape computeFractalZShape(const Shape& shape, const FormatParameters& parameters) {
  const int64_t c0 = parameters.blockSize;
  if (parameters.groupCount <= 1)
    return makeShape(
        {countBlocks(shape[1], c0) * shape[2] * shape[3], countBlocks(shape[0], kTileSize), kTileSize, c0});
  if (shape[0] <= 0 || shape[1] <= 0) return Shape{-1, -1, kTileSize, c0};
  if (shape[0] % parameters.groupCount != 0) return {};
  const int64_t outputsPerGroup = shape[0] / parameters.groupCount;
  const int64_t groupsPerBlock = computeGroupsPerBlock(outputsPerGroup, shape[1], parameters);
  return makeShape({countBlocks(parameters.groupCount, groupsPerBlock) * countBlocks(groupsPerBlock * shape[1], c0) *
                        shape[2] * shape[3],
                    countBlocks(groupsPerBlock * outputsPerGroup, kTileSize), kTileSize, c0});
}

OptionalShape computeFractalNzShape(const Shape& hostShape, const FormatParameters& parameters) {
  const int64_t c0 = parameters.blockSize;
  if (hostShape.size() == 1 && (hostShape[0] == 1 || hostShape[0] % c0 == 0)) return hostShape;
  Shape shape = hostShape.size() == 1 ? Shape{1, hostShape[0]} : hostShape;
  const Shape tileShape =
      makeShape({countBlocks(shape.back(), c0), countBlocks(shape[shape.size() - 2], kTileSize), kTileSize, c0});
  shape.resize(shape.size() - 2);
  shape.append_range(tileShape);
  return shape;
}

OptionalShape computeFractalZnLstmShape(const Shape& shape, const FormatParameters& /*parameters*/) {
  if (shape[0] < 0 || shape[1] < 0) return Shape{-1, -1, kTileSize, kTileSize};
  const int64_t hiddenSize = shape[0] / 4;
  if (shape[0] % 4 != 0 || shape[1] < hiddenSize) return {};
  return makeShape({countBlocks(shape[1] - hiddenSize, kTileSize) + countBlocks(hiddenSize, kTileSize),
                    countBlocks(hiddenSize, kTileSize) * 4, kTileSize, kTileSize});
}

/// Returns the number of tiles for `columnCount` columns when each gate is padded separately. Returns `std::nullopt` if
/// `hiddenSize` is not positive or does not divide `columnCount`.
std::optional<Extent> countGateTiles(int64_t columnCount, int64_t hiddenSize) {
  if (hiddenSize <= 0 || (columnCount > 0 && columnCount % hiddenSize != 0)) return {};
  return countBlocks(columnCount, hiddenSize) * countBlocks(hiddenSize, kTileSize);
}

OptionalShape computeFractalZnRnnShape(const Shape& hostShape, const FormatParameters& parameters) {
  const auto columnTileCount =
      hostShape.size() == 2 ? countGateTiles(hostShape[1], parameters.hiddenSize) : std::nullopt;
  if (!columnTileCount) return {};
  const bool hasInputAndHiddenRows = hostShape[0] == parameters.inputSize + parameters.hiddenSize;
  return makeShape({hasInputAndHiddenRows
                        ? countBlocks(parameters.inputSize, kTileSize) + countBlocks(parameters.hiddenSize, kTileSize)
                        : countBlocks(hostShape[0], kTileSize),
                    *columnTileCount, kTileSize, kTileSize});
}

OptionalShape computeRnnBiasShape(const Shape& hostShape, const FormatParameters& parameters) {
  const auto tileCount = hostShape.size() == 1 ? countGateTiles(hostShape[0], parameters.hiddenSize) : std::nullopt;
  return tileCount ? OptionalShape(makeShape({*tileCount * kTileSize})) : std::nullopt;
}

OptionalShape computeChannelLastShape(const Shape& hostShape, const FormatParameters& /*parameters*/) {
  Shape shape = hostShape;
  if (shape.size() > 2) std::rotate(shape.begin() + 1, shape.begin() + 2, shape.end());
  return shape;
}

struct ShapeRule {
  Format::Kind format;
  size_t rank;  ///< The rank to which the host shape is padded first, or 0 for no padding.
  OptionalShape (*computeShape)(const Shape&, const FormatParameters&);
};

using ShapeRef = const Shape&;
using ParametersRef = const FormatParameters&;

constexpr auto kShapeRules = std::to_array<ShapeRule>({
    {Format::NC1HWC0, 4,
     [](ShapeRef shape, ParametersRef parameters) -> OptionalShape {
       return makeShape(
           {shape[0], countBlocks(shape[1], parameters.blockSize), shape[2], shape[3], parameters.blockSize});
     }},
    {Format::FractalZ, 4, computeFractalZShape},
    {Format::FractalNz, 0, computeFractalNzShape},
    {Format::NHWC, 4,
     [](ShapeRef shape, ParametersRef) -> OptionalShape { return Shape{shape[0], shape[2], shape[3], shape[1]}; }},
    {Format::HWCN, 4,
     [](ShapeRef shape, ParametersRef) -> OptionalShape { return Shape{shape[2], shape[3], shape[1], shape[0]}; }},
    {Format::CHWN, 4,
     [](ShapeRef shape, ParametersRef) -> OptionalShape { return Shape{shape[1], shape[2], shape[3], shape[0]}; }},
    {Format::ChannelLast, 0, computeChannelLastShape},
    {Format::NC1HWC0C04, 4,
     [](ShapeRef shape, ParametersRef) -> OptionalShape {
       return makeShape({shape[0], countBlocks(shape[1], 4), shape[2], shape[3], 4});
     }},
    {Format::FractalZC04, 4,
     [](ShapeRef shape, ParametersRef) {
       return shape[1] > 4 ? OptionalShape()
                           : makeShape({countBlocks(Extent(4) * shape[2] * shape[3], kTileSize),
                                        countBlocks(shape[0], kTileSize), kTileSize, kTileSize});
     }},
    {Format::C1HWNCoC0, 4,
     [](ShapeRef shape, ParametersRef parameters) -> OptionalShape {
       return makeShape({countBlocks(shape[1], parameters.blockSize), shape[2], shape[3], shape[0],
                         parameters.blockSize, parameters.blockSize});
     }},
    {Format::NDC1HWC0, 5,
     [](ShapeRef shape, ParametersRef parameters) -> OptionalShape {
       return makeShape(
           {shape[0], shape[2], countBlocks(shape[1], parameters.blockSize), shape[3], shape[4], parameters.blockSize});
     }},
    {Format::FractalZ3D, 5,
     [](ShapeRef shape, ParametersRef parameters) -> OptionalShape {
       return makeShape({countBlocks(shape[1], parameters.blockSize) * shape[2] * shape[3] * shape[4],
                         countBlocks(shape[0], kTileSize), kTileSize, parameters.blockSize});
     }},
    {Format::NDHWC, 5,
     [](ShapeRef shape, ParametersRef) -> OptionalShape {
       return Shape{shape[0], shape[2], shape[3], shape[4], shape[1]};
     }},
    {Format::DHWCN, 5,
     [](ShapeRef shape, ParametersRef) -> OptionalShape {
       return Shape{shape[2], shape[3], shape[4], shape[1], shape[0]};
     }},
    {Format::DHWNC, 5,
     [](ShapeRef shape, ParametersRef) -> OptionalShape {
       return Shape{shape[2], shape[3], shape[4], shape[0], shape[1]};
     }},
    {Format::FractalZnLstm, 4, computeFractalZnLstmShape},
    {Format::FractalZnRnn, 0, computeFractalZnRnnShape},
    {Format::NdRnnBias, 0, computeRnnBiasShape},
});

}  // namespace

std::optional<Shape> padShapeToRank(const Shape& hostShape, size_t rank, std::string_view reshapeType) {
  if (hostShape == Shape{-2}) return Shape(rank, -1);
  if (hostShape.size() >= rank) return hostShape.size() == rank ? std::optional(hostShape) : std::nullopt;
  const std::string_view axes = rank == 4 ? "NCHW" : "NCDHW";
  const bool isReshapeTypeValid =
      reshapeType.size() >= hostShape.size() && reshapeType.find_first_not_of(axes) == std::string_view::npos;
  Shape paddedShape(rank, 1);
  for (size_t i = 0; i < hostShape.size(); ++i)
    paddedShape[isReshapeTypeValid ? axes.find(reshapeType[i]) : i + 1] = hostShape[i];
  return paddedShape;
}

int64_t computeGroupsPerBlock(int64_t outputsPerGroup, int64_t inputsPerGroup, const FormatParameters& parameters) {
  return std::min(parameters.groupCount, std::lcm(std::lcm(inputsPerGroup, parameters.blockSize) / inputsPerGroup,
                                                  std::lcm(outputsPerGroup, kTileSize) / outputsPerGroup));
}

std::optional<Shape> computeDeviceShape(const Format& format, const Shape& hostShape,
                                        const FormatParameters& parameters) {
  if (format.isHostOrder()) return hostShape;
  const auto* rule = std::ranges::find(kShapeRules, format.getKind(), &ShapeRule::format);
  if (rule == kShapeRules.end()) return {};
  if (hostShape.empty()) return hostShape;
  // An LSTM weight is always registered with `CN`.
  const std::string_view reshapeType =
      format == Format::FractalZnLstm ? "CN" : std::string_view(parameters.reshapeType);
  const auto paddedShape = rule->rank == 0 ? hostShape : padShapeToRank(hostShape, rule->rank, reshapeType);
  return paddedShape ? rule->computeShape(*paddedShape, parameters) : std::nullopt;
}

std::optional<FormatParameters> inferFormatParameters(const DeviceType& device, const Shape& hostShape) {
  FormatParameters parameters{.blockSize =
                                  device.shape.empty() ? kTileSize : std::max<int64_t>(1, device.shape.back())};
  const int64_t maxGroupCount = device.format == Format::FractalZ && !hostShape.empty() ? hostShape[0] : 1;
  for (; parameters.groupCount <= maxGroupCount; ++parameters.groupCount) {
    for (const char* reshapeType : {"", "NC", "CN"}) {
      parameters.reshapeType = reshapeType;
      if (computeDeviceShape(device.format, hostShape, parameters) == device.shape) return parameters;
    }
  }
  return {};
}

}  // namespace passlens
