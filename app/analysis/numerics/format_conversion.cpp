#include "app/analysis/numerics/format_conversion.h"

#include "core/support/diagnostic.h"
#include "sim/device/device_layout.h"

namespace passlens {

ConvertedTensor convertTensorFormat(const StoredTensor& input, const FormatConversion& conversion,
                                    const std::string& inputFile) {
  const sim::DeviceLayout source(conversion.source, conversion.hostShape, conversion.parameters);
  const sim::DeviceLayout target(conversion.target, conversion.hostShape, conversion.parameters);
  const bool needsUnpacking = !conversion.source.isHostOrder();
  if (computeElementCount(source.getDeviceShape()) != computeElementCount(input.shape) ||
      (needsUnpacking && source.getDeviceShape() != input.shape))
    throw Error(inputFile, makeMessage("shape mismatch: expected (%4) for host shape (%3) in format %2, got (%1)",
                                       formatShape(input.shape), conversion.source.getName(),
                                       formatShape(conversion.hostShape), formatShape(source.getDeviceShape())));

  const size_t elementSize = input.dtype.getByteSize();
  const auto makeZeroBuffer = [elementSize](const Shape& shape) {
    return std::string(static_cast<size_t>(sim::getCheckedElementCount(shape)) * elementSize, '\0');
  };
  std::string hostBuffer = needsUnpacking ? makeZeroBuffer(conversion.hostShape) : std::string();
  StoredTensor output{input.dtype, target.getDeviceShape(), makeZeroBuffer(target.getDeviceShape())};
  const auto start = std::chrono::steady_clock::now();
  if (needsUnpacking) source.unpackToHost(input.bytes.data(), hostBuffer.data(), elementSize);
  target.packToDevice(needsUnpacking ? hostBuffer.data() : input.bytes.data(), output.bytes.data(), elementSize);
  return {std::move(output), std::chrono::steady_clock::now() - start};
}

}  // namespace passlens
