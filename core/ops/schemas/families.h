// Declares the schema table of each operator family. A table's file has the same name as that of its kernels in
// `sim/kernels`.
#pragma once

#include "core/ops/op_schema.h"

namespace passlens::schemas {

inline constexpr auto kWritten = OpParameter::Role::Written;
inline constexpr auto kAliased = OpParameter::Role::Aliased;
inline constexpr auto kVariadic = OpParameter::Role::Variadic;
inline constexpr auto kDataOrAttribute = OpParameter::Role::DataOrAttribute;
inline constexpr auto kAttribute = OpParameter::Role::Attribute;
inline constexpr auto kConstant = OpParameter::Role::Constant;

/// Defined here so that `getStructuralOpKind` compiles to comparisons with constants, which is faster than hashing.
inline constexpr auto kStructuralSchemas = std::to_array<OpSchema>({
    {.name = "Load", .category = OpCategory::Structural, .structuralKind = StructuralOpKind::Load},
    {.name = "Depend", .category = OpCategory::Structural, .structuralKind = StructuralOpKind::Depend},
    {.name = "UpdateState", .category = OpCategory::Structural, .structuralKind = StructuralOpKind::UpdateState},
    {.name = "MakeTuple", .category = OpCategory::Structural, .structuralKind = StructuralOpKind::MakeTuple},
    {.name = "TupleGetItem", .category = OpCategory::Structural, .structuralKind = StructuralOpKind::TupleGetItem},
    {.name = "Return", .category = OpCategory::Structural, .structuralKind = StructuralOpKind::Return},
});

std::span<const OpSchema> getActivationSchemas();
std::span<const OpSchema> getArithmeticSchemas();
std::span<const OpSchema> getConvolutionSchemas();
std::span<const OpSchema> getIndexingSchemas();
std::span<const OpSchema> getLossSchemas();
std::span<const OpSchema> getMatrixSchemas();
std::span<const OpSchema> getNormalizationSchemas();
std::span<const OpSchema> getOptimizerSchemas();
std::span<const OpSchema> getPoolingSchemas();
std::span<const OpSchema> getRecurrentSchemas();
std::span<const OpSchema> getReductionSchemas();
std::span<const OpSchema> getShapeSchemas();
std::span<const OpSchema> getStatefulSchemas();
std::span<const OpSchema> getTransformerSchemas();

}  // namespace passlens::schemas
