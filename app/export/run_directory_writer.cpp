#include "app/export/run_directory_writer.h"

#include <format>

#include "core/io/graph/text_ir/writer.h"
#include "core/io/tensor/npy.h"
#include "core/support/parallel.h"
#include "core/timeline/directory_listing.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kInputFileName = "00_input_0000.ir";
constexpr std::string_view kStepPrefix = "hwopt_passlens_";

}  // namespace

RunDirectoryWriter::RunDirectoryWriter(fs::path directory, OutputFiles& files)
    : directory_(std::move(directory)), files_(&files) {
  files_->addDirectory(directory_);
  const DirectoryListing existing = listDirectory(directory_);
  for (const GraphFile& graph : existing.graphs) {
    if (graph.file != kInputFileName && !graph.file.starts_with(kStepPrefix)) {
      throw Error(
          directory_.string(),
          makeMessage("the output directory contains other graphs, such as %1; specify another directory", graph.file));
    }
  }
  for (const GraphFile& graph : existing.graphs) files_->removeFile(directory_ / graph.file);
}

std::string RunDirectoryWriter::writeInput(const Graph& graph) const {
  files_->addFile(directory_ / kInputFileName, {text_ir::writeGraph(graph).text});
  for (const Node& node : graph.getNodes()) {
    if (!node.data || node.data->dtype.getNumpyName().empty()) continue;
    files_->addDirectory(directory_ / kWeightsDirectoryName);
    files_->addFile(directory_ / kWeightsDirectoryName / encodeNpyFileName(text_ir::sanitizeName(node.name)),
                    {makeNpyHeader(node.data->dtype, node.data->shape), node.data->bytes});
  }
  return std::string(kInputFileName);
}

std::vector<std::string> RunDirectoryWriter::writeSteps(const WhatIfBranch& branch) const {
  std::vector<std::string> files;
  std::vector<size_t> graphStartIndices;
  for (size_t i = 0; const PassRunPtr& run : branch.runs) {
    const std::string& manager = branch.stages[i].managerName;
    files.push_back(std::format("{}{}{}_{}_{:04}.ir", kStepPrefix, manager.empty() ? "" : manager + "_", i,
                                run->pass->dumpName, i + 1));
    if (i == 0 || run->getOutputGraph() != run->getInputGraph()) graphStartIndices.push_back(i);
    ++i;
  }
  graphStartIndices.push_back(files.size());
  forEachInParallel(graphStartIndices.size() - 1, [&](size_t graph) {
    const std::string text = text_ir::writeGraph(*branch.runs[graphStartIndices[graph]]->getOutputGraph()).text;
    for (size_t i = graphStartIndices[graph]; i < graphStartIndices[graph + 1]; ++i)
      files_->addFile(directory_ / files[i], {text});
  });
  return files;
}

}  // namespace passlens
