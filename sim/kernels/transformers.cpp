// Kernels for fused transformer operators and their gradients.
#include <cmath>

#include "sim/kernels/kernel_registry.h"
#include "sim/tensor/matmul.h"

namespace passlens::sim {
namespace {

Integers getNormalizedAxes(const Tensor& x, const Tensor& gamma) { return makeAxisRange(x, -gamma.getRank()); }

KernelOutputs computeRmsNorm(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const Tensor gamma = context.getTensor("gamma");
  const Tensor inverseRms = 1.0F / sqrt(mean(x * x, getNormalizedAxes(x, gamma)) + context.getFloat("epsilon", 1e-6F));
  return {x * inverseRms * gamma, inverseRms};
}

/// Returns the gradients of `x` and `gamma`. `rstd` is the inverse root mean square from the forward pass.
KernelOutputs computeRmsNormGrad(const KernelContext& context) {
  const Tensor dy = context.getTensor("dy");
  const Tensor x = context.getTensor("x");
  const Tensor rstd = context.getTensor("rstd");
  const Tensor gamma = context.getTensor("gamma");
  const Tensor normalized = x * rstd;
  const Tensor scaled = dy * gamma;
  return {(scaled - (normalized * mean(scaled * normalized, getNormalizedAxes(x, gamma)))) * rstd,
          sumToShape(dy * normalized, gamma.getShape())};
}

KernelOutputs computeSwiglu(const KernelContext& context) {
  const Tensors halves = splitEvenly(context.getTensor("x"), context.getInt("dim", -1), 2);
  return halves[0] * sigmoid(halves[0]) * halves[1];
}

KernelOutputs computeSwigluGrad(const KernelContext& context) {
  const Tensor dy = context.getTensor("dy");
  const Tensors halves = splitEvenly(context.getTensor("x"), context.getInt("dim", -1), 2);
  const Tensor gate = sigmoid(halves[0]);
  return concatTensors({dy * halves[1] * gate * (1.0F + (halves[0] * (1.0F - gate))), dy * halves[0] * gate},
                       context.getInt("dim", -1));
}

/// Maps each pair (a, b) of `x` to (-b, a). Mode 0 pairs the two halves of the last axis, and mode 1 pairs adjacent
/// elements.
Tensor rotatePairs(const KernelContext& context, const Tensor& x) {
  const bool isInterleaved = context.getBool("mode");
  const Tensors pair = splitEvenly(isInterleaved ? x.reshape({-1, 2}) : x, -1, 2);
  return concatTensors({pair[1] * -1.0F, pair[0]}, -1).reshape(x.getShape());
}

/// Returns the gradients of `x`, `cos` and `sin`. If `x` is absent, the last two are zero.
KernelOutputs computeRotaryPositionEmbeddingGrad(const KernelContext& context) {
  const Tensor dy = context.getTensor("dy");
  const Tensor cos = context.getTensor("cos");
  const Tensor sin = context.getTensor("sin");
  const Tensor x = context.hasArgument("x") ? context.getTensor("x") : Tensor::makeZeros(DType::Float32, dy.getShape());
  return {(dy * cos) - rotatePairs(context, dy * sin), sumToShape(dy * x, cos.getShape()),
          sumToShape(dy * rotatePairs(context, x), sin.getShape())};
}

/// Computes attention on tensors with the axes (batch, key head, query head within the key head, position, feature).
class Attention {
 public:
  explicit Attention(const KernelContext& context)
      : context_(&context),
        inputLayout_(context.getEnum("input_layout", "BSH BNSD SBH BSND", 0)),
        headCount_(context.getInt("head_num")) {
    if (inputLayout_ > 3 || context.getFloat("keep_prob", 1) != 1 || context.hasArgument("padding_mask") ||
        context.getInt("sparse_mode", 0) > 3)
      throw Error(
          makeMessage("unsupported attention: expected dense or causal attention without dropout or padding_mask, in "
                      "layout BSH, BNSD, SBH or BSND"));
    const Tensor query = context.getTensor("query");
    const Tensor key = context.getTensor("key");
    headSize_ = query.getRank() == 4 ? query.getDimSize(3) : query.getDimSize(2) / std::max<int64_t>(1, headCount_);
    const Tensor keys = transposeToBnsd(key);
    keyHeadCount_ = keys.getDimSize(1);
    query_ = groupByKeyHead(query);
    key_ = groupByKeyHead(key);
    value_ = groupByKeyHead(context.getTensor("value"));
    Shape shape = query_.getShape();
    shape.back() = keys.getDimSize(2);
    scores_ = matmul(query_, key_, false, true).reshape({shape[0], headCount_, shape[3], shape[4]});
    if (context.hasArgument("real_shift")) scores_ = scores_ + context.getTensor("real_shift");
    scores_ =
        selectElements(makeAttentionMask(shape[3], shape[4]), -HUGE_VALF, scores_ * context.getFloat("scale_value", 1))
            .reshape(shape);
  }

