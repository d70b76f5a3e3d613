#include "passes/ascend_v1/kernel_selection/candidates.h"

#include <algorithm>
#include <array>

#include "core/ops/attributes.h"
#include "passes/framework/device_types.h"
#include "passes/framework/host_types.h"

namespace passlens {
namespace {

constexpr int64_t kTileSize = 16;

Shape getShapeOrEmpty(const TypePtr& type) { return type->shape.value_or(Shape()); }

bool isScalarShape(const Shape& shape) { return shape.empty() || shape == Shape{1}; }

/// The conditions under which a blocked format supports broadcasting. Negative axes count from the end.
struct BroadcastFormat {
  Format format;
  bool requiresRank4;
  std::vector<int64_t> alignedAxes;  ///< Axes that must be multiples of 16 if another input is a scalar.
  /// Axes that must be equal if the shapes differ; `std::nullopt` if the format does not support different shapes.
  std::optional<std::vector<int64_t>> equalAxes;
};

bool canBroadcastIn(const BroadcastFormat& format, const std::vector<Shape>& shapes, bool isVendorDefined) {
  const auto getDimension = [](const Shape& shape, int64_t axis) {
    return (axis < 0 ? shape.end() : shape.begin())[axis];
  };
  const auto hasSupportedRank = [&](const Shape& shape) {
    return format.requiresRank4 ? shape.size() == 4 : shape.size() >= 2;
  };
  if (std::ranges::all_of(shapes, isScalarShape)) return false;
  if (std::ranges::count(shapes, shapes.front()) == std::ssize(shapes))
    return isVendorDefined ? hasSupportedRank(shapes.front())
                           : computeDeviceShape(format.format, shapes.front()).has_value();
  if (std::ranges::any_of(shapes, isScalarShape)) {
    return std::ranges::all_of(shapes, [&](const Shape& shape) {
      return isScalarShape(shape) ||
             (hasSupportedRank(shape) && std::ranges::all_of(format.alignedAxes, [&](int64_t axis) {
                return getDimension(shape, axis) % kTileSize == 0;
              }));
    });
  }
  return format.equalAxes && std::ranges::all_of(shapes, hasSupportedRank) &&
         std::ranges::all_of(shapes, [&](const Shape& shape) {
           return std::ranges::all_of(*format.equalAxes, [&](int64_t axis) {
             return getDimension(shape, axis) == getDimension(shapes[0], axis);
           });
         });
}

std::vector<Format> computeBroadcastFormats(const HostSignature& host, bool isVendorDefined) {
  static const std::array<BroadcastFormat, 4> kFormats{{{Format::NC1HWC0, true, {1}, {{1}}},
                                                        {Format::FractalZ, true, {0, 1}, {}},
                                                        {Format::C1HWNCoC0, true, {0}, {{0, 1}}},
                                                        {Format::FractalNz, false, {-2, -1}, {{-2, -1}}}}};
  std::vector<Shape> shapes;
  std::ranges::transform(host.inputs, std::back_inserter(shapes), getShapeOrEmpty);
  std::vector<Format> formats{Format::Default};
  for (const BroadcastFormat& format : kFormats) {
    if (canBroadcastIn(format, shapes, isVendorDefined)) formats.push_back(format.format);
  }
  return formats;
}

std::vector<Format> computeReduceFormats(const Node& call, const Shape& shape) {
  std::vector<Format> formats{Format::Default};
  const std::vector<int64_t> axes = findIntegerListAttribute(call, "axis").value_or(std::vector<int64_t>());
  const auto rank = std::ssize(shape);
  const auto isAxisKept = [&](int64_t axis) {
    return !axes.empty() && !std::ranges::contains(axes, axis) && !std::ranges::contains(axes, axis - rank);
  };
  if (rank == 4 && isAttributeTrue(call, "keep_dims") && isAxisKept(1)) {
    formats.emplace_back(Format::NC1HWC0);
    if (isAxisKept(0)) formats.insert(formats.end(), {Format::FractalZ, Format::C1HWNCoC0});
  }
  if (rank >= 3 && isAxisKept(rank - 2) && isAxisKept(rank - 1)) formats.emplace_back(Format::FractalNz);
  return formats;
}

std::vector<Format> computeCandidateFormats(const Rewriter& graph, NodeId call, const HostSignature& host,
                                            const KernelRow& row) {
  if (row.formatRule == KernelRow::FormatRule::Fixed || host.inputs.empty()) return row.formats;
  if (row.formatRule == KernelRow::FormatRule::Broadcast) return computeBroadcastFormats(host, row.isVendorDefined);
  if (row.formatRule == KernelRow::FormatRule::Reduce)
    return computeReduceFormats(graph[call], getShapeOrEmpty(host.inputs.front()));
  // Candidates use the canonical spelling, whichever the producer has.
  const Format producerFormat =
      Format::fromName(inferStorageType(graph, graph.getInput(call, 0)).format.getCanonicalName());
  if (row.formatRule == KernelRow::FormatRule::Agnostic) return {producerFormat};
  if (!std::ranges::contains(row.formats, producerFormat) || getShapeOrEmpty(host.inputs.front()).size() < row.minRank)
    return {Format::Default};
  return {Format::Default, producerFormat};
}

/// Returns a port for each of `valueCount` values, or `std::nullopt` if `ports` cannot accept that many.
std::optional<std::vector<const KernelRow::Port*>> assignPorts(const std::vector<KernelRow::Port>& ports,
                                                               size_t valueCount) {
  std::vector<const KernelRow::Port*> assignedPorts;
  for (const KernelRow::Port& port : ports) {
    if (assignedPorts.size() == valueCount) break;
    assignedPorts.resize(port.arity == KernelRow::Port::Arity::Variadic ? valueCount : assignedPorts.size() + 1, &port);
  }
  return assignedPorts.size() == valueCount ? std::optional(assignedPorts) : std::nullopt;
}

class CandidateExpander {
 public:
  CandidateExpander(const KernelRow& row, const DType& dtype, const Format& format)
      : row_(&row), dtype_(&dtype), format_(&format) {}

