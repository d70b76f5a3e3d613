// Reference cases for matrix multiplication.
#include "tests/sim/kernels/kernel_case.h"

namespace passlens::test {

KernelCases makeMatrixProductCases() {
  return {
      {"MatMul", {"[2,3] 1 2 3 4 5 6", "[3,2] -2 -1 0 1 2 3"}, "", {"[2,2] 4 10 4 19"}},
      {"MatMul", {"[2,3] 1 2 3 4 5 6", "[2,1] 1 2", "Bool(1)", "Bool(0)"}, "", {"[3,1] 9 12 15"}},
      {"MatMulV2",
       {"[2,3] 1 2 3 4 5 6", "[2,3] -2 0 2 -1 1 3", "[2] 10 20"},
       "transpose_x1: false, transpose_x2: true",
       {"[2,2] 14 30 14 39"}},
      {"BatchMatMul",
       {"[2,1,3] 1 2 3 4 5 6", "[2,2,3] 1 2 3 4 5 6 7 8 9 10 11 12"},
       "transpose_a: false, transpose_b: true",
       {"[2,1,2] 14 32 122 167"}},
      {"MatMulExt", {"[3] 1 2 3", "[3,2] -2 -1 0 1 2 3"}, "", {"[2] 4 10"}},
      {"BatchMatMulExt", {"[2,1,3] 1 2 3 4 5 6", "[2,3,2] 1 2 3 4 5 6 7 8 9 10 11 12"}, "", {"[2,1,2] 22 28 139 154"}},
      {"Dense", {"[2,3] 1 2 3 4 5 6", "[2,3] -2 0 2 -1 1 3", "[2] 10 20"}, "", {"[2,2] 14 30 14 39"}},
  };
}

}  // namespace passlens::test
