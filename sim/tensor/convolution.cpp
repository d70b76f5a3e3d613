#include "sim/tensor/convolution.h"

#include <algorithm>

#include <oneapi/dnnl/dnnl.hpp>

#include "sim/tensor/matmul.h"
#include "sim/tensor/memory_pool.h"
#include "sim/tensor/tensor_math.h"
#include "sim/tensor/winograd.h"

namespace passlens::sim {
namespace {

using dnnl::memory;
using Tag = memory::format_tag;

const dnnl::engine& getCpuEngine() {
  static const dnnl::engine kEngine(dnnl::engine::kind::cpu, 0);
  return kEngine;
}

memory::desc makeMemoryDesc(const Shape& shape, Tag formatTag) { return {shape, memory::data_type::f32, formatTag}; }

/// Wraps the storage of `tensor` without copying it. oneDNN takes a mutable pointer for inputs and outputs alike.
memory wrapTensor(Tensor tensor, const Shape& shape, Tag formatTag) {
  return {makeMemoryDesc(shape, formatTag), getCpuEngine(), tensor.getMutableData()};
}

Tensor flattenSpatialAxes(const Tensor& images) {
  return images.reshape({images.getDimSize(0), images.getDimSize(1), -1});
}

/// Executes one oneDNN primitive, reordering its tensors to and from its preferred layouts.
class PrimitiveLauncher {
 public:
  void bindInput(int argumentId, const memory& userMemory, const memory::desc& targetDesc) {
    memory& primitiveMemory = arguments_[argumentId] = getOrAllocateMemory(targetDesc, userMemory);
    if (primitiveMemory != userMemory)
      dnnl::reorder(userMemory, primitiveMemory)
          .execute(stream_, {{DNNL_ARG_FROM, userMemory}, {DNNL_ARG_TO, primitiveMemory}});
  }

  template <class Primitive>
  void executePrimitive(const Primitive::primitive_desc& primitiveDesc, int argumentId, const memory& userMemory,
                        const memory::desc& targetDesc) {
    const memory primitiveMemory = arguments_[argumentId] = getOrAllocateMemory(targetDesc, userMemory);
    arguments_[DNNL_ARG_SCRATCHPAD] = allocateMemory(primitiveDesc.scratchpad_desc());
    Primitive(primitiveDesc).execute(stream_, arguments_);
    if (primitiveMemory != userMemory)
      dnnl::reorder(primitiveMemory, userMemory)
          .execute(stream_, {{DNNL_ARG_FROM, primitiveMemory}, {DNNL_ARG_TO, userMemory}});
    stream_.wait();
  }

 private:
  memory allocateMemory(const memory::desc& memoryDesc) {
    return {memoryDesc, getCpuEngine(), allocations_.emplace_back(allocateTensorMemory(memoryDesc.get_size())).get()};
  }
  memory getOrAllocateMemory(const memory::desc& targetDesc, const memory& userMemory) {
    return targetDesc == userMemory.get_desc() ? userMemory : allocateMemory(targetDesc);
  }

