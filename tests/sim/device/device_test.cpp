#include "sim/device/device.h"

#include <bit>
#include <cmath>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "core/ir/element_types.h"
#include "sim/device/device_layout.h"
#include "sim/device/device_spec.h"
#include "sim/tensor/tensor_math.h"
#include "tests/support/files.h"
#include "tests/support/simulations.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;

/// Runs `test` on every instruction set that the machine supports.
void runOnEverySimdTarget(const std::function<void()>& test) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Rounding, Float16MatchesCompilerConversion) {
  std::vector<float> values;
  // The float bit pattern of every midpoint between two float16 values is a multiple of 2^12.
  for (uint32_t bits = 0x32000000; bits < 0x48000000; bits += 0x1000) {
    for (const uint32_t candidateBits : {bits - 1, bits, bits + 1, bits | 0x80000000U})
      values.push_back(std::bit_cast<float>(candidateBits));
  }
  values.insert(values.end(), {0, 3e38F, -HUGE_VALF});
  Doubles expected;
  for (const float value : values) expected.push_back(static_cast<double>(static_cast<Half>(value)));
  runOnEverySimdTarget([&] {
    EXPECT_TRUE(toDoubles(sim::roundToDtype(makeFloatTensor(values), DType::Float16)) == expected);
    EXPECT_TRUE(
        std::isnan(sim::roundToDtype(makeFloatTensor(std::vector<float>(33, NAN)), DType::Float16).getElement(5)));
  });
}

TEST(Rounding, BFloat16AndHf32RoundTiesToEven) {
  runOnEverySimdTarget([] {
    EXPECT_THAT(toDoubles(sim::roundToDtype(makeFloatTensor({1 + 0x1p-8F, 1 + 0x3p-8F, 3.4e38F}), DType::BFloat16)),
                ElementsAre(1, 1 + 0x1p-6, HUGE_VAL));
    EXPECT_THAT(toDoubles(sim::roundToDtype(makeFloatTensor({1 + 0x1p-12F, 1 + 0x1p-11F}), sim::kHf32Semantics)),
                ElementsAre(1, 1 + 0x1p-11));
  });
}

TEST(Rounding, ClampsFloatsAndWrapsIntegers) {
  EXPECT_THAT(toDoubles(sim::roundToDtype(makeFloatTensor({-1.9F, 300, NAN}), DType::Int8)), ElementsAre(-1, 127, 0));
  EXPECT_THAT(toDoubles(sim::roundToDtype(sim::Tensor::fromIntegers({300, -129}, {2}), DType::Int8)),
              ElementsAre(44, 127));
  EXPECT_THAT(toDoubles(sim::roundToDtype(makeFloatTensor({0.5F, 0}), DType::Bool)), ElementsAre(1, 0));
}

TEST(DeviceSpec, FindsEachDeviceByNameAndId) {
  EXPECT_EQ(sim::findDeviceByName("910"), sim::Device::Ascend910);
  EXPECT_EQ(sim::findDeviceByName("910b"), sim::Device::Ascend910b);
  EXPECT_EQ(sim::findDeviceByName("host"), sim::Device::Host);
  EXPECT_EQ(sim::findDeviceByName("310"), std::nullopt);
  for (const sim::DeviceSpec& spec : sim::getDeviceSpecs()) EXPECT_EQ(&sim::getDeviceSpec(spec.id), &spec);
}

TEST(DeviceLayout, MapsHostIndicesToExpectedDeviceIndices) {
  struct Example {
    const char* format;
    Shape host;
    int64_t hostIndex;
    int64_t deviceIndex;
    FormatParameters parameters;
  };
  for (const auto& [format, host, hostIndex, deviceIndex, parameters] :
       std::vector<Example>{{"NHWC", {2, 3, 2, 2}, 10, 8},
                            {"HWCN", {2, 3, 2, 2}, 10, 16},
                            {"ChannelLast", {2, 3, 4}, 9, 5},
                            {"NC1HWC0", {2, 20, 2, 3}, 224, 321},
                            {"NC1HWC0_C04", {2, 3, 2, 2}, 21, 22},
                            {"FracZ", {18, 20, 1, 2}, 717, 1810},
                            {"FRACTAL_Z", {8, 4, 1, 2}, 45, 342, {.groupCount = 2}},
                            {"FRACTAL_Z", {20, 1, 1, 2}, 35, 785, {.groupCount = 20}},
                            {"FRACTAL_Z_C04", {2, 3, 3, 3}, 50, 278},
                            {"FRACTAL_NZ", {18, 20}, 57, 545},
                            {"C1HWNCoC0", {1, 18, 1, 2}, 35, 785},
                            {"NDC1HWC0", {2, 18, 2, 1, 2}, 141, 177},
                            {"FRACTAL_Z_3D", {2, 18, 2, 1, 2}, 142, 1553},
                            {"FRACTAL_ZN_RNN", {43, 120}, 1711, 2577, {.inputSize = 13, .hiddenSize = 30}},
                            {"ND_RNN_BIAS", {120}, 31, 33, {.hiddenSize = 30}},
                            {"FRACTAL_ZN_LSTM", {8, 20}, 87, 1313}}) {
    const sim::DeviceLayout layout(Format::fromName(format), host, parameters);
    const sim::Tensor packed = layout.packToDevice(sim::makeIota(host));
    EXPECT_EQ(packed.getElement(deviceIndex), hostIndex) << format;
    EXPECT_EQ(toDoubles(layout.unpackToHost(packed)), toDoubles(sim::makeIota(host))) << format;
  }
}

TEST(DeviceLayout, SimdPathMatchesOffsetTables) {
  const sim::DeviceLayout layout(Format::NC1HWC0, {2, 35, 3, 7}, {});
  std::vector<uint16_t> host(1470);
  for (uint16_t next = 1; uint16_t& element : host) element = next++;
  runOnEverySimdTarget([&] {
    std::vector<uint16_t> device(2016, 9);
    layout.packToDevice(host.data(), device.data(), 2);
    for (size_t i = 0; const int64_t hostIndex : layout.computeHostIndices()) ASSERT_EQ(device[i++], hostIndex + 1);
    std::vector<uint16_t> unpacked(host.size());
    layout.unpackToHost(device.data(), unpacked.data(), 2);
    EXPECT_EQ(unpacked, host);
  });
}

TEST(DeviceLayout, InfersGroupsAndReshapeTypeFromDeviceShape) {
  EXPECT_TRUE(sim::DeviceLayout::fromDeviceType({DType::Float16, Format::FractalZ, {4, 1, 16, 16}}, {20, 1, 1, 2}));
  EXPECT_TRUE(sim::DeviceLayout::fromDeviceType({DType::Float16, Format::NC1HWC0, {2, 2, 1, 1, 16}}, {2, 20}));
  EXPECT_FALSE(sim::DeviceLayout::fromDeviceType({DType::Float16, Format::NC1HWC0, {3, 2, 1, 1, 16}}, {2, 20}));
  EXPECT_THAT(captureErrorMessage([] { sim::DeviceLayout(Format::NC1HWC0, {1, 2, 3, 4, 5}, {}); }),
              testing::HasSubstr("incompatible with shape"));
}

}  // namespace
}  // namespace passlens::test
