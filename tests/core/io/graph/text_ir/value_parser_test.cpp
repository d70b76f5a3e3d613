#include "core/io/graph/text_ir/value_parser.h"

#include <gmock/gmock.h>

#include "core/io/graph/text_ir/type_parser.h"

namespace passlens::text_ir {
namespace {

TEST(Values, PlainAndTypedSyntaxParseToEqualValues) {
  for (const auto& [plain, typed] : {std::pair("3", "I64(3)"),
                                     {"true", "Bool(1)"},
                                     {"0.500000", "F32(0.5)"},
                                     {"2.0", "F32(2)"},
                                     {"same", "\"same\""},
                                     {"(1, 2)", "(I64(1), I64(2))"},
                                     {"Float32", "F32"},
                                     {"U", "UMonad[U]"},
                                     {"None", "null"},
                                     {"", "\"\""}}) {
    EXPECT_EQ(parseValue(plain), parseValue(typed)) << plain;
    EXPECT_EQ(computeFingerprint(parseValue(plain)), computeFingerprint(parseValue(typed))) << plain;
  }
  EXPECT_NE(parseValue("1"), parseValue("true"));
  EXPECT_EQ(parseValue("-7"), Value{int64_t{-7}});
  EXPECT_EQ(parseValue("1e-08"), Value{1e-8});
  EXPECT_EQ(parseValue("F32(nan)"), parseValue("F32(nan)"));
}

TEST(Values, TensorLiteralKeepsElementsAndDropsPadding) {
  const Value value = parseValue("Tensor(shape=[2, 2], dtype=Int32, value=\n[[  1  20]\n [300   4]], name=w)");
  EXPECT_EQ(value, (Value{TensorLiteral{DType::Int32, {2, 2}, "[[1 20] [300 4]]"}}));
  EXPECT_TRUE(parseValue("Tensor(shape=[64], dtype=Float32, value= [...])").getIf<TensorLiteral>()->isElided());
}

TEST(Values, UnquotedStringCanContainCommasAndBraces) {
  const AttributeSet attributes =
      parseAttributes(R"(equation: ij, jk->ik, compile_info: , json: {"a": 1, "b": 2}, axis: (0, 1))");
  EXPECT_EQ(*attributes.find("equation"), Value{"ij, jk->ik"});
  EXPECT_EQ(*attributes.find("compile_info"), Value{""});
  EXPECT_EQ(*attributes.find("json"), Value{R"({"a": 1, "b": 2})"});
  EXPECT_EQ(formatValue(*attributes.find("axis")), "(0, 1)");
}

TEST(Values, FingerprintIgnoresAttributeOrder) {
  EXPECT_EQ(parseAttributes("a: 1, b: x").getFingerprint(), parseAttributes("b: x, a: 1").getFingerprint());
}

TEST(Values, DeeplyNestedValueParsesAsString) {
  const std::string deeplyNestedText = std::string(100'000, '(') + std::string(100'000, ')');
  EXPECT_EQ(formatValue(parseValue(deeplyNestedText)), deeplyNestedText);
}

TEST(Types, ParsesHostTypesOfAllReleases) {
  for (const char* entry :
       {"<Tensor[Float32]x[const vector][2, 3]>", "<Tensor[Float32]x(2, 3)>", "<Tensor[Float32], (2, 3)>",
        "<Ref[Tensor(F32)], (2, 3), ref_key=:w>", "<Ref[Tensor[Float32]], (2, 3), ref_key=w, is_parameter>",
        "<Tensor[Float32], (2, 3), value=...>"}) {
    EXPECT_EQ(formatType(parseHostType(entry)), "f32 2×3") << entry;
  }
  EXPECT_TRUE(parseHostType("<Ref[Tensor(F32)], (2)>").isRef);
  EXPECT_EQ(parseHostType("<UMonad, NoShape>").kind, Type::Kind::Monad);
  EXPECT_EQ(parseHostType("<null>").kind, Type::Kind::NotInferred);
  EXPECT_EQ(formatType(parseHostType("<Tensor[Complex64], ()>")), "c64 scalar");
}

TEST(Types, DynamicShapesKeepUnknownDimensions) {
  EXPECT_EQ(parseHostType("<Tensor[Float16], {shape:(-1, 3)|min shape:(1, 3)|max shape:(8, 3)}>").shape,
            (Shape{-1, 3}));
  EXPECT_EQ(parseHostType("<Tensor[Float16], (-2)>").shape, Shape{-2});
}

TEST(Types, ParsesRunLengthEncodedTuples) {
  const Type type = parseHostType(
      "<Tuple[Tensor[Float32]*2,Int64], TupleShape((4), (5, 6), NoShape), elements_use_flags={[const vector]{1, 1}}>");
  ASSERT_EQ(type.elements.size(), 3);
  EXPECT_EQ(formatType(*type.elements[1]), "f32 5×6");
  EXPECT_EQ(type.elements[2]->kind, Type::Kind::Scalar);
  EXPECT_TRUE(areTypesCompatible(type, parseHostType("<Tuple[Tensor[Float32]*2,Int64]>")));
  EXPECT_EQ(parseHostType("<Tuple[Tuple[Bool*60000]*60000]>").kind, Type::Kind::Other);  // Too large to expand.
}

TEST(Types, ParsesDeviceTypesOfAllReleases) {
  const KernelSignature kernel = parseKernelSignature(
      "(<Float16xFracZ[const vector][18, 1, 16, 16]>, <Complex64xDefaultFormat[const vector]{}>) -> "
      "(<Float16xFRACTAL_Z[const vector]{18, 1, 16, 16}>, <Float16>, <kTypeUnknownxND[const vector]{[0]:{2}, "
      "[1]:{3}}>)");
  EXPECT_EQ(kernel.inputs[0], kernel.outputs[0]);
  EXPECT_EQ(kernel.inputs[0].format.getName(), "FracZ");
  EXPECT_EQ(kernel.inputs[1], (DeviceType{DType::Complex64, Format::Default, {}}));
  EXPECT_EQ(kernel.outputs[1], (DeviceType{DType::Float16, Format(), {}}));
  EXPECT_EQ(kernel.outputs[2], (DeviceType{DType::fromName("Unknown"), Format::ND, {2, 3}}));
}

}  // namespace
}  // namespace passlens::text_ir
