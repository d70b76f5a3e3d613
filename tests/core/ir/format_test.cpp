#include "core/ir/format.h"

#include <gmock/gmock.h>

#include "core/ir/type.h"

namespace passlens {
namespace {

TEST(Format, FormerNameIsKeptButComparesEqual) {
  const Format format = Format::fromName("FracZ");
  EXPECT_EQ(format.getName(), "FracZ");
  EXPECT_EQ(format.getCanonicalName(), "FRACTAL_Z");
  EXPECT_EQ(format, Format::fromName("FRACTAL_Z"));
  EXPECT_EQ(computeFingerprint(KernelSignature{.outputs = {{DType::Float16, format, {}}}}),
            computeFingerprint(KernelSignature{.outputs = {{DType::Float16, Format::FractalZ, {}}}}));
}

TEST(Format, UnlistedNameIsKeptAndComparedByText) {
  const Format format = Format::fromName("FORMAT_5");
  EXPECT_EQ(format.getKind(), Format::Unknown);
  EXPECT_EQ(format.getCanonicalName(), "FORMAT_5");
  EXPECT_EQ(format, Format::fromName("FORMAT_5"));
  EXPECT_NE(format, Format::fromName("FORMAT_6"));
  EXPECT_FALSE(format.empty());
  EXPECT_TRUE(Format::fromName("").empty());
}

TEST(Format, ClassifiesElementOrder) {
  for (const char* name : {"DefaultFormat", "ND", "NCHW", "NCDHW"})
    EXPECT_TRUE(Format::fromName(name).isHostOrder() && !Format::fromName(name).isBlocked()) << name;
  for (const char* name : {"NC1HWC0", "C1HWNCoC0", "FracZ", "FRACTAL_NZ", "FRACTAL_ZZ", "NHWC1C0"})
    EXPECT_TRUE(!Format::fromName(name).isHostOrder() && Format::fromName(name).isBlocked()) << name;
  for (const char* name : {"NHWC", "ChannelLast", "ND_RNN_BIAS", ""})
    EXPECT_TRUE(!Format::fromName(name).isHostOrder() && !Format::fromName(name).isBlocked()) << name;
}

}  // namespace
}  // namespace passlens