  /// Returns each row's maximum score and its softmax denominator, both repeated eight times, then a placeholder and
  /// the attention output.
  [[nodiscard]] KernelOutputs computeForward() const {
    const Tensor rowMax = reduceAxes(Reduction::Max, scores_, {-1});
    const auto repeatEightTimes = [&](const Tensor& x) {
      return broadcastTensor(x.reshape({x.getDimSize(0), headCount_, x.getDimSize(3), 1}),
                             {x.getDimSize(0), headCount_, x.getDimSize(3), 8});
    };
    return {repeatEightTimes(rowMax), repeatEightTimes(sum(exp(scores_ - rowMax), {-1})), makePlaceholderOutput(2),
            restoreInputLayout(matmul(softmax(scores_, {-1}), value_), context_->getTensor("query"))};
  }

  [[nodiscard]] KernelOutputs computeGradients() const {
    const KernelContext& context = *context_;
    const Tensor weights = softmax(scores_, {-1});
    const Tensor dy = groupByKeyHead(context.getTensor("dy"));
    const Tensor dScores =
        computeSoftmaxGradient(weights, matmul(dy, value_, false, true), {-1}) * context.getFloat("scale_value", 1);
    return {restoreInputLayout(matmul(dScores, key_), context.getTensor("query")),
            restoreInputLayout(sum(matmul(dScores, query_, true), {2}), context.getTensor("key")),
            restoreInputLayout(sum(matmul(weights, dy, true), {2}), context.getTensor("value")),
            context.hasArgument("real_shift")
                ? sumToShape(dScores.reshape({dy.getDimSize(0), headCount_, dy.getDimSize(3), -1}),
                             context.getTensor("real_shift").getShape())
                : makePlaceholderOutput(3)};
  }

 private:
  /// Returns a mask that is nonzero where a query must not attend to a key. Sparse modes 2 and 3 are causal, aligned to
  /// the top left and the bottom right respectively.
  [[nodiscard]] Tensor makeAttentionMask(int64_t queryCount, int64_t keyCount) const {
    const int64_t mode = context_->getInt("sparse_mode", 0);
    if (mode < 2) return context_->hasArgument("attn_mask") ? context_->getTensor("attn_mask") : 0.0F;
    return mapElements(std::greater(), makeIota({keyCount}) - makeIota({queryCount, 1}),
                       static_cast<float>(mode == 3 ? keyCount - queryCount : 0));
  }

  [[nodiscard]] Integers getBnsdPermutation() const {
    if (inputLayout_ == 1) return {0, 1, 2, 3};
    return inputLayout_ == 2 ? Integers{1, 2, 0, 3} : Integers{0, 2, 1, 3};
  }
  [[nodiscard]] Tensor splitHeads(const Tensor& x) const {
    return x.getRank() == 4 ? x : x.reshape({x.getDimSize(0), x.getDimSize(1), -1, headSize_});
  }
  [[nodiscard]] Tensor transposeToBnsd(const Tensor& x) const {
    return transposeTensor(splitHeads(x), getBnsdPermutation());
  }
  [[nodiscard]] Tensor groupByKeyHead(const Tensor& x) const {
    const Tensor heads = context_->toCubeOperand(transposeToBnsd(x));
    return heads.reshape({heads.getDimSize(0), keyHeadCount_, -1, heads.getDimSize(2), heads.getDimSize(3)});
  }
  [[nodiscard]] Tensor restoreInputLayout(const Tensor& x, const Tensor& reference) const {
    Tensor result(DType::Float32, splitHeads(reference).getShape());
    writeView(result, StridedView(result.getShape()).permuteAxes(getBnsdPermutation()), x);
    return result.reshape(reference.getShape());
  }
  [[nodiscard]] Tensor makePlaceholderOutput(size_t outputIndex) const {
    return Tensor::makeZeros(DType::Float32, context_->findDeclaredShape(outputIndex).value_or(Shape{1}));
  }

  const KernelContext* context_;
  int64_t inputLayout_;
  int64_t headCount_;
  int64_t keyHeadCount_ = 1;
  int64_t headSize_ = 1;
  Tensor query_, key_, value_, scores_;
};

}  // namespace

KernelTable makeTransformerKernels() {
  using ContextRef = const KernelContext&;
  return {
      {"RmsNorm", computeRmsNorm},
      {"RmsNormGrad", computeRmsNormGrad},
      {"Swiglu", computeSwiglu},
      {"SwigluGrad", computeSwigluGrad},
      {"RotaryPositionEmbedding",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return (x * context.getTensor("cos")) + (rotatePairs(context, x) * context.getTensor("sin"));
       }},
      {"RotaryPositionEmbeddingGrad", computeRotaryPositionEmbeddingGrad},
      {"FlashAttentionScore", [](ContextRef context) { return Attention(context).computeForward(); },
       Kernel::Unit::Cube},
      {"FlashAttentionScoreGrad", [](ContextRef context) { return Attention(context).computeGradients(); },
       Kernel::Unit::Cube},
  };
}

}  // namespace passlens::sim
