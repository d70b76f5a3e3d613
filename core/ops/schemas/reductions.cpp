// Schemas for reductions, scans and top-k selection.
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

constexpr std::initializer_list<OpSchema> kReductionSchemas = {
    {.name = "ReduceSum",
     .aliases = {"ReduceSumD"},
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kConstant}, {"keep_dims", kAttribute}, {"skip_mode", kAttribute}}},
    {.name = "ReduceMean",
     .aliases = {"ReduceMeanD"},
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kConstant, {"axes", "dim"}}, {"keep_dims", kAttribute, {"keepdim"}}}},
    {.name = "ReduceProd",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kConstant, {"axes", "dim"}}, {"keep_dims", kAttribute, {"keepdim"}}}},
    {.name = "ReduceMax",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kConstant, {"axes", "dim"}}, {"keep_dims", kAttribute, {"keepdim"}}}},
    {.name = "ReduceMin",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kConstant, {"axes", "dim"}}, {"keep_dims", kAttribute, {"keepdim"}}}},
    {.name = "ReduceAny",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kConstant, {"axes", "dim"}}, {"keep_dims", kAttribute, {"keepdim"}}}},
    {.name = "ReduceAll",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kConstant, {"axes", "dim"}}, {"keep_dims", kAttribute, {"keepdim"}}}},
    {.name = "SquareSumV1",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kConstant, {"axes", "dim"}}, {"keep_dims", kAttribute, {"keepdim"}}}},
    {.name = "SumExt",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kConstant, {"dim"}}, {"keep_dims", kAttribute, {"keepdim"}}, {"dtype", kAttribute}}},
    {.name = "MeanExt",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kConstant, {"dim"}}, {"keep_dims", kAttribute, {"keepdim"}}, {"dtype", kAttribute}}},
    {.name = "ArgMaxWithValue",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kAttribute}, {"keep_dims", kAttribute}}},
    {.name = "ArgMinWithValue",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kAttribute}, {"keep_dims", kAttribute}}},
    {.name = "Argmax",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kAttribute}, {"output_type", kAttribute}}},
    {.name = "Argmin",
     .category = OpCategory::Pooling,
     .parameters = {"x", {"axis", kAttribute}, {"output_type", kAttribute}}},
    {.name = "TopK", .parameters = {"x", {"k", kDataOrAttribute}}},
    {.name = "CumSum", .parameters = {"x", {"axis", kConstant}, {"exclusive", kAttribute}, {"reverse", kAttribute}}},

    // Operators without a simulator kernel.
    {.name = "Reduce", .aliases = {"ReduceFusion"}, .category = OpCategory::Pooling},
    {.name = "ReduceMaxD", .category = OpCategory::Pooling},
    {.name = "ReduceMinD", .category = OpCategory::Pooling},
    {.name = "ReduceProdD", .category = OpCategory::Pooling},
    {.name = "ReduceAnyD", .category = OpCategory::Pooling},
    {.name = "ReduceAllD", .category = OpCategory::Pooling},
    {.name = "ReduceStd", .category = OpCategory::Pooling},
    {.name = "ReduceL2", .category = OpCategory::Pooling},
    {.name = "Mean", .category = OpCategory::Pooling},
};

}  // namespace

std::span<const OpSchema> getReductionSchemas() { return kReductionSchemas; }

}  // namespace passlens::schemas
