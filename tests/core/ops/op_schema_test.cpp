#include "core/ops/op_schema.h"

#include <set>

#include <gtest/gtest.h>

#include "core/ops/operators.h"
#include "sim/kernels/kernel_registry.h"

namespace passlens {
namespace {

TEST(OpSchema, EachNameAndAliasBelongsToOneSchema) {
  for (const OpSchema& schema : getOpSchemas()) {
    EXPECT_EQ(findOpSchema(schema.name), &schema) << schema.name;
    for (const std::string_view alias : schema.aliases) EXPECT_EQ(findOpSchema(alias), &schema) << alias;
  }
}

TEST(OpSchema, ParameterNamesAreUniqueAndOnlyFirstIsVariadic) {
  const auto checkParameters = [](std::string_view op, std::span<const OpParameter> parameters) {
    std::set<std::string_view> names;
    for (const OpParameter& parameter : parameters) {
      EXPECT_TRUE(names.empty() || parameter.role != OpParameter::Role::Variadic) << op;
      EXPECT_TRUE(names.insert(parameter.name).second) << op << ": " << parameter.name;
    }
  };
  for (const OpSchema& schema : getOpSchemas()) {
    checkParameters(schema.name, schema.parameters);
    for (const DialectSignature& signature : schema.dialectSignatures)
      checkParameters(schema.name, signature.parameters);
  }
}

TEST(OpSchema, AliasResolvesToCanonicalName) {
  ASSERT_NE(findOpSchema("TensorAdd"), nullptr);
  EXPECT_EQ(findOpSchema("TensorAdd")->name, "Add");
  EXPECT_EQ(findOpSchema("CustomOperator"), nullptr);
}

TEST(OpSchema, EachKernelIsRegisteredOnceUnderCanonicalName) {
  for (const sim::KernelFamily& family : sim::getKernelFamilies()) {
    for (const sim::Kernel& kernel : family.kernels) {
      const OpSchema* schema = findOpSchema(kernel.name);
      ASSERT_NE(schema, nullptr) << kernel.name;
      EXPECT_EQ(schema->name, kernel.name);
      EXPECT_EQ(sim::findKernel(kernel.name), &kernel) << kernel.name;
    }
  }
}

TEST(OpSchema, CategoryDoesNotDependOnSubstringsOfName) {
  EXPECT_EQ(getOpCategory({.op = "AllReduce"}), OpCategory::Control);
  EXPECT_EQ(getOpCategory({.op = "ApplyRotaryPosEmb"}), OpCategory::Arithmetic);
  EXPECT_EQ(getOpCategory({.op = "CustomConvolution"}), OpCategory::Arithmetic);
}

TEST(OpSchema, OperatorsOfAllDialectsHaveCategories) {
  EXPECT_EQ(getOpCategory({.op = "ApplyMomentum"}), OpCategory::Optimizer);
  EXPECT_EQ(getOpCategory({.op = "ReduceSumD"}), OpCategory::Pooling);
  EXPECT_EQ(getOpCategory({.op = "HcomAllReduce"}), OpCategory::Control);
  EXPECT_EQ(getOpCategory({.op = "MaxPoolFusion"}), OpCategory::Pooling);
  EXPECT_EQ(getOpCategory({.op = "FusionOp_Conv2D_ReLU"}), OpCategory::Fused);
}

TEST(OpSchema, StructuralKindAgreesWithSchema) {
  for (const OpSchema& schema : getOpSchemas()) {
    const Node call{.op = std::string(schema.name)};
    EXPECT_EQ(getStructuralOpKind(call), schema.structuralKind) << schema.name;
    EXPECT_EQ(getOpCategory(call), schema.category) << schema.name;
  }
}

}  // namespace
}  // namespace passlens
