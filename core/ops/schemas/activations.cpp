// Schemas for activation functions and their gradients.
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

constexpr std::initializer_list<OpSchema> kActivationSchemas = {
    {.name = "ReLU", .aliases = {"Relu"}, .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "ReLUV2", .aliases = {"ReluV2"}, .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "ReLU6", .aliases = {"Relu6"}, .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "LeakyRelu", .aliases = {"LeakyReLU"}, .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "Sigmoid", .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "Tanh", .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "GeLU", .aliases = {"Gelu"}, .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "FastGeLU", .aliases = {"FastGelu"}, .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "SiLU", .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "HSigmoid", .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "HSwish", .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "Softplus", .category = OpCategory::Activation, .parameters = {"x"}},
    {.name = "Elu", .category = OpCategory::Activation, .parameters = {"x", {"alpha", kAttribute}}},
    {.name = "PReLU", .category = OpCategory::Activation, .parameters = {"x", "slopes"}},
    {.name = "Softmax",
     .aliases = {"SoftmaxV2"},
     .category = OpCategory::Activation,
     .parameters = {"x", {"axis", kAttribute, {"axes"}}}},
    {.name = "LogSoftmax",
     .aliases = {"LogSoftmaxV2"},
     .category = OpCategory::Activation,
     .parameters = {"x", {"axis", kAttribute, {"axes"}}}},
    {.name = "ReluGrad", .category = OpCategory::Activation, .parameters = {"dy", "y"}},
    {.name = "EluGrad", .category = OpCategory::Activation, .parameters = {"dy", "y"}},
    {.name = "ReluGradV2", .category = OpCategory::Activation, .parameters = {"dy", "mask"}},
    {.name = "ReLU6Grad", .aliases = {"Relu6Grad"}, .category = OpCategory::Activation, .parameters = {"dy", "x"}},
    {.name = "GeLUGrad", .aliases = {"GeluGrad"}, .category = OpCategory::Activation, .parameters = {"dy", "x"}},
    {.name = "FastGeLUGrad",
     .aliases = {"FastGeluGrad"},
     .category = OpCategory::Activation,
     .parameters = {"dy", "x"}},
    {.name = "SiLUGrad", .category = OpCategory::Activation, .parameters = {"dy", "x"}},
    {.name = "HSigmoidGrad", .category = OpCategory::Activation, .parameters = {"dy", "x"}},
    {.name = "HSwishGrad", .category = OpCategory::Activation, .parameters = {"dy", "x"}},
    {.name = "SoftplusGrad", .category = OpCategory::Activation, .parameters = {"dy", "x"}},
    {.name = "PReLUGrad", .category = OpCategory::Activation, .parameters = {"dy", "x", "slopes"}},
    {.name = "SigmoidGrad", .category = OpCategory::Activation, .parameters = {"y", "dy"}},
    {.name = "TanhGrad", .category = OpCategory::Activation, .parameters = {"y", "dy"}},
    {.name = "SoftmaxGradFusion", .category = OpCategory::Activation, .parameters = {"y", "dy"}},
    {.name = "SoftmaxBackward",
     .category = OpCategory::Activation,
     .parameters = {"dy", "y", {"axis", kAttribute, {"dim"}}}},
    {.name = "SoftmaxGradExt", .category = OpCategory::Activation, .parameters = {"dy", "y", "scale"}},
    {.name = "LogSoftmaxGrad", .category = OpCategory::Activation, .parameters = {"y", "dy", {"axis", kAttribute}}},

    // Operators without a simulator kernel.
    {.name = "Activation", .category = OpCategory::Activation},
    {.name = "ActivationGrad", .category = OpCategory::Activation},
    {.name = "PRelu", .aliases = {"PReLUFusion"}, .category = OpCategory::Activation},
    {.name = "ReLUV3", .category = OpCategory::Activation},
    {.name = "Relu6D", .category = OpCategory::Activation},
    {.name = "LeakyReluGrad", .category = OpCategory::Activation},
    {.name = "LeakyReLUExt", .category = OpCategory::Activation},
    {.name = "LeakyReLUGradExt", .category = OpCategory::Activation},
    {.name = "GeluExt", .category = OpCategory::Activation},
    {.name = "GeluGradExt", .category = OpCategory::Activation},
    {.name = "EluExt", .category = OpCategory::Activation},
    {.name = "InplaceReLU", .category = OpCategory::Activation},
    {.name = "LogSigmoid", .category = OpCategory::Activation},
    {.name = "HardSigmoid", .category = OpCategory::Activation},
    {.name = "HardSwish", .category = OpCategory::Activation},
    {.name = "Swish", .category = OpCategory::Activation},
    {.name = "SeLU", .aliases = {"Selu"}, .category = OpCategory::Activation},
    {.name = "CeLU", .category = OpCategory::Activation},
    {.name = "Mish", .category = OpCategory::Activation},
    {.name = "Softsign", .category = OpCategory::Activation},
    {.name = "SoftmaxGrad", .category = OpCategory::Activation},
    {.name = "LogSoftmaxExt", .category = OpCategory::Activation},
};

}  // namespace

std::span<const OpSchema> getActivationSchemas() { return kActivationSchemas; }

}  // namespace passlens::schemas
