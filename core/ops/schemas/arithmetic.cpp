// Schemas for element-wise arithmetic, comparison and logic.
#include "core/ops/schemas/families.h"

namespace passlens::schemas {
namespace {

constexpr std::initializer_list<OpSchema> kArithmeticSchemas = {
    {.name = "Add",
     .aliases = {"TensorAdd", "AddV2", "AddExt", "AddScalar", "AddFusion", "ScalarAdd"},
     .parameters = {"a", "b", {"alpha", kAttribute}}},
    {.name = "Sub", .aliases = {"SubExt", "SubScalar", "ScalarSub"}, .parameters = {"a", "b", {"alpha", kAttribute}}},
    {.name = "Mul", .aliases = {"Muls", "ScalarMul"}, .parameters = {"a", {"b", kDataOrAttribute, {"value"}}}},
    {.name = "Div", .aliases = {"RealDiv", "Divs", "ScalarDiv"}, .parameters = {"a", "b"}},
    {.name = "DivNoNan", .parameters = {"a", "b"}},
    {.name = "Mod", .parameters = {"a", "b"}},
    {.name = "FloorMod", .aliases = {"ScalarMod"}, .parameters = {"a", "b"}},
    {.name = "FloorDiv", .aliases = {"ScalarFloorDiv"}, .parameters = {"a", "b"}},
    {.name = "Pow", .aliases = {"PowTensorScalar"}, .parameters = {"a", "b"}},
    {.name = "SquaredDifference", .parameters = {"a", "b"}},
    {.name = "Maximum", .parameters = {"a", "b"}},
    {.name = "Minimum", .parameters = {"a", "b"}},
    {.name = "Equal", .aliases = {"ScalarEq"}, .parameters = {"a", "b"}},
    {.name = "NotEqual", .parameters = {"a", "b"}},
    {.name = "Less", .aliases = {"LessScalar", "ScalarLt"}, .parameters = {"a", "b"}},
    {.name = "LessEqual", .aliases = {"ScalarLe"}, .parameters = {"a", "b"}},
    {.name = "Greater", .aliases = {"ScalarGt"}, .parameters = {"a", "b"}},
    {.name = "GreaterEqual", .aliases = {"ScalarGe"}, .parameters = {"a", "b"}},
    {.name = "LogicalAnd", .parameters = {"a", "b"}},
    {.name = "LogicalOr", .parameters = {"a", "b"}},
    {.name = "AddN", .aliases = {"AccumulateNV2"}, .parameters = {{"inputs", kVariadic}}},
    {.name = "FusedMulAdd", .parameters = {"a", "b", "addend"}},
    {.name = "FusedMulAddN", .parameters = {"a", "addend", "b"}},
    {.name = "Neg", .parameters = {"x"}},
    {.name = "Abs", .parameters = {"x"}},
    {.name = "Square", .parameters = {"x"}},
    {.name = "Sign", .parameters = {"x"}},
    {.name = "Exp", .parameters = {"x"}},
    {.name = "Expm1", .parameters = {"x"}},
    {.name = "Log", .parameters = {"x"}},
    {.name = "Log1p", .parameters = {"x"}},
    {.name = "Sqrt", .parameters = {"x"}},
    {.name = "Rsqrt", .parameters = {"x"}},
    {.name = "Reciprocal", .aliases = {"Inv"}, .parameters = {"x"}},
    {.name = "Ceil", .parameters = {"x"}},
    {.name = "Floor", .parameters = {"x"}},
    {.name = "Cos", .parameters = {"x"}},
    {.name = "Sin", .parameters = {"x"}},
    {.name = "Erf", .parameters = {"x"}},
    {.name = "LogicalNot", .parameters = {"x"}},
    {.name = "IsFinite", .parameters = {"x"}},
    {.name = "IsInf", .parameters = {"x"}},
    {.name = "IsNan", .parameters = {"x"}},
    {.name = "Round", .parameters = {"x", {"decimals", kAttribute}}},
    {.name = "Select", .parameters = {"condition", "a", "b"}},
    {.name = "MaskedFill", .parameters = {"x", "mask", "value"}},
    {.name = "MaximumGrad", .parameters = {"a", "b", "dy"}},
    {.name = "MinimumGrad", .parameters = {"a", "b", "dy"}},
    {.name = "AbsGrad", .parameters = {"x", "dy"}},
    {.name = "ReciprocalGrad", .parameters = {"y", "dy"}},
    {.name = "RsqrtGrad", .parameters = {"y", "dy"}},
    {.name = "SqrtGrad", .parameters = {"y", "dy"}},
};

}  // namespace

std::span<const OpSchema> getArithmeticSchemas() { return kArithmeticSchemas; }

}  // namespace passlens::schemas
