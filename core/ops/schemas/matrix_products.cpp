// Schemas for matrix multiplication.
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

constexpr std::initializer_list<OpSchema> kMatrixSchemas = {
    // The Ascend backend and Graph Engine append a bias.
    {.name = "MatMul",
     .aliases = {"MatMulV2"},
     .category = OpCategory::Convolution,
     .parameters = {"a",
                    "b",
                    {"transpose_a", kAttribute, {"transpose_x1", "adj_x1"}},
                    {"transpose_b", kAttribute, {"transpose_x2", "adj_x2"}}},
     .dialectSignatures = {{.operandCount = 3,
                            .parameters = {"a",
                                           "b",
                                           "bias",
                                           {"transpose_a", kAttribute, {"transpose_x1", "adj_x1"}},
                                           {"transpose_b", kAttribute, {"transpose_x2", "adj_x2"}}}}}},
    {.name = "BatchMatMul",
     .aliases = {"BatchMatMulV2"},
     .category = OpCategory::Convolution,
     .parameters = {"a",
                    "b",
                    {"transpose_a", kAttribute, {"transpose_x1", "adj_x1"}},
                    {"transpose_b", kAttribute, {"transpose_x2", "adj_x2"}}},
     .dialectSignatures = {{.operandCount = 3,
                            .parameters = {"a",
                                           "b",
                                           "bias",
                                           {"transpose_a", kAttribute, {"transpose_x1", "adj_x1"}},
                                           {"transpose_b", kAttribute, {"transpose_x2", "adj_x2"}}}}}},
    {.name = "MatMulExt", .category = OpCategory::Convolution, .parameters = {"a", "b"}},
    {.name = "BatchMatMulExt", .category = OpCategory::Convolution, .parameters = {"a", "b"}},
    {.name = "Dense", .category = OpCategory::Convolution, .parameters = {"x", "weight", "bias"}},

    // Operators without a simulator kernel.
    {.name = "MatMulFusion", .category = OpCategory::Convolution},
    {.name = "MatMulV3", .category = OpCategory::Convolution},
    {.name = "GroupedMatmul", .category = OpCategory::Convolution},
    {.name = "QuantBatchMatmul", .category = OpCategory::Convolution},
    {.name = "FullConnection", .aliases = {"FullyConnection"}, .category = OpCategory::Convolution},
};

}  // namespace

std::span<const OpSchema> getMatrixSchemas() { return kMatrixSchemas; }

}  // namespace passlens::schemas
