#include "passes/ascend_v1/layout/conversion_builders.h"

#include "core/ops/attributes.h"
#include "passes/framework/device_types.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

/// Returns `host` padded to the four axes that the blocked format of `device` requires, or null if the format accepts
/// the shape unchanged.
TypePtr padTypeToRank4(const Type& host, const DeviceType& device) {
  if (host.shape->size() >= 4 || device.format == Format::FractalNz) return nullptr;
  const std::string axes = device.format == Format::FractalZnLstm
                               ? "CN"
                               : inferFormatParameters(device, *host.shape).value_or(FormatParameters()).reshapeType;
  return makeTensorType(host.dtype, padShapeToRank(*host.shape, 4, axes).value_or(*host.shape));
}

NodeId createReshape(Rewriter& rewriter, NodeId value, const TypePtr& type, NodeId prototype) {
  return rewriter.createCall(
      {.op = "Reshape",
       .inputs = {value},
       .type = type,
       .kernel =
           KernelSignature{{makeDefaultDeviceType(*inferHostType(rewriter, value))}, {makeDefaultDeviceType(*type)}},
       .attributes = {{"shape", makeIntegerSequence(*type->shape)}, {"is_AICPU_kernel", {true}}}},
      prototype);
}

DeviceType applyHostDtype(const Type& host, DeviceType device) {
  device.dtype = host.dtype;
  return device;
}

}  // namespace

bool needsTransData(const Type& host, const DeviceType& device) {
  return host.shape && host.shape->size() > 1 && !device.format.isHostOrder();
}

NodeId createTransData(Rewriter& rewriter, NodeId value, DeviceType from, DeviceType to, TypePtr type,
                       NodeId prototype) {
  const auto makeFormatAttribute = [](const DeviceType& deviceType) {
    return Value{std::string(deviceType.format == Format::Default ? "NCHW" : deviceType.format.getName())};
  };
  std::vector<Attribute> formats{{"src_format", makeFormatAttribute(from)}, {"dst_format", makeFormatAttribute(to)}};
  return rewriter.createCall({.op = "TransData",
                              .inputs = {value},
                              .type = std::move(type),
                              .kernel = KernelSignature{{std::move(from)}, {std::move(to)}},
                              .attributes = std::move(formats)},
                             prototype);
}

NodeId convertToDeviceFormat(Rewriter& rewriter, NodeId value, const DeviceType& target, NodeId prototype) {
  const TypePtr type = inferHostType(rewriter, value);
  const TypePtr paddedType = padTypeToRank4(*type, target);
  if (paddedType) value = createReshape(rewriter, value, paddedType, prototype);
  return createTransData(rewriter, value, makeDefaultDeviceType(paddedType ? *paddedType : *type),
                         applyHostDtype(*type, target), type, prototype);
}

NodeId convertToHostFormat(Rewriter& rewriter, NodeId value, const DeviceType& storageType, NodeId prototype) {
  const TypePtr type = inferHostType(rewriter, value);
  const TypePtr paddedType = padTypeToRank4(*type, storageType);
  const TypePtr& resultType = paddedType ? paddedType : type;
  value = createTransData(rewriter, value, applyHostDtype(*type, storageType), makeDefaultDeviceType(*resultType),
                          resultType, prototype);
  return paddedType ? createReshape(rewriter, value, type, prototype) : value;
}

NodeId createCast(Rewriter& rewriter, NodeId value, const DeviceType& from, const DType& dtype, TypePtr type,
                  NodeId prototype) {
  return rewriter.createCall({.op = "Cast",
                              .inputs = {value},
                              .type = std::move(type),
                              .kernel = KernelSignature{{from}, {{dtype, from.format, from.shape}}},
                              .attributes = {{"is_backed_cast", {true}}}},
                             prototype);
}

MatchResult checkCastIsRemovable(Match& match, const Node& node, const PassOptions& options) {
  if (node.op != "Cast" || !node.kernel || node.kernel->inputs.empty() || node.kernel->outputs.empty()) return {};
  const DType& from = node.kernel->inputs.front().dtype;
  const DType& to = node.kernel->outputs.front().dtype;
  // MindSpore narrows int64 itself and assumes that the values are in range.
  if (to.isFloatingPoint() || from == DType::Bool ||
      (!from.isFloatingPoint() && (to == DType::Int32 || to == DType::Int64)))
    return {};
  return rejectUnlessReplaying(match,
                               makeMessage("%1 truncates %2 to %3, and the rewrite would lose the truncation",
                                           getDisplayName(node), from.getName(), to.getName()),
                               options);
}

void convertResults(Rewriter& rewriter, NodeId kernel, const std::function<NodeId(NodeId, size_t)>& convertResult) {
  std::vector<Use> uses = copyUses(rewriter, kernel);
  if (!hasTupleType(rewriter[kernel])) {
    if (const NodeId converted = convertResult(kernel, 0); converted != kernel)
      rewriter.replaceUsesWithWrapper(kernel, uses, converted);
    return;
  }
  std::erase_if(uses,
                [&](Use use) { return getStructuralOpKind(rewriter[use.user]) == StructuralOpKind::UpdateState; });
  NodeBuilder builder(rewriter, kernel);
  std::vector<NodeId> results = builder.unpackTuple(kernel);
  for (size_t index = 0; NodeId& result : results) result = convertResult(result, index++);
  rewriter.replaceUsesWithWrapper(kernel, uses, builder.createTuple(std::move(results)));
}

}  // namespace passlens
