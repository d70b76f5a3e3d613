// Reference cases for pooling and resizing.
#include "tests/sim/kernels/kernel_case.h"

namespace passlens::test {

KernelCases makePoolingCases() {
  return {
      {"MaxPool",
       {"[1,1,3,3] 1 5 2 4 3 9 8 0 6"},
       "kernel_size: (1, 1, 1, 2), strides: (1, 1, 2, 1), pad_mode: VALID",
       {"[1,1,2,2] 5 5 8 6"}},
      {"MaxPoolGrad",
       {"[1,1,3,3] 1 5 2 4 3 9 8 0 6", "[1,1,2,2] 5 5 8 6", "[1,1,2,2] 10 20 30 40"},
       "kernel_size: (1, 1, 1, 2), strides: (1, 1, 2, 1), pad_mode: VALID",
       {"[1,1,3,3] 0 30 0 0 0 0 30 0 40"}},
      {"AvgPool",
       {"[1,1,3,3] 1 5 2 4 3 9 8 0 6"},
       "kernel_size: (1, 1, 1, 2), strides: (1, 1, 2, 1), pad_mode: VALID",
       {"[1,1,2,2] 3 3.5 4 3"}},
      {"AvgPoolGrad",
       {"[1,1,3,3] 1 5 2 4 3 9 8 0 6", "[1,1,2,2] 3 3.5 4 3", "[1,1,2,2] 10 20 30 40"},
       "kernel_size: (1, 1, 1, 2), strides: (1, 1, 2, 1), pad_mode: VALID",
       {"[1,1,3,3] 5 15 10 0 0 0 15 35 20"}},
      {"MaxPoolWithArgmax",
       {"[1,1,3,3] 1 5 2 4 3 9 8 0 6"},
       "kernel_size: (1, 1, 2, 1), strides: (1, 2, 1, 1), pad_mode: VALID",
       {"[1,1,2,2] 5 5 8 6", "[1,1,2,2] 1 1 6 8"}},
      {"MaxPoolGradWithArgmax",
       {"[1,1,3,3] 1 5 2 4 3 9 8 0 6", "[1,1,2,2] 10 20 30 40", "Int32[1,1,2,2] 1 1 6 8"},
       "kernel_size: (1, 1, 2, 1), strides: (1, 2, 1, 1), pad_mode: VALID",
       {"[1,1,3,3] 0 30 0 0 0 0 30 0 40"}},
      {"ResizeBilinearV2",
       {"[1,1,2,2] 1 5 2 10", "(3, 4)", "Bool(1)", "Bool(0)"},
       "",
       {"[1,1,3,4] 1 2.33333 3.66667 5 1.5 3.5 5.5 7.5 2 4.66667 7.33333 10"}},
      {"ResizeBilinearGrad",
       {"[1,1,3,4] 1 2 3 4 5 6 7 8 9 10 11 12", "[1,1,2,2] 1 5 2 10", "Bool(1)", "Bool(0)"},
       "",
       {"[1,1,2,2] 9 14 25 30"}},
      {"ResizeNearestNeighbor",
       {"[1,1,2,2] 1 5 2 10"},
       "size: (3, 4), align_corners: false",
       {"[1,1,3,4] 1 1 5 5 1 1 5 5 2 2 10 10"}},
      {"ResizeNearestNeighborGrad",
       {"[1,1,3,4] 1 2 3 4 5 6 7 8 9 10 11 12", "(2, 2)"},
       "align_corners: false",
       {"[1,1,2,2] 14 22 19 23"}},
  };
}

}  // namespace passlens::test
