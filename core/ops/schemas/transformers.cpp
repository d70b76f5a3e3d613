// Schemas for fused transformer operators and their gradients.
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

constexpr std::initializer_list<OpSchema> kTransformerSchemas = {
    {.name = "RmsNorm", .category = OpCategory::Normalization, .parameters = {"x", "gamma", {"epsilon", kAttribute}}},
    {.name = "RmsNormGrad", .category = OpCategory::Normalization, .parameters = {"dy", "x", "rstd", "gamma"}},
    {.name = "Swiglu", .category = OpCategory::Activation, .parameters = {"x", {"dim", kAttribute}}},
    {.name = "SwigluGrad", .category = OpCategory::Activation, .parameters = {"dy", "x", {"dim", kAttribute}}},
    {.name = "RotaryPositionEmbedding", .parameters = {"x", "cos", "sin", {"mode", kAttribute}}},
    {.name = "RotaryPositionEmbeddingGrad", .parameters = {"dy", "cos", "sin", "x", {"mode", kAttribute}}},
    {.name = "FlashAttentionScore",
     .category = OpCategory::Convolution,
     .parameters = {"query",
                    "key",
                    "value",
                    "real_shift",
                    "drop_mask",
                    "padding_mask",
                    "attn_mask",
                    "prefix",
                    "actual_seq_qlen",
                    "actual_seq_kvlen",
                    {"head_num", kAttribute},
                    {"keep_prob", kAttribute},
                    {"scale_value", kAttribute},
                    {"pre_tokens", kAttribute},
                    {"next_tokens", kAttribute},
                    {"inner_precise", kAttribute},
                    {"input_layout", kAttribute},
                    {"sparse_mode", kAttribute}}},
    {.name = "FlashAttentionScoreGrad",
     .category = OpCategory::Convolution,
     .parameters = {"query",
                    "key",
                    "value",
                    "dy",
                    "real_shift",
                    "drop_mask",
                    "padding_mask",
                    "attn_mask",
                    "softmax_max",
                    "softmax_sum",
                    "softmax_in",
                    "attention_in",
                    "prefix",
                    "actual_seq_qlen",
                    "actual_seq_kvlen",
                    {"head_num", kAttribute},
                    {"keep_prob", kAttribute},
                    {"scale_value", kAttribute},
                    {"pre_tokens", kAttribute},
                    {"next_tokens", kAttribute},
                    {"inner_precise", kAttribute},
                    {"input_layout", kAttribute},
                    {"sparse_mode", kAttribute}}},

    // Operators without a simulator kernel.
    {.name = "ApplyRotaryPosEmb"},
    {.name = "AddRmsNorm", .category = OpCategory::Normalization},
    {.name = "Attention", .category = OpCategory::Convolution},
    {.name = "FlashAttention", .category = OpCategory::Convolution},
    {.name = "PromptFlashAttention", .category = OpCategory::Convolution},
    {.name = "IncreFlashAttention", .category = OpCategory::Convolution},
    {.name = "FusedInferAttentionScore", .category = OpCategory::Convolution},
    {.name = "PagedAttention", .category = OpCategory::Convolution},
};

}  // namespace

std::span<const OpSchema> getTransformerSchemas() { return kTransformerSchemas; }

}  // namespace passlens::schemas
