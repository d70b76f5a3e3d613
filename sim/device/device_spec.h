// Describes the numerics of each simulated device as data.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace passlens::sim {

/// Identifies a `DeviceSpec`. Behavior depends on the fields of the spec, never on this id.
enum class Device : uint8_t { Ascend910, Ascend910b, Host };

/// The precision in which a cube unit reads float32 operands.
enum class CubePrecision : uint8_t {
  Float16,  ///< Every operand is rounded to float16, which may overflow.
  Hf32,     ///< The operands of a convolution are rounded to HF32. Those of a matrix product are exact.
  Float32,
};

struct DeviceSpec {
  Device id = Device::Host;
  std::string_view name;  ///< The name in `--device` and in project files.
  /// Whether an infinite result is clamped to the range of its dtype and NaN becomes 0, instead of following IEEE 754.
  bool saturatesOnOverflow = false;
  CubePrecision cubePrecision = CubePrecision::Float32;
  /// Whether a kernel that propagates an earlier overflow also sets the float-status flag.
  bool flagsPropagatedOverflow = false;
};

/// Returns the specs of all devices. The first is the default device.
std::span<const DeviceSpec> getDeviceSpecs();
const DeviceSpec& getDeviceSpec(Device device);
/// Returns the device whose `DeviceSpec::name` is `name`, or `std::nullopt`.
std::optional<Device> findDeviceByName(std::string_view name);

}  // namespace passlens::sim
