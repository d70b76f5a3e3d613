// Schemas for bias and normalization operators.
#include <algorithm>

#include "core/ops/attributes.h"
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

Shape inferLayerNormStatisticsShape(const Node& call, Shape shape, size_t /*outputIndex*/) {
  std::ranges::fill(shape | std::views::drop(getClampedAxis(call, "begin_norm_axis", shape.size())), 1);
  return shape;
}

constexpr std::initializer_list<OpSchema> kNormalizationSchemas = {
    {.name = "BiasAdd", .parameters = {"x", "bias", {"format", kAttribute, {"data_format"}}}},
    {.name = "BiasAddGrad", .parameters = {"dy", {"format", kAttribute, {"data_format"}}}},
    {.name = "BatchNorm",
     .category = OpCategory::Normalization,
     .parameters = {"x",
                    "scale",
                    "offset",
                    {"mean", kWritten},
                    {"variance", kWritten},
                    {"is_training", kAttribute},
                    {"epsilon", kAttribute},
                    {"momentum", kAttribute},
                    {"format", kAttribute, {"data_format"}}},
     .writeCondition = "is_training",
     .outputShapeSources = {"x", "scale", "scale", "scale", "scale"}},
    {.name = "BatchNormGrad",
     .category = OpCategory::Normalization,
     .parameters = {"dy",
                    "x",
                    "scale",
                    "mean",
                    "variance",
                    "reserve",
                    {"is_training", kAttribute},
                    {"epsilon", kAttribute},
                    {"format", kAttribute, {"data_format"}}},
     .outputShapeSources = {"dy", "scale", "scale", "scale", "scale"}},
    {.name = "BNTrainingReduce", .category = OpCategory::Normalization, .parameters = {"x"}},
    {.name = "L2Normalize", .category = OpCategory::Normalization, .parameters = {"x"}},
    {.name = "BNTrainingUpdate",
     .category = OpCategory::Normalization,
     .parameters = {"x", "sum", "square_sum", "scale", "offset", {"mean", kWritten}, {"variance", kWritten}},
     .outputShapeSources = {"x", "scale", "scale", "scale", "scale"}},
    {.name = "BNTrainingUpdateV2",
     .category = OpCategory::Normalization,
     .parameters = {"x", "sum", "square_sum", "scale", "offset"}},
    {.name = "BNTrainingUpdateGrad",
     .category = OpCategory::Normalization,
     .parameters = {"dy", "x", "mean", "variance"},
     .outputShapeSources = {"mean", "mean"}},
    {.name = "BNTrainingReduceGrad",
     .category = OpCategory::Normalization,
     .parameters = {"dy", "x", "d_scale", "d_offset", "scale", "mean", "variance"}},
    {.name = "BNInfer",
     .category = OpCategory::Normalization,
     .parameters = {"x", "scale", "offset", "mean", "variance"}},
    {.name = "BNInferGrad", .category = OpCategory::Normalization, .parameters = {"dy", "scale", "variance"}},
    {.name = "LayerNorm",
     .category = OpCategory::Normalization,
     .parameters = {"x",
                    "gamma",
                    "beta",
                    {"begin_norm_axis", kAttribute},
                    {"begin_params_axis", kAttribute},
                    {"epsilon", kAttribute}},
     .outputShapeSources = {"x"},
     .inferOutputShape = inferLayerNormStatisticsShape},
    {.name = "LayerNormGrad",
     .category = OpCategory::Normalization,
     .parameters =
         {"x", "dy", "variance", "mean", "gamma", {"begin_norm_axis", kAttribute}, {"begin_params_axis", kAttribute}},
     .outputShapeSources = {"x", "gamma", "gamma"}},
    {.name = "LayerNormXBackprop",
     .category = OpCategory::Normalization,
     .parameters = {"x", "dy", "variance", "mean", "gamma"}},
    {.name = "LayerNormBetaGammaBackprop",
     .category = OpCategory::Normalization,
     .parameters = {"x", "dy", "variance", "mean"}},

    // Operators without a simulator kernel.
    {.name = "FusedBatchNorm",
     .aliases = {"FusedBatchNormEx", "FusedBatchNormV3"},
     .category = OpCategory::Normalization},
    {.name = "FusedBatchNormGrad",
     .aliases = {"FusedBatchNormGradEx", "FusedBatchNormGradV3"},
     .category = OpCategory::Normalization},
    {.name = "BatchNormExt", .category = OpCategory::Normalization},
    {.name = "BatchNormGradExt", .category = OpCategory::Normalization},
    {.name = "BatchNormWithActivation", .category = OpCategory::Normalization},
    {.name = "BatchNormWithAddAndActivation", .category = OpCategory::Normalization},
    {.name = "BatchNormGradWithActivation", .category = OpCategory::Normalization},
    {.name = "BatchNormGradWithAddAndActivation", .category = OpCategory::Normalization},
    {.name = "SyncBatchNorm", .category = OpCategory::Normalization},
    {.name = "SyncBatchNormGrad", .category = OpCategory::Normalization},
    {.name = "BNInference", .aliases = {"BNInferenceD"}, .category = OpCategory::Normalization},
    {.name = "BNTrainingUpdateV3", .category = OpCategory::Normalization},
    {.name = "LayerNormExt", .aliases = {"LayerNormV3", "LayerNormFusion"}, .category = OpCategory::Normalization},
    {.name = "LayerNormGradExt", .aliases = {"LayerNormGradV3"}, .category = OpCategory::Normalization},
    {.name = "LayerNormXBackpropV2", .category = OpCategory::Normalization},
    {.name = "LayerNormBetaGammaBackpropV2", .category = OpCategory::Normalization},
    {.name = "AddLayerNorm", .category = OpCategory::Normalization},
    {.name = "GroupNorm", .category = OpCategory::Normalization},
    {.name = "GroupNormGrad", .category = OpCategory::Normalization},
    {.name = "InstanceNorm", .category = OpCategory::Normalization},
    {.name = "InstanceNormGrad", .category = OpCategory::Normalization},
    {.name = "L2NormalizeGrad", .category = OpCategory::Normalization},
    {.name = "LpNorm", .category = OpCategory::Normalization},
    {.name = "ClipByNorm", .category = OpCategory::Normalization},
    {.name = "ClipByNormNoDivSum", .category = OpCategory::Normalization},
};

}  // namespace

std::span<const OpSchema> getNormalizationSchemas() { return kNormalizationSchemas; }

}  // namespace passlens::schemas
