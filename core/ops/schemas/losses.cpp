// Schemas for loss functions and their gradients.
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

constexpr std::initializer_list<OpSchema> kLossSchemas = {
    {.name = "SoftmaxCrossEntropyWithLogits", .category = OpCategory::Activation, .parameters = {"logits", "labels"}},
    {.name = "SparseSoftmaxCrossEntropyWithLogits",
     .category = OpCategory::Activation,
     .parameters = {"logits", "labels"}},
    {.name = "SigmoidCrossEntropyWithLogits", .category = OpCategory::Activation, .parameters = {"logits", "labels"}},
    {.name = "SigmoidCrossEntropyWithLogitsGrad",
     .category = OpCategory::Activation,
     .parameters = {"logits", "labels", "dy"}},
    {.name = "NLLLoss",
     .parameters = {"x", "labels", "weight", {"reduction", kAttribute}, {"ignore_index", kAttribute}}},
    {.name = "NLLLossGrad",
     .parameters = {"x", "dy", "labels", "weight", "total", {"reduction", kAttribute}, {"ignore_index", kAttribute}}},
    {.name = "BinaryCrossEntropy", .parameters = {"x", "y", "weight", {"reduction", kAttribute}}},
    {.name = "BinaryCrossEntropyGrad", .parameters = {"x", "y", "dy", "weight", {"reduction", kAttribute}}},
    {.name = "SmoothL1Loss", .parameters = {"x", "y", {"beta", kAttribute, {"sigma"}}, {"reduction", kAttribute}}},
    {.name = "SmoothL1LossGrad",
     .parameters = {"x", "y", "dy", {"beta", kAttribute, {"sigma"}}, {"reduction", kAttribute}}},

    // Operators without a simulator kernel.
    {.name = "SparseSoftmaxCrossEntropyWithLogitsV2", .category = OpCategory::Activation},
    {.name = "SigmoidCrossEntropyWithLogitsV2", .category = OpCategory::Activation},
};

}  // namespace

std::span<const OpSchema> getLossSchemas() { return kLossSchemas; }

}  // namespace passlens::schemas
