#include "core/ir/dtype.h"

#include <gmock/gmock.h>

#include "core/ir/type.h"

namespace passlens {
namespace {

TEST(DType, NameAndAbbreviationGiveTheSameDtype) {
  EXPECT_EQ(DType::fromName("Float16"), DType::Float16);
  EXPECT_EQ(DType::fromName("F16").getName(), "Float16");
  EXPECT_EQ(DType::findByName("U8"), DType(DType::UInt8));
}

TEST(DType, OnlyParseAcceptsDisplayNames) {
  EXPECT_EQ(DType::parse("bf16"), DType(DType::BFloat16));
  EXPECT_FALSE(DType::findByName("bf16"));
  EXPECT_FALSE(DType::parse("half"));
  EXPECT_FALSE(DType::parse(""));
}

TEST(DType, UnlistedNameIsKeptAndComparedByText) {
  const DType monad = DType::fromName("UMonad");
  EXPECT_FALSE(monad.isNumeric());
  EXPECT_FALSE(monad.empty());
  EXPECT_EQ(monad.getDisplayName(), "UMonad");
  EXPECT_EQ(monad.getByteSize(), 0);
  EXPECT_EQ(monad, DType::fromName("UMonad"));
  EXPECT_NE(monad, DType::fromName("IOMonad"));
  EXPECT_NE(monad, DType());
  EXPECT_TRUE(DType::fromName("").empty());
}

TEST(DType, ByteSizeMatchesTheBitWidthInTheName) {
  for (const auto& [prefix, bitWidths] : {std::pair("Int", std::vector{8U, 16U, 32U, 64U}),
                                          {"UInt", {8U, 16U, 32U, 64U}},
                                          {"Float", {16U, 32U, 64U}},
                                          {"BFloat", {16U}},
                                          {"Complex", {64U, 128U}}}) {
    for (const unsigned bitWidth : bitWidths) {
      const std::string name = prefix + std::to_string(bitWidth);
      const DType dtype = DType::fromName(name);
      EXPECT_EQ(dtype.getName(), name);
      EXPECT_EQ(dtype.getByteSize(), bitWidth / 8) << name;
      EXPECT_EQ(dtype.isFloatingPoint(), name.contains("Float")) << name;
    }
  }
}

TEST(DType, FindsMindSporeIdsAndNumpyNames) {
  EXPECT_EQ(DType::findByTypeId(43), DType(DType::Float32));
  EXPECT_FALSE(DType::findByTypeId(-1));
  EXPECT_EQ(DType::findByNumpyName("|b1"), DType(DType::Bool));
  EXPECT_FALSE(DType::findByNumpyName(""));  // BFloat16 has no NumPy name.
}

TEST(DType, FingerprintDependsOnTheNameAndNotOnItsAddress) {
  const TypePtr first = makeScalarType(DType::fromName("String"));
  EXPECT_EQ(computeFingerprint(*first), computeFingerprint(*makeScalarType(DType::fromName("String"))));
  EXPECT_NE(computeFingerprint(*first), computeFingerprint(*makeScalarType(DType::fromName("Func"))));
}

}  // namespace
}  // namespace passlens
