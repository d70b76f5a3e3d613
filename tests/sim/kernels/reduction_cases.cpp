// Reference cases for reductions, scans and top-k selection.
#include "tests/sim/kernels/kernel_case.h"

namespace passlens::test {

KernelCases makeReductionCases() {
  return {
      {"ReduceSum", {"[2,3] 3 -1 4 2 5 -6", "I64(1)"}, "keep_dims: false", {"[2] 6 1"}},
      {"ReduceProd", {"[2,3] 3 -1 4 2 5 -6", "I64(1)"}, "keep_dims: false", {"[2] -12 -60"}},
      {"ReduceMax", {"[2,3] 3 -1 4 2 5 -6", "I64(1)"}, "keep_dims: false", {"[2] 4 5"}},
      {"ReduceMin", {"[2,3] 3 -1 4 2 5 -6", "I64(1)"}, "keep_dims: false", {"[2] -1 -6"}},
      {"ReduceMean", {"[2,3] 3 -1 4 2 5 -6", "I64(1)"}, "keep_dims: false", {"[2] 2 0.333333"}},
      {"ReduceSumD", {"[2,3] 3 -1 4 2 5 -6"}, "axis: (0), keep_dims: true", {"[1,3] 5 4 -2"}},
      // With skip_mode, an empty axis list reduces nothing.
      {"ReduceSum", {"[2,3] 3 -1 4 2 5 -6", "()", "Bool(0)", "Bool(1)"}, "", {"[2,3] 3 -1 4 2 5 -6"}},
      {"SumExt", {"[2,3] 3 -1 4 2 5 -6", "I64(0)", "Bool(1)", "None"}, "", {"[1,3] 5 4 -2"}},
      {"MeanExt", {"[2,3] 3 -1 4 2 5 -6", "I64(0)", "Bool(1)", "None"}, "", {"[1,3] 2.5 2 -1"}},
      {"SquareSumV1", {"[2,3] 3 -1 4 2 5 -6"}, "axis: (1), keep_dims: false", {"[2] 26 65"}},
      {"ReduceAny", {"Bool[3,2] 1 0 1 1 0 0", "I64(1)"}, "keep_dims: false", {"[3] 1 1 0"}},
      {"ReduceAll", {"Bool[3,2] 1 0 1 1 0 0", "I64(1)"}, "keep_dims: false", {"[3] 0 1 0"}},
      {"Argmax", {"[2,3] 3 -1 4 2 5 -6"}, "axis: 1", {"[2] 2 1"}},
      {"Argmin", {"[2,3] 3 -1 4 2 5 -6"}, "axis: 0", {"[3] 1 0 1"}},
      {"ArgMaxWithValue", {"[2,3] 3 -1 4 2 5 -6", "I64(0)", "Bool(0)"}, "", {"[3] 0 1 0", "[3] 3 5 4"}},
      {"ArgMinWithValue", {"[2,3] 3 -1 4 2 5 -6"}, "axis: 1, keep_dims: true", {"[2,1] 1 2", "[2,1] -1 -6"}},
      {"TopK", {"[2,3] 3 -1 4 2 5 -6", "I64(2)"}, "", {"[2,2] 4 3 5 2", "[2,2] 2 0 1 0"}},
      {"CumSum", {"[2,3] 3 -1 4 2 5 -6", "I64(1)", "Bool(1)", "Bool(0)"}, "", {"[2,3] 0 3 2 0 2 7"}},
      {"CumSum", {"[2,3] 3 -1 4 2 5 -6"}, "axis: 0, reverse: true", {"[2,3] 5 4 -2 2 5 -6"}},
  };
}

}  // namespace passlens::test
