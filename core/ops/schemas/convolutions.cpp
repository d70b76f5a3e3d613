// Schemas for convolutions and their gradients.
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

constexpr std::initializer_list<OpSchema> kConvolutionSchemas = {
    {.name = "Conv2D",
     .aliases = {"Conv2DFusion"},
     .category = OpCategory::Convolution,
     .parameters = {"x", "filter", "bias"}},
    {.name = "DepthwiseConv2dNative",
     .aliases = {"DepthwiseConv2D"},
     .category = OpCategory::Convolution,
     .parameters = {"x", "filter", "bias"}},
    {.name = "Conv2DBackpropInput",
     .aliases = {"Conv2DBackpropInputD", "Conv2DTranspose"},
     .category = OpCategory::Convolution,
     .parameters = {"dy", "filter", {"size", kConstant, {}, "input_sizes"}}},
    {.name = "Conv2DBackpropFilter",
     .aliases = {"Conv2DBackpropFilterD"},
     .category = OpCategory::Convolution,
     .parameters = {"dy", "x", {"size", kConstant, {}, "filter_sizes"}}},
    {.name = "DepthwiseConv2dNativeBackpropInput",
     .category = OpCategory::Convolution,
     .parameters = {{"size", kConstant, {}, "input_size"}, "filter", "dy"}},
    {.name = "DepthwiseConv2dNativeBackpropFilter",
     .category = OpCategory::Convolution,
     .parameters = {"x", {"size", kConstant, {}, "filter_size"}, "dy"}},

    // Operators without a simulator kernel.
    {.name = "Conv", .category = OpCategory::Convolution},
    {.name = "Convolution", .category = OpCategory::Convolution},
    {.name = "ConvolutionGrad", .category = OpCategory::Convolution},
    {.name = "Conv2DExt", .category = OpCategory::Convolution},
    {.name = "Conv2DTransposeD", .aliases = {"Conv2dTransposeFusion"}, .category = OpCategory::Convolution},
    {.name = "Conv2DBackpropInputFusion", .category = OpCategory::Convolution},
    {.name = "Conv2DBackpropFilterFusion", .category = OpCategory::Convolution},
    {.name = "DepthwiseConv2DBackpropInput",
     .aliases = {"DepthwiseConv2DBackpropInputD"},
     .category = OpCategory::Convolution},
    {.name = "DepthwiseConv2DBackpropFilter",
     .aliases = {"DepthwiseConv2DBackpropFilterD"},
     .category = OpCategory::Convolution},
    {.name = "Conv3D", .category = OpCategory::Convolution},
    {.name = "Conv3DTranspose", .category = OpCategory::Convolution},
    {.name = "Conv3DBackpropInput", .category = OpCategory::Convolution},
    {.name = "Conv3DBackpropFilter", .category = OpCategory::Convolution},
    {.name = "Deconvolution", .category = OpCategory::Convolution},
};

}  // namespace

std::span<const OpSchema> getConvolutionSchemas() { return kConvolutionSchemas; }

}  // namespace passlens::schemas
