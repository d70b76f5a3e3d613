#include "sim/device/device_spec.h"

#include <algorithm>
#include <array>

namespace passlens::sim {
namespace {

constexpr auto kDeviceSpecs = std::to_array<DeviceSpec>({
    {.id = Device::Ascend910,
     .name = "910",
     .saturatesOnOverflow = true,
     .cubePrecision = CubePrecision::Float16,
     .flagsPropagatedOverflow = true},
    {.id = Device::Ascend910b, .name = "910b", .cubePrecision = CubePrecision::Hf32},
    {.id = Device::Host, .name = "host"},
});

}  // namespace

std::span<const DeviceSpec> getDeviceSpecs() { return kDeviceSpecs; }

const DeviceSpec& getDeviceSpec(Device device) { return *std::ranges::find(kDeviceSpecs, device, &DeviceSpec::id); }

std::optional<Device> findDeviceByName(std::string_view name) {
  const auto* spec = std::ranges::find(kDeviceSpecs, name, &DeviceSpec::name);
  return spec != kDeviceSpecs.end() ? std::optional(spec->id) : std::nullopt;
}

}  // namespace passlens::sim
