// Reference cases for loss functions and their gradients.
#include "tests/sim/kernels/kernel_case.h"

namespace passlens::test {

KernelCases makeLossCases() {
  return {
      {"SoftmaxCrossEntropyWithLogits",
       {"[2,3] -1.5 -0.9 -1.3 -0.3 0.9 0.4", "[2,3] 0.2 0.8 0 0 0 1"},
       "",
       {"[2] 0.917116 1.14591", "[2,3] 0.0473092 -0.349373 0.302064 0.157881 0.524185 -0.682066"}},
      {"SparseSoftmaxCrossEntropyWithLogits",
       {"[2,3] -1.5 -0.9 -1.3 -0.3 0.9 0.4", "Int32[2] 2 0"},
       "is_grad: false",
       {"[] 1.52151"}},
      {"SparseSoftmaxCrossEntropyWithLogits",
       {"[2,3] -1.5 -0.9 -1.3 -0.3 0.9 0.4", "Int32[2] 2 0"},
       "is_grad: true",
       {"[2,3] 0.123655 0.225313 -0.348968 -0.421059 0.262092 0.158967"}},
      {"NLLLoss",
       {"[2,3] -1.5 -0.9 -1.3 -0.3 0.9 0.4", "Int32[2] 2 0", "[3] 0.5 2 3"},
       "reduction: mean",
       {"[] 1.15714", "[] 3.5"}},
      {"NLLLossGrad",
       {"[2,3] -1.5 -0.9 -1.3 -0.3 0.9 0.4", "[] 2", "Int32[2] 2 0", "[3] 0.5 2 3", "[] 3.5"},
       "reduction: mean",
       {"[2,3] 0 0 -1.71429 -0.285714 0 0"}},
      {"SigmoidCrossEntropyWithLogits", {"[3] -1.5 0.4 2.8", "[3] 0.9 0.2 0"}, "", {"[3] 1.55141 0.833015 2.85903"}},
      {"SigmoidCrossEntropyWithLogitsGrad",
       {"[3] -1.5 0.4 2.8", "[3] 0.9 0.2 0", "[3] 2 3 -5"},
       "",
       {"[3] -1.43515 1.19606 -4.71338"}},
      {"BinaryCrossEntropy", {"[3] 0.3 0.6 0.1", "[3] 0.9 0.2 0", "[3] 0.5 2 3"}, "reduction: mean", {"[] 0.848699"}},
      {"BinaryCrossEntropyGrad",
       {"[3] 0.3 0.6 0.1", "[3] 0.9 0.2 0", "[] 2", "[3] 0.5 2 3"},
       "reduction: mean",
       {"[3] -0.952381 2.22222 2.22222"}},
      {"SmoothL1Loss", {"[3] -1.5 0.4 2.8", "[3] 0.9 0.2 0"}, "beta: 2.0", {"[3] 1.4 0.01 1.8"}},
      {"SmoothL1LossGrad", {"[3] -1.5 0.4 2.8", "[3] 0.9 0.2 0", "[3] 2 3 -5"}, "beta: 2.0", {"[3] -2 0.3 -5"}},
  };
}

}  // namespace passlens::test
