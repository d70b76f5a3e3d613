// The numeric dtype ids of Graph Engine descriptors and CANN dumps.
#pragma once

#include <array>

#include "core/io/dtype_ids.h"

namespace passlens::graph_engine {

inline constexpr auto kDtypeIds = std::to_array<DTypeId>({
    {1, DType::Float32},
    {2, DType::Float16},
    {3, DType::Int8},
    {4, DType::UInt8},
    {5, DType::Int16},
    {6, DType::UInt16},
    {7, DType::Int32},
    {8, DType::Int64},
    {9, DType::UInt32},
    {10, DType::UInt64},
    {11, DType::Bool},
    {12, DType::Float64},
    {13, DType::Unknown, "String"},
    {16, DType::Complex64},
    {17, DType::Complex128},
    {27, DType::BFloat16},
});

}  // namespace passlens::graph_engine
