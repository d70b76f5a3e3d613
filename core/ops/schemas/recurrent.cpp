// Schemas for recurrent layers and cells.
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

constexpr std::initializer_list<OpSchema> kRecurrentSchemas = {
    {.name = "LSTM", .category = OpCategory::Convolution, .parameters = {"x", "h", "c", "weight"}},
    // The optional `seq_length` is either omitted or passed as a placeholder.
    {.name = "DynamicRNN",
     .category = OpCategory::Convolution,
     .parameters = {"x", "weight", "bias", "h", "c"},
     .dialectSignatures = {{.operandCount = 6, .parameters = {"x", "weight", "bias", "seq_length", "h", "c"}}}},
    {.name = "DynamicRNNGrad",
     .category = OpCategory::Convolution,
     .parameters = {"x", "weight", "bias", "y", "init_h", "init_c", "h", "c", "dy", "dh", "dc", "i", "j", "f", "o",
                    "tanh_c"},
     .outputShapeSources = {"weight", "bias", "x", "init_h", "init_c"}},
    {.name = "BasicLSTMCell", .category = OpCategory::Convolution, .parameters = {"x", "h", "c", "weight", "bias"}},
    {.name = "BasicLSTMCellCStateGradV2",
     .category = OpCategory::Convolution,
     .parameters = {"c", "dy", "dh", "dc", "i", "j", "f", "o", "tanh_c"},
     .outputShapeSources = {"", "dc"}},

    // Operators without a simulator kernel.
    {.name = "LSTMGrad", .category = OpCategory::Convolution},
    {.name = "LSTMGradData", .category = OpCategory::Convolution},
    {.name = "LSTMGradWeight", .category = OpCategory::Convolution},
    {.name = "LSTMInputGrad", .category = OpCategory::Convolution},
    {.name = "BasicLSTMCellCStateGrad", .category = OpCategory::Convolution},
    {.name = "BasicLSTMCellInputGrad", .category = OpCategory::Convolution},
    {.name = "BasicLSTMCellWeightGrad", .category = OpCategory::Convolution},
    {.name = "GRU", .category = OpCategory::Convolution},
    {.name = "GRUV2", .category = OpCategory::Convolution},
    {.name = "CudnnGRU", .category = OpCategory::Convolution},
    {.name = "DynamicGRUV2", .category = OpCategory::Convolution},
    {.name = "DynamicGRUV2Grad", .category = OpCategory::Convolution},
    {.name = "GRUV2HiddenGradCell", .category = OpCategory::Convolution},
};

}  // namespace

std::span<const OpSchema> getRecurrentSchemas() { return kRecurrentSchemas; }

}  // namespace passlens::schemas
