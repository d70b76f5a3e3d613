// Schemas for the operators that depend on the float-status flag, the seed, other ranks or other graphs.
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

constexpr std::initializer_list<OpSchema> kStatefulSchemas = {
    {.name = "NPUAllocFloatStatus"},
    {.name = "NPUClearFloatStatus", .aliases = {"NPUClearFloatStatusV2"}},
    {.name = "NPUGetFloatStatusV2"},
    {.name = "NPUGetFloatStatus", .parameters = {{"status", kWritten}}},
    {.name = "FloatStatus", .parameters = {{"inputs", kVariadic}}},
    {.name = "AllFinite", .parameters = {{"inputs", kVariadic}}},
    {.name = "ElemAny", .parameters = {"x"}},
    {.name = "Dropout",
     .category = OpCategory::Normalization,
     .parameters = {"x", {"keep_prob", kAttribute}, {"Seed0", kAttribute}, {"Seed1", kAttribute}}},
    {.name = "DropoutGenMask",
     .category = OpCategory::Normalization,
     .parameters = {{"shape", kDataOrAttribute}, {"keep_prob", kDataOrAttribute}}},
    {.name = "DropoutDoMask",
     .aliases = {"DropOutDoMask"},
     .category = OpCategory::Normalization,
     .parameters = {"x", "mask", {"keep_prob", kDataOrAttribute}}},
    {.name = "DropoutGrad",
     .category = OpCategory::Normalization,
     .parameters = {"x", "mask", {"keep_prob", kDataOrAttribute}}},
    {.name = "AllReduce", .category = OpCategory::Control, .parameters = {{"inputs", kVariadic}}},
    {.name = "AllGather", .category = OpCategory::Control, .parameters = {{"inputs", kVariadic}}},
    {.name = "ReduceScatter", .category = OpCategory::Control, .parameters = {{"inputs", kVariadic}}},
    {.name = "Broadcast", .category = OpCategory::Control, .parameters = {{"inputs", kVariadic}}},
    {.name = "AlltoAll", .category = OpCategory::Control, .parameters = {{"inputs", kVariadic}}},
    {.name = "LabelSet", .category = OpCategory::Control},
    {.name = "LabelGoto", .category = OpCategory::Control},
    {.name = "LabelSwitch", .category = OpCategory::Control},
    {.name = "Print"},
    {.name = "ScalarSummary"},
    {.name = "TensorSummary"},
    {.name = "ImageSummary"},
    {.name = "HistogramSummary"},

    // Operators without a simulator kernel.
    {.name = "DropOutGenMask", .category = OpCategory::Normalization},
    {.name = "DropoutExt", .category = OpCategory::Normalization},
    {.name = "DropoutGradExt", .category = OpCategory::Normalization},
    {.name = "DropoutGenMaskExt", .category = OpCategory::Normalization},
    {.name = "DropoutDoMaskExt", .category = OpCategory::Normalization},
    {.name = "DropoutGenMaskV3", .category = OpCategory::Normalization},
    {.name = "DropoutDoMaskV3", .category = OpCategory::Normalization},
    {.name = "Dropout2D", .category = OpCategory::Normalization},
    {.name = "Dropout3D", .category = OpCategory::Normalization},
    {.name = "HcomAllReduce", .category = OpCategory::Control},
    {.name = "HcomAllGather", .category = OpCategory::Control},
    {.name = "HcomReduceScatter", .category = OpCategory::Control},
    {.name = "HcomBroadcast", .category = OpCategory::Control},
    {.name = "HcomAllToAll", .category = OpCategory::Control},
    {.name = "AlltoAllV", .category = OpCategory::Control},
    {.name = "NeighborExchange", .category = OpCategory::Control},
    {.name = "Send", .aliases = {"HcomSend"}, .category = OpCategory::Control},
    {.name = "Receive", .aliases = {"HcomReceive"}, .category = OpCategory::Control},
    {.name = "call", .category = OpCategory::Control},
    {.name = "unpack_call", .category = OpCategory::Control},
    {.name = "UnpackCall_unpack_call", .category = OpCategory::Control},
    {.name = "Partial", .category = OpCategory::Control},
    {.name = "PartialFusion", .category = OpCategory::Control},
    {.name = "Switch", .category = OpCategory::Control},
    {.name = "RefSwitch", .category = OpCategory::Control},
    {.name = "SwitchLayer", .category = OpCategory::Control},
    {.name = "LabelGotoEx", .category = OpCategory::Control},
    {.name = "LabelSwitchByIndex", .category = OpCategory::Control},
    {.name = "StreamActive", .category = OpCategory::Control},
    {.name = "StreamSwitch", .category = OpCategory::Control},
    {.name = "StreamMerge", .category = OpCategory::Control},
    {.name = "StreamSend", .category = OpCategory::Control},
    {.name = "StreamRecv", .category = OpCategory::Control},
};

}  // namespace

std::span<const OpSchema> getStatefulSchemas() { return kStatefulSchemas; }

}  // namespace passlens::schemas