  /// Appends `port` to the `portList` of each of `candidates`, duplicating the candidates once for each alternative
  /// dtype.
  void appendPort(std::vector<KernelSignature>& candidates, std::vector<DeviceType> KernelSignature::* portList,
                  const KernelRow::Port& port, const TypePtr& host) const {
    Format format = port.format.empty() ? *format_ : port.format;
    if (row_->formatRule == KernelRow::FormatRule::Broadcast && isScalarShape(getShapeOrEmpty(host)))
      format = Format::Default;
    // Alternatives multiply the candidate count, so a variadic port uses only its first dtype.
    const size_t alternativeCount = port.arity == KernelRow::Port::Arity::Variadic ? 1 : port.dtypes.size();
    const size_t initialCount = candidates.size();
    for (size_t copyIndex = initialCount; copyIndex < initialCount * alternativeCount; ++copyIndex)
      candidates.push_back(candidates[copyIndex % initialCount]);
    for (size_t i = 0; i < candidates.size(); ++i) {
      (candidates[i].*portList).push_back({resolveDtype(port.dtypes[i / initialCount], *host), format});
    }
  }

 private:
  [[nodiscard]] DType resolveDtype(const KernelRow::Port::DtypeSpec& spec, const Type& host) const {
    const auto* placeholder = std::get_if<KernelRow::Port::DtypePlaceholder>(&spec);
    if (placeholder == nullptr) return std::get<DType>(spec);
    return *placeholder == KernelRow::Port::DtypePlaceholder::RowDtype ? *dtype_ : makeDefaultDeviceType(host).dtype;
  }

  const KernelRow* row_;
  const DType* dtype_;
  const Format* format_;
};

std::string formatPorts(const std::vector<DeviceType>& ports) {
  std::string text;
  for (auto port = ports.begin(); port != ports.end();) {
    const auto runEnd = std::find_if(
        port, ports.end(), [&](const DeviceType& p) { return p.dtype != port->dtype || p.format != port->format; });
    if (!text.empty()) text += ", ";
    if (runEnd - port > 1) text += std::to_string(runEnd - port) + " × ";
    text += port->dtype.getDisplayName();
    if (port->format != Format::Default) text.append(" ").append(port->format.getName());
    port = runEnd;
  }
  return text;
}

}  // namespace

HostSignature::HostSignature(const Rewriter& graph, NodeId call) : outputs(inferResultTypes(graph, call)) {
  for (const NodeId input : collectDataInputs(graph, call)) inputs.push_back(inferHostType(graph, input));
}

std::vector<KernelSignature> enumerateKernelCandidates(const Rewriter& graph, NodeId call, const HostSignature& host,
                                                       const KernelRow& row) {
  std::vector<KernelSignature> candidates;
  const std::vector<Format> formats = computeCandidateFormats(graph, call, host, row);
  for (const KernelRow::Signature& signature : row.signatures) {
    const auto inputs = assignPorts(signature.inputs, host.inputs.size());
    const auto outputs = assignPorts(signature.outputs, host.outputs.size());
    const auto requiredInputCount =
        std::ranges::count(signature.inputs, KernelRow::Port::Arity::One, &KernelRow::Port::arity);
    if (!inputs || !outputs || std::ssize(host.inputs) < requiredInputCount) continue;
    for (const Format& format : formats) {
      for (const DType& dtype : row.dtypes) {
        const CandidateExpander expander(row, dtype, format);
        std::vector<KernelSignature> expandedCandidates(1);
        for (size_t i = 0; i < inputs->size(); ++i)
          expander.appendPort(expandedCandidates, &KernelSignature::inputs, *(*inputs)[i], host.inputs[i]);
        for (size_t i = 0; i < outputs->size(); ++i)
          expander.appendPort(expandedCandidates, &KernelSignature::outputs, *(*outputs)[i], host.outputs[i]);
        for (KernelSignature& candidate : expandedCandidates) {
          if (!std::ranges::contains(candidates, candidate)) candidates.push_back(std::move(candidate));
        }
      }
    }
  }
  return candidates;
}

KernelSignature assignDeviceShapes(KernelSignature candidate, const HostSignature& host, std::string_view reshapeType) {
  for (size_t i = 0; DeviceType& port : candidate.inputs)
    port = makeDeviceType(*host.inputs[i++], port.dtype, port.format, reshapeType);
  for (size_t i = 0; DeviceType& port : candidate.outputs)
    port = makeDeviceType(*host.outputs[i++], port.dtype, port.format, reshapeType);
  return candidate;
}

std::string formatKernelSignature(const KernelSignature& candidate) {
  return formatPorts(candidate.inputs) + " → " + formatPorts(candidate.outputs);
}

}  // namespace passlens
