// Kernels whose outputs depend on state other than their operands: the float-status flag, the seed, other ranks or
// other graphs.
#include <algorithm>

#include "sim/kernels/kernel_registry.h"
#include "sim/tensor/random.h"

namespace passlens::sim {
namespace {

constexpr int64_t kStatusWordCount = 8;

Tensor makeStatusTensor(float value) { return broadcastTensor(value, {kStatusWordCount}); }

/// Returns zeros. If the float-status flag is set, writes ones to `status`.
KernelOutputs computeGetFloatStatus(const KernelContext& context) {
  if (context.getDeviceState().readFloatStatus()) context.updateOperand("status", makeStatusTensor(1));
  return makeStatusTensor(0);
}

KernelOutputs computeGetFloatStatusV2(const KernelContext& context) {
  return Tensor::fromIntegers({context.getDeviceState().readFloatStatus() ? 3 : 0, 0, 0, 0, 0, 0, 0, 0},
                              {kStatusWordCount});
}

KernelOutputs computeClearFloatStatus(const KernelContext& context) {
  context.getDeviceState().clearFloatStatus();
  return makeStatusTensor(0);
}

KernelOutputs computeFloatStatus(const KernelContext& context) {
  const auto hasNonFinite = [](const Tensor& x) { return x.isFloatingPoint() && findNonFinite(x).count > 0; };
  return Tensor(std::ranges::any_of(context.getVariadicTensors("inputs"), hasNonFinite) ? 1 : 0).reshape({1});
}

/// Returns a mask of `shape` that is 1 where an element is kept. The random numbers depend only on the seed and the
/// element count, so a lowered dropout matches the original.
Tensor generateDropoutMask(const KernelContext& context, const Shape& shape) {
  context.getDeviceState().recordAssumption(makeMessage(
      "Dropout masks are generated from the seed and the element count, not by the device's random number generator."));
  const uint64_t key =
      combineFingerprints(context.getDeviceState().getSeed(), static_cast<uint64_t>(getCheckedElementCount(shape)));
  // Ascend passes `keep_prob` as float16, so round it in every case to get the same mask.
  return mapElements(std::less(), generateUniform(key, shape),
                     roundToDtype(context.getFloat("keep_prob"), DType::Float16));
}

Tensor applyDropoutMask(const KernelContext& context, const Tensor& keepMask) {
  return selectElements(keepMask, context.getTensor("x") / context.getFloat("keep_prob"), 0.0F);
}

/// Packs `keepMask` into the lowered format: one bit per element, least significant bit first, padded to a multiple of
/// 128 bits.
Tensor packDropoutMask(const Tensor& keepMask) {
  Tensor bytes = Tensor::makeZeros(DType::Int64, {(keepMask.getElementCount() + 127) / 128 * 16});
  for (int64_t i = 0; i < keepMask.getElementCount(); ++i)
    bytes.getMutableData<int64_t>()[i / 8] |= static_cast<int64_t>(keepMask.data()[i]) << (i % 8);
  return bytes;
}

Tensor unpackDropoutMask(const Tensor& mask, const Tensor& input) {
  if (mask.getShape() == input.getShape()) return mask;
  checkShapesCompatible(mask.getElementCount() * 8 >= input.getElementCount(), mask.getShape(), input.getShape());
  const Tensor bytes = mask.toInteger();
  Tensor keepMask(DType::Float32, input.getShape());
  for (int64_t i = 0; i < keepMask.getElementCount(); ++i)
    keepMask.getMutableData()[i] = static_cast<float>((bytes.data<int64_t>()[i / 8] >> (i % 8)) & 1);
  return keepMask;
}

KernelOutputs computeDropout(const KernelContext& context) {
  const Tensor keepMask = generateDropoutMask(context, context.getTensor("x").getShape());
  return {applyDropoutMask(context, keepMask),
          context.getDeclaredDtype(1) == DType::UInt8 ? packDropoutMask(keepMask) : keepMask};
}

KernelOutputs computeDropoutDoMask(const KernelContext& context) {
  return applyDropoutMask(context, unpackDropoutMask(context.getTensor("mask"), context.getTensor("x")));
}

KernelOutputs computeSingleRankCollective(const KernelContext& context) {
  context.getDeviceState().recordAssumption(makeMessage("Collective operators are simulated with a single rank."));
  return context.getVariadicTensors("inputs");
}

KernelOutputs computeLabel(const KernelContext& context) {
  context.getDeviceState().recordAssumption(
      makeMessage("Label jumps are not executed: only the entry kernel graph runs, once and in order."));
  return Tensors();
}

KernelOutputs computeNoOutput(const KernelContext& /*context*/) { return Tensors(); }

}  // namespace

KernelTable makeStatefulKernels() {
  using ContextRef = const KernelContext&;
  return {
      {"NPUAllocFloatStatus", [](ContextRef) -> KernelOutputs { return makeStatusTensor(0); }},
      {"NPUGetFloatStatus", computeGetFloatStatus},
      {"NPUGetFloatStatusV2", computeGetFloatStatusV2},
      {"NPUClearFloatStatus", computeClearFloatStatus},
      {"FloatStatus", computeFloatStatus},
      {"AllFinite", computeFloatStatus},  // Despite its name, AllFinite is true on overflow.
      {"ElemAny",
       [](ContextRef context) -> KernelOutputs {
         return reduceAxes(Reduction::Max, context.getTensor("x").reshape({-1}), {0});
       }},
      {"Dropout", computeDropout},
      {"DropoutGenMask",
       [](ContextRef context) -> KernelOutputs {
         return packDropoutMask(generateDropoutMask(context, context.getInts("shape")));
       }},
      {"DropoutDoMask", computeDropoutDoMask},
      {"DropoutGrad", computeDropoutDoMask},
      {"AllReduce", computeSingleRankCollective, Kernel::Unit::Copy},
      {"AllGather", computeSingleRankCollective, Kernel::Unit::Copy},
      {"ReduceScatter", computeSingleRankCollective, Kernel::Unit::Copy},
      {"Broadcast", computeSingleRankCollective, Kernel::Unit::Copy},
      {"AlltoAll", computeSingleRankCollective, Kernel::Unit::Copy},
      {"LabelSet", computeLabel},
      {"LabelGoto", computeLabel},
      {"LabelSwitch", computeLabel},
      {"Print", computeNoOutput},
      {"ScalarSummary", computeNoOutput},
      {"TensorSummary", computeNoOutput},
      {"ImageSummary", computeNoOutput},
      {"HistogramSummary", computeNoOutput},
  };
}

}  // namespace passlens::sim
