// Writes tensors as `.npy` files.
#pragma once

#include <filesystem>

#include "app/platform/output_files.h"
#include "sim/executor/simulation.h"

namespace passlens {

void saveNpy(const std::filesystem::path& path, const StoredTensor& tensor, OutputFiles& files);
/// Writes `tensor` to `path`. Converts bfloat16 to float32, because NumPy has no bfloat16.
void saveNpy(const std::filesystem::path& path, const sim::Tensor& tensor, OutputFiles& files);

/// Writes `outputs/<i>.npy` and `updated/<weight>.npy` under `outputDirectory`. For a tensor that could not be
/// computed, removes any existing file.
void saveSimulationOutputs(const std::filesystem::path& outputDirectory, const sim::SimulationResult& simulationResult,
                           const Graph& graph, OutputFiles& files);

}  // namespace passlens
