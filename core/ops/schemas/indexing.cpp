// Schemas for the operators that index a tensor with another tensor.
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

constexpr std::initializer_list<OpSchema> kIndexingSchemas = {
    {.name = "Gather",
     .aliases = {"GatherV2", "GatherV2D", "SparseGatherV2"},
     .category = OpCategory::ShapeManipulation,
     .parameters = {"x", "indices", {"axis", kConstant}, {"batch_dims", kAttribute}}},
    {.name = "GatherNd", .category = OpCategory::ShapeManipulation, .parameters = {"x", "indices"}},
    {.name = "GatherD",
     .category = OpCategory::ShapeManipulation,
     .parameters = {"x", {"dim", kDataOrAttribute}, "index"}},
    {.name = "GatherDGradV2",
     .category = OpCategory::ShapeManipulation,
     .parameters = {"x", {"dim", kDataOrAttribute}, "index", "dy"}},
    {.name = "Embedding", .parameters = {"indices", "weight"}},
    {.name = "ScatterNd", .parameters = {"indices", "updates", {"shape", kConstant}}},
    {.name = "TensorScatterAdd", .parameters = {"x", "indices", "updates"}},
    {.name = "TensorScatterUpdate", .parameters = {"x", "indices", "updates"}},
    {.name = "ScatterAdd", .parameters = {{"x", kWritten}, "indices", "updates"}},
    {.name = "ScatterUpdate", .parameters = {{"x", kWritten}, "indices", "updates"}},
    {.name = "UnsortedSegmentSum",
     .aliases = {"UnsortedSegmentSumD"},
     .parameters = {"x", "ids", {"num_segments", kConstant}}},
    {.name = "OneHot",
     .aliases = {"OneHotD"},
     .parameters = {"indices", {"depth", kConstant}, "on", "off", {"axis", kAttribute}}},
    {.name = "Unique", .parameters = {"x"}},

    // Operators without a simulator kernel.
    {.name = "GatherElements", .category = OpCategory::ShapeManipulation},
    {.name = "GatherDGrad", .category = OpCategory::ShapeManipulation},
};

}  // namespace

std::span<const OpSchema> getIndexingSchemas() { return kIndexingSchemas; }

}  // namespace passlens::schemas