  dnnl::stream stream_{getCpuEngine()};
  std::unordered_map<int, memory> arguments_;
  std::vector<std::shared_ptr<void>> allocations_;
};

}  // namespace

Convolution::Convolution(Shape inputShape, Shape filterShape, const std::array<Window, 2>& windows)
    : inputShape_(std::move(inputShape)), filterShape_(std::move(filterShape)), windows_(windows) {
  checkShapesCompatible(inputShape_.size() == 4 && filterShape_.size() == 4 &&
                            getCheckedElementCount(inputShape_) > 0 && getCheckedElementCount(filterShape_) > 0 &&
                            inputShape_[1] % filterShape_[1] == 0 &&
                            filterShape_[0] % (inputShape_[1] / filterShape_[1]) == 0 &&
                            filterShape_[2] == windows[0].kernelSize && filterShape_[3] == windows[1].kernelSize,
                        inputShape_, filterShape_);
  outputShape_ = {inputShape_[0], filterShape_[0], windows[0].computeOutputSize(inputShape_[2]),
                  windows[1].computeOutputSize(inputShape_[3])};
}

// A matrix product needs no reordered copies. It is slower only for a batch of small images, each of which repacks the
// weights.
bool Convolution::shouldUseMatmul() const {
  constexpr int64_t kMinPixelCount = 512;
  const auto isPointwise = [](const Window& w) {
    return w.kernelSize == 1 && w.stride == 1 && w.padBefore == 0 && w.padAfter == 0;
  };
  return inputShape_[1] == filterShape_[1] && std::ranges::all_of(windows_, isPointwise) &&
         (inputShape_[0] == 1 || inputShape_[2] * inputShape_[3] >= kMinPixelCount);
}

// The Winograd transforms are worthwhile only if each image term is reused by many channels and each filter term by
// many pixels.
bool Convolution::shouldUseWinograd(const Tensor& a, const Tensor& b) const {
  constexpr int64_t kMinChannelCount = 64;
  constexpr int64_t kMinPixelCount = 196;
  const auto isSamePadded3x3 = [](const Window& w) {
    return w.kernelSize == 3 && w.stride == 1 && w.dilation == 1 && w.padBefore == 1 && w.padAfter == 1;
  };
  return inputShape_[1] == filterShape_[1] && std::ranges::all_of(windows_, isSamePadded3x3) &&
         std::min(filterShape_[0], filterShape_[1]) >= kMinChannelCount &&
         inputShape_[0] * inputShape_[2] * inputShape_[3] >= kMinPixelCount && winograd::isOverflowSafe(a, b);
}

Tensor Convolution::computeForward(const Tensor& x, const Tensor& filter) const {
  if (shouldUseMatmul())
    return matmul(filter.reshape({filterShape_[0], -1}), flattenSpatialAxes(x)).reshape(outputShape_);
  if (shouldUseWinograd(x, filter)) return winograd::computeForward(x, filter);
  Tensor y(DType::Float32, outputShape_);
  runOneDnn(Direction::Forward, x, filter, y);
  return y;
}

Tensor Convolution::computeInputGradient(const Tensor& dy, const Tensor& filter) const {
  checkShapesCompatible(dy.getShape() == outputShape_, dy.getShape(), outputShape_);
  if (shouldUseMatmul())
    return matmul(filter.reshape({filterShape_[0], -1}), flattenSpatialAxes(dy), true).reshape(inputShape_);
  if (shouldUseWinograd(dy, filter)) return winograd::computeInputGradient(dy, filter);
  Tensor dx(DType::Float32, inputShape_);
  runOneDnn(Direction::BackwardInput, dx, filter, dy);
  return dx;
}

Tensor Convolution::computeFilterGradient(const Tensor& dy, const Tensor& x) const {
  checkShapesCompatible(dy.getShape() == outputShape_, dy.getShape(), outputShape_);
  if (shouldUseMatmul())
    return sum(matmul(flattenSpatialAxes(dy), flattenSpatialAxes(x), false, true), {0}).reshape(filterShape_);
  if (shouldUseWinograd(dy, x)) return winograd::computeFilterGradient(dy, x);
  Tensor gradient(DType::Float32, filterShape_);
  runOneDnn(Direction::BackwardFilter, x, gradient, dy);
  return gradient;
}

void Convolution::runOneDnn(Direction direction, const Tensor& x, const Tensor& filter, const Tensor& y) const try {
  const int64_t groupCount = inputShape_[1] / filterShape_[1];
  const Shape groupedFilterShape = groupCount == 1 ? filterShape_
                                                   : Shape{groupCount, filterShape_[0] / groupCount, filterShape_[1],
                                                           filterShape_[2], filterShape_[3]};
  const memory image = wrapTensor(x, inputShape_, Tag::nchw);
  const memory weights = wrapTensor(filter, groupedFilterShape, groupCount == 1 ? Tag::oihw : Tag::goihw);
  const memory result = wrapTensor(y, outputShape_, Tag::nchw);

  const auto& [h, w] = windows_;
  // With plain layouts oneDNN uses matrix products, which are faster for the gradient of a filter with many input
  // channels.
  constexpr int64_t kMinPlainLayoutChannelCount = 256;
  const bool usesPlainLayout = direction == Direction::BackwardFilter && filterShape_[1] >= kMinPlainLayoutChannelCount;
  const auto chooseMemoryDesc = [&](const memory& userMemory) {
    return usesPlainLayout ? userMemory.get_desc() : makeMemoryDesc(userMemory.get_desc().dims(), Tag::any);
  };
  const auto makeOperationDesc = [&]<class Primitive>(std::type_identity<Primitive>, auto... kind) {
    return typename Primitive::desc(kind..., dnnl::algorithm::convolution_direct, chooseMemoryDesc(image),
                                    chooseMemoryDesc(weights), chooseMemoryDesc(result), {h.stride, w.stride},
                                    {h.dilation - 1, w.dilation - 1}, {h.padBefore, w.padBefore},
                                    {h.padAfter, w.padAfter});
  };
  dnnl::primitive_attr attributes;
  attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
  using Forward = dnnl::convolution_forward;
  using BackwardData = dnnl::convolution_backward_data;
  using BackwardWeights = dnnl::convolution_backward_weights;
  const Forward::primitive_desc forwardDesc(
      makeOperationDesc(std::type_identity<Forward>(), dnnl::prop_kind::forward_training), attributes, getCpuEngine());
  PrimitiveLauncher launcher;
  if (direction == Direction::Forward) {
    launcher.bindInput(DNNL_ARG_SRC, image, forwardDesc.src_desc());
    launcher.bindInput(DNNL_ARG_WEIGHTS, weights, forwardDesc.weights_desc());
    launcher.executePrimitive<Forward>(forwardDesc, DNNL_ARG_DST, result, forwardDesc.dst_desc());
  } else if (direction == Direction::BackwardInput) {
    const BackwardData::primitive_desc primitiveDesc(makeOperationDesc(std::type_identity<BackwardData>()), attributes,
                                                     getCpuEngine(), forwardDesc);
    launcher.bindInput(DNNL_ARG_DIFF_DST, result, primitiveDesc.diff_dst_desc());
    launcher.bindInput(DNNL_ARG_WEIGHTS, weights, primitiveDesc.weights_desc());
    launcher.executePrimitive<BackwardData>(primitiveDesc, DNNL_ARG_DIFF_SRC, image, primitiveDesc.diff_src_desc());
  } else {
    const BackwardWeights::primitive_desc primitiveDesc(makeOperationDesc(std::type_identity<BackwardWeights>()),
                                                        attributes, getCpuEngine(), forwardDesc);
    launcher.bindInput(DNNL_ARG_DIFF_DST, result, primitiveDesc.diff_dst_desc());
    launcher.bindInput(DNNL_ARG_SRC, image, primitiveDesc.src_desc());
    launcher.executePrimitive<BackwardWeights>(primitiveDesc, DNNL_ARG_DIFF_WEIGHTS, weights,
                                               primitiveDesc.diff_weights_desc());
  }
} catch (const dnnl::error& error) {
  if (error.status == dnnl_out_of_memory) throw std::bad_alloc();
  throw Error(makeMessage("oneDNN rejected the convolution: %1", error.what()));
}

}  // namespace passlens::sim
