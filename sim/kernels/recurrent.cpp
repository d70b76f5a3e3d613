// Kernels for LSTM layers and cells. Ascend's gate order is input, cell, forget, output.
#include "sim/kernels/kernel_registry.h"
#include "sim/tensor/matmul.h"

namespace passlens::sim {
namespace {

/// The result of one time step: the new state and the activated gates.
struct LstmCell {
  Tensor i, j, f, o, cellState, tanhC, h;

  /// Computes the step from the four gate pre-activations and `previousCellState`.
  LstmCell(const Tensor& input, const Tensor& cell, const Tensor& forget, const Tensor& output,
           const Tensor& previousCellState)
      : i(sigmoid(input)),
        j(tanh(cell)),
        f(sigmoid(forget)),
        o(sigmoid(output)),
        cellState((f * previousCellState) + (i * j)),
        tanhC(tanh(cellState)),
        h(o * tanhC) {}
};

/// Returns `weight` as an (input size + `hiddenSize`, 4 * `hiddenSize`) matrix, regardless of the shape that format
/// conversions gave it.
Tensor prepareLstmWeight(const KernelContext& context, const Tensor& weight, int64_t hiddenSize) {
  return context.toCubeOperand(weight).reshape({-1, 4 * hiddenSize});
}

LstmCell computeAscendLstmStep(const KernelContext& context, const Tensor& x, const Tensor& h,
                               const Tensor& previousCellState, const Tensor& weight, const Tensor& bias) {
  const Tensors gates = splitEvenly(matmul(concatTensors({x.toFloat(), h}, 1), weight) + bias.reshape({-1}), 1, 4);
  return {gates[0], gates[1], gates[2] + context.getFloat("forget_bias", 0), gates[3], previousCellState};
}

KernelOutputs computeBasicLstmCell(const KernelContext& context) {
  const Tensor h = context.getTensor("h");
  const LstmCell cell = computeAscendLstmStep(context, context.getTensor("x"), h, context.getTensor("c"),
                                              prepareLstmWeight(context, context.getTensor("weight"), h.getDimSize(-1)),
                                              context.getTensor("bias"));
  return {cell.cellState, cell.h, cell.i, cell.j, cell.f, cell.o, cell.tanhC};
}

/// Computes Ascend's LSTM layer. Time is the first axis.
KernelOutputs computeDynamicRnn(const KernelContext& context) {
  if (context.hasArgument("seq_length"))
    throw Error(makeMessage("DynamicRNN: the seq_length operand is not supported by the simulator"));
  const int64_t hiddenSize = context.getTensor("h").getDimSize(-1);
  const Tensor weight = prepareLstmWeight(context, context.getTensor("weight"), hiddenSize);
  const Tensor bias = context.getTensor("bias");
  Tensor h = context.getTensor("h").reshape({-1, hiddenSize});
  Tensor cellState = context.getTensor("c").reshape({-1, hiddenSize});
  std::vector<LstmCell> cells;
  for (const Tensor& x : unstackTensor(context.getTensor("x"), 0)) {
    cells.push_back(computeAscendLstmStep(context, x, h, cellState, weight, bias));
    h = cells.back().h;
    cellState = cells.back().cellState;
  }
  Tensors results;
  for (const auto member : {&LstmCell::h, &LstmCell::h, &LstmCell::cellState, &LstmCell::i, &LstmCell::j, &LstmCell::f,
                            &LstmCell::o, &LstmCell::tanhC}) {
    Tensors steps;
    for (const LstmCell& cell : cells) steps.push_back(cell.*member);
    results.push_back(stackTensors(steps, 0));
  }
  return results;
}

/// Returns the gradients of the gates and of `previousCellState`. `savedGates` is (i, j, f, o, tanh(c)).
KernelOutputs computeCellGradient(const Tensor& previousCellState, const Tensor& dh, const Tensor& nextCellGradient,
                                  const Tensors& savedGates) {
  const auto& [i, j, f, o, tanhC] = std::tie(savedGates[0], savedGates[1], savedGates[2], savedGates[3], savedGates[4]);
  const Tensor dc = nextCellGradient + (dh * o * (1.0F - (tanhC * tanhC)));
  return {concatTensors({dc * j * i * (1.0F - i), dc * i * (1.0F - (j * j)), dc * previousCellState * f * (1.0F - f),
                         dh * tanhC * o * (1.0F - o)},
                        -1),
          dc * f};
}

/// Returns the gradients of `weight`, `bias`, `x`, `init_h` and `init_c`.
KernelOutputs computeDynamicRnnGrad(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const int64_t hiddenSize = context.getTensor("h").getDimSize(-1);
  const Tensor weight = prepareLstmWeight(context, context.getTensor("weight"), hiddenSize);
  const auto getTimeSlice = [&](std::string_view name, int64_t time) {
    return sliceTensor(context.getTensor(name), 0, time, 1).reshape({x.getDimSize(1), -1});
  };
  Tensor dh = context.getTensor("dh").reshape({-1, hiddenSize});
  Tensor dc = context.getTensor("dc").reshape({-1, hiddenSize});
  Tensor dWeight;
  Tensor dBias;
  Tensors dx;
  for (int64_t t = x.getDimSize(0); t-- > 0;) {
    const auto getPreviousState = [&](std::string_view initialName, std::string_view sequenceName) {
      return t == 0 ? context.getTensor(initialName).reshape({-1, hiddenSize}) : getTimeSlice(sequenceName, t - 1);
    };
    const Tensors stepGradients = computeCellGradient(getPreviousState("init_c", "c"), dh + getTimeSlice("dy", t), dc,
                                                      {getTimeSlice("i", t), getTimeSlice("j", t), getTimeSlice("f", t),
                                                       getTimeSlice("o", t), getTimeSlice("tanh_c", t)})
                                      .tensors;
    dWeight = dWeight +
              matmul(concatTensors({getTimeSlice("x", t), getPreviousState("init_h", "h")}, 1), stepGradients[0], true);
    dBias = dBias + sum(stepGradients[0], {0});
    const Tensors inputGradients = splitTensor(matmul(stepGradients[0], weight, false, true), 1, {-1, hiddenSize});
    dx.insert(dx.begin(), inputGradients[0]);
    dh = inputGradients[1];
    dc = stepGradients[1];
  }
  return {dWeight, dBias.reshape({-1}), stackTensors(dx, 0), dh, dc};
}

/// Computes the CPU and GPU LSTM layer, whose gate order is input, forget, cell, output and whose weights are packed
/// into one vector.
KernelOutputs computeLstm(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  if (context.getInt("num_layers") != 1 || context.getBool("bidirectional") || context.getBool("proj_size"))
    throw Error(makeMessage("LSTM: only one unidirectional layer without projection is supported"));
  const int64_t hiddenSize = context.getInt("hidden_size");
  const Tensors weights = splitTensor(context.getTensor("weight").reshape({-1}), 0,
                                      {4 * hiddenSize * x.getDimSize(2), 4 * hiddenSize * hiddenSize, -1});
  const Tensor bias = context.getBool("has_bias") ? sum(weights[2].reshape({-1, 4 * hiddenSize}), {0}) : 0.0F;
  Tensors hiddenStates{context.getTensor("h").reshape({-1, hiddenSize})};
  Tensor cellState = context.getTensor("c").reshape({-1, hiddenSize});
  for (const Tensor& inputProjection :
       unstackTensor(matmul(x, weights[0].reshape({4 * hiddenSize, -1}), false, true) + bias, 0)) {
    const Tensors gates = splitEvenly(
        inputProjection + matmul(hiddenStates.back(), weights[1].reshape({-1, hiddenSize}), false, true), 1, 4);
    const LstmCell cell(gates[0], gates[2], gates[1], gates[3], cellState);
    hiddenStates.push_back(cell.h);
    cellState = cell.cellState;
  }
  return {stackTensors({hiddenStates.begin() + 1, hiddenStates.end()}, 0), expandDims(hiddenStates.back(), 0),
          expandDims(cellState, 0)};
}

}  // namespace

KernelTable makeRecurrentKernels() {
  return {
      {"LSTM", computeLstm},
      {"DynamicRNN", computeDynamicRnn},
      {"DynamicRNNGrad", computeDynamicRnnGrad},
      {"BasicLSTMCell", computeBasicLstmCell},
      {"BasicLSTMCellCStateGradV2",
       [](const KernelContext& context) {
         return computeCellGradient(context.getTensor("c"), context.getTensor("dy") + context.getTensor("dh"),
                                    context.getTensor("dc"),
                                    {context.getTensor("i"), context.getTensor("j"), context.getTensor("f"),
                                     context.getTensor("o"), context.getTensor("tanh_c")});
       }},
  };
}

}  // namespace passlens::sim
