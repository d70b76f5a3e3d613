#include "core/io/graph/lite/reader.h"

#include <numeric>

#include "core/io/dtype_ids.h"
#include "core/io/graph/lite/primitive.h"
#include "core/io/graph/model_graph_builder.h"
#include "core/io/literals.h"

namespace passlens::lite {
namespace {

// The schema indices of the fields that are read.
namespace model {
constexpr size_t kFramework = 2;
constexpr size_t kInputs = 3;
constexpr size_t kOutputs = 4;
constexpr size_t kNodes = 6;
constexpr size_t kTensors = 7;
constexpr size_t kSubgraphs = 8;
}  // namespace model
namespace subgraph {
constexpr size_t kName = 0;
constexpr size_t kInputs = 1;
constexpr size_t kOutputs = 2;
constexpr size_t kNodes = 3;
}  // namespace subgraph
namespace node {
constexpr size_t kName = 0;
constexpr size_t kPrimitive = 2;
constexpr size_t kInputs = 3;
constexpr size_t kOutputs = 4;
constexpr size_t kDeviceType = 6;
}  // namespace node
namespace tensor {
constexpr size_t kDtype = 1;
constexpr size_t kDimensions = 2;
constexpr size_t kData = 6;
constexpr size_t kName = 9;
}  // namespace tensor

constexpr int64_t kMaxConstantElementCount = 16;

using Indices = std::vector<uint32_t>;

class ModelReader {
 public:
  explicit ModelReader(const FlatTable& root)
      : root_(root),
        nodes_(root.getTables(model::kNodes)),
        tensors_(root.getTables(model::kTensors)),
        producers_(tensors_.size()) {}

  Graph readGraph() && {
    const std::vector<FlatTable> subgraphs = root_.getTables(model::kSubgraphs);
    for (const FlatTable& table : subgraphs) {
      addSubgraph(table.getBytes(subgraph::kName), table.getNumbers<uint32_t>(subgraph::kInputs),
                  table.getNumbers<uint32_t>(subgraph::kNodes), table.getNumbers<uint32_t>(subgraph::kOutputs));
    }
    if (subgraphs.empty()) {
      Indices nodeIndices(nodes_.size());
      std::ranges::iota(nodeIndices, 0);
      addSubgraph("main", root_.getNumbers<uint32_t>(model::kInputs), nodeIndices,
                  root_.getNumbers<uint32_t>(model::kOutputs));
    }
    builder_[builder_.getData().entry].attributes =
        AttributeSet({{"framework", makeEnumeratorValue("framework", root_.getScalar<int32_t>(model::kFramework))}});
    return std::move(builder_).buildGraph();
  }

 private:
  void addSubgraph(std::string_view name, const Indices& inputs, const Indices& nodes, const Indices& outputs) {
    const SubgraphId owner = builder_.addSubgraph(std::string(name));
    for (const uint32_t input : inputs) getProducer(input) = addParameter(input, owner);
    for (const uint32_t index : nodes) {
      FlatTable::checkValid(index < nodes_.size() && ++readNodeCount_ <= nodes_.size());
      addNode(nodes_[index], owner);
    }
    builder_.setResults(owner, resolveProducers(outputs));
  }

  void addNode(const FlatTable& table, SubgraphId owner) {
    Primitive primitive = readPrimitive(table.getTable(node::kPrimitive));
    const Indices outputs = table.getNumbers<uint32_t>(node::kOutputs);
    Node call{.op = std::move(primitive.op),
              .name = std::string(table.getBytes(node::kName)),
              .type = outputs.size() == 1 ? convertTensorType(outputs.front()) : convertTupleType(outputs)};
    call.attributeBlocks.front() = std::make_shared<const AttributeSet>(std::move(primitive.attributes));
    if (const int64_t device = table.getScalar<int32_t>(node::kDeviceType, -1); device != -1)
      setAttributes(call, AttributeBlock::Node, {{"device_type", {device}}});
    const NodeId id =
        builder_.addCall(owner, std::move(call), resolveProducers(table.getNumbers<uint32_t>(node::kInputs)));
    for (size_t index = 0; const uint32_t output : outputs) getProducer(output) = builder_.getOrAddOutput(id, index++);
  }

  NodeId addParameter(uint32_t index, SubgraphId owner) {
    const TypePtr type = convertTensorType(index);
    const std::string_view name = tensors_[index].getBytes(tensor::kName);
    return builder_.addParameter(
        owner, {.name = name.empty() ? "tensor" + std::to_string(index) : std::string(name), .type = type});
  }

  /// Adds tensor `index`, which no node produces, as a constant or a weight.
  NodeId addStoredTensor(uint32_t index) {
    const TypePtr type = convertTensorType(index);
    StoredTensor stored{type->dtype, type->shape.value_or(Shape()),
                        std::string(tensors_[index].getBytes(tensor::kData))};
    if (hasExpectedByteCount(stored) && stored.dtype == DType::Int32 &&
        computeElementCount(stored.shape) <= kMaxConstantElementCount && stored.shape.size() <= 1)
      return builder_.addStoredTensor(std::move(stored));
    const NodeId id = addParameter(index, builder_.getData().entry);
    builder_[id].isWeight = true;
    // Packed and external weights have fewer bytes than their shape requires, so their values remain unknown.
    if (hasExpectedByteCount(stored)) builder_[id].data = std::make_shared<const StoredTensor>(std::move(stored));
    return id;
  }

  NodeId& getProducer(uint32_t index) {
    FlatTable::checkValid(index < tensors_.size());
    return producers_[index];
  }

  std::vector<NodeId> resolveProducers(const Indices& indices) {
    std::vector<NodeId> producers;
    for (const uint32_t index : indices) {
      if (!getProducer(index)) producers_[index] = addStoredTensor(index);
      producers.push_back(producers_[index]);
    }
    return producers;
  }

  [[nodiscard]] TypePtr convertTensorType(uint32_t index) const {
    FlatTable::checkValid(index < tensors_.size());
    const auto dtype = DType::findByTypeId(tensors_[index].getScalar<int32_t>(tensor::kDtype));
    const std::vector<int32_t> dimensions = tensors_[index].getNumbers<int32_t>(tensor::kDimensions);
    return makeTensorType(dtype ? *dtype : makeUnsupportedDtype(), {dimensions.begin(), dimensions.end()});
  }

  [[nodiscard]] TypePtr convertTupleType(const Indices& indices) const {
    std::vector<TypePtr> elements;
    for (const uint32_t index : indices) elements.push_back(convertTensorType(index));
    return makeTupleType(std::move(elements));
  }

  FlatTable root_;
  std::vector<FlatTable> nodes_;
  std::vector<FlatTable> tensors_;
  std::vector<NodeId> producers_;  ///< Indexed by tensor.
  ModelGraphBuilder builder_;
  size_t readNodeCount_ = 0;
};

}  // namespace

bool matchesHeader(std::string_view header) { return header.size() >= 8 && header.substr(4, 4) == "MSL2"; }

Graph readGraph(std::string_view bytes) {
  FlatTable::checkValid(matchesHeader(bytes) && bytes.size() < FLATBUFFERS_MAX_BUFFER_SIZE);
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  flatbuffers::Verifier verifier(data, bytes.size());
  FlatTable::checkValid(verifier.VerifyOffset(0) != 0);
  return ModelReader(FlatTable(flatbuffers::GetRoot<flatbuffers::Table>(data), verifier)).readGraph();
}

}  // namespace passlens::lite
