#include "app/export/tensor_export.h"

#include "core/io/tensor/npy.h"

namespace passlens {

namespace fs = std::filesystem;

void saveNpy(const fs::path& path, const StoredTensor& tensor, OutputFiles& files) {
  files.addFile(path, {makeNpyHeader(tensor.dtype, tensor.shape), tensor.bytes});
}

void saveNpy(const fs::path& path, const sim::Tensor& tensor, OutputFiles& files) {
  saveNpy(path,
          sim::encodeStoredTensor(tensor.getDtype() == DType::BFloat16 ? sim::roundToDtype(tensor, DType::Float32)
                                                                       : tensor),
          files);
}

void saveSimulationOutputs(const fs::path& outputDirectory, const sim::SimulationResult& simulationResult,
                           const Graph& graph, OutputFiles& files) {
  const auto saveTensor = [&](const char* subdirectory, const std::string& name,
                              const std::optional<sim::Tensor>& tensor) {
    files.addDirectory(outputDirectory / subdirectory);
    if (tensor) {
      saveNpy(outputDirectory / subdirectory / encodeNpyFileName(name), *tensor, files);
    } else {
      files.removeFile(outputDirectory / subdirectory / encodeNpyFileName(name));
    }
  };
  for (size_t i = 0; const auto& output : simulationResult.outputs) saveTensor("outputs", std::to_string(i++), output);
  for (const auto& [id, weight] : simulationResult.weights) saveTensor("updated", graph[id].name, weight);
}

}  // namespace passlens
