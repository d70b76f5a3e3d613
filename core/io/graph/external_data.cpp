#include "core/io/graph/external_data.h"

#include "core/io/file.h"
#include "core/io/graph/model_graph_builder.h"
#include "core/io/literals.h"
#include "core/ops/attributes.h"

namespace passlens {
namespace {

constexpr const char* kLocationKey = "external_location";
constexpr const char* kOffsetKey = "external_offset";

Error makeOutsideDirectoryError(const std::string& location) {
  return Error(makeMessage("external weights rejected: %1 is outside the model's directory", location));
}

}  // namespace

void setExternalDataLocation(Node& weight, const std::string& location, int64_t offset) {
  if (!isContainedPath(location)) throw makeOutsideDirectoryError(location);
  setAttributes(weight, AttributeBlock::Node, {{kLocationKey, {location}}, {kOffsetKey, {offset}}});
}

std::optional<StoredTensor> readExternalData(const Node& weight, const std::filesystem::path& modelDirectory) {
  const Value* locationAttribute = weight.findAttribute(kLocationKey);
  if (locationAttribute == nullptr || !weight.type || !weight.type->shape) return {};
  const std::string location = formatValue(*locationAttribute);
  const std::filesystem::path path = modelDirectory / location;
  return runWithFileContext(path.string(), [&] {
    // A symbolic link can resolve outside the directory even if its own path is inside.
    if (!isContainedPath(
            weakly_canonical(absolute(path)).lexically_relative(weakly_canonical(absolute(modelDirectory / ".")))))
      throw makeOutsideDirectoryError(location);
    StoredTensor tensor{weight.type->dtype, *weight.type->shape, {}};
    tensor.bytes = readFileRange(
        path, static_cast<uint64_t>(findIntegerAttribute(weight, kOffsetKey).value_or(0)),
        static_cast<uint64_t>(computeElementCount(tensor.shape).value_or(0)) * tensor.dtype.getByteSize());
    return tensor;
  });
}

}  // namespace passlens
