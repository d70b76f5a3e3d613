// Reference cases for convolutions and their gradients.
#include "tests/sim/kernels/kernel_case.h"

namespace passlens::test {

KernelCases makeConvolutionCases() {
  return {
      {"Conv2D",
       {"[1,2,3,3] 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18", "[2,2,2,2] 6 -6 4 1 7 -8 -1 8 3 -5 1 2 2 -7 -4 4"},
       "kernel_size: (2, 2), stride: (1, 1, 2, 1), dilation: (1, 1, 1, 1), pad_list: (1, 0, 0, 0)",
       {"[1,2,2,2] 84 96 129 140 9 12 -58 -62"}},
      {"Conv2DFusion",
       {"[1,2,3,3] 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18", "[2,2,2,2] 6 -6 4 1 7 -8 -1 8 3 -5 1 2 2 -7 -4 4",
        "[2] 5 -40"},
       "kernel_size: (2, 2), stride: (1, 1, 2, 1), dilation: (1, 1, 1, 1), pad_list: (1, 0, 0, 0), activation_type: "
       "RELU",
       {"[1,2,2,2] 89 101 134 145 0 0 0 0"}},
      {"Conv2DBackpropInput",
       {"[1,2,2,2] -1 3 -3 6 -6 6 -4 -2", "[2,2,2,2] 6 -6 4 1 7 -8 -1 8 3 -5 1 2 2 -7 -4 4", "(1, 2, 3, 3)"},
       "kernel_size: (2, 2), stride: (1, 1, 2, 1), dilation: (1, 1, 1, 1), pad_list: (1, 0, 0, 0)",
       {"[1,2,3,3] -10 5 15 -30 68 -26 -16 11 2 25 -59 48 -29 90 -34 19 -38 40"}},
      {"Conv2DBackpropFilter",
       {"[1,2,2,2] -1 3 -3 6 -6 6 -4 -2", "[1,2,3,3] 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18", "(2, 2, 2, 2)"},
       "kernel_size: (2, 2), stride: (1, 1, 2, 1), dilation: (1, 1, 1, 1), pad_list: (1, 0, 0, 0)",
       {"[2,2,2,2] 18 21 32 37 45 48 77 82 -26 -32 -38 -44 -80 -86 -92 -98"}},
      {"DepthwiseConv2dNative",
       {"[1,2,3,3] 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18", "[1,2,2,2] 6 -6 4 1 7 -8 -1 8"},
       "kernel_size: (2, 2), stride: (1, 1, 2, 1), dilation: (1, 1, 1, 1), pad_list: (1, 0, 0, 0), channel_multiplier: "
       "1",
       {"[1,2,2,2] 6 11 30 35 78 85 99 105"}},
      {"DepthwiseConv2dNativeBackpropInput",
       {"(1, 2, 3, 3)", "[1,2,2,2] 6 -6 4 1 7 -8 -1 8", "[1,2,2,2] -1 3 -3 6 -6 6 -4 -2"},
       "kernel_size: (2, 2), stride: (1, 1, 2, 1), dilation: (1, 1, 1, 1), pad_list: (1, 0, 0, 0), channel_multiplier: "
       "1",
       {"[1,2,3,3] -4 11 3 -18 54 -36 -12 21 6 6 -54 48 -28 18 16 4 -30 -16"}},
      {"DepthwiseConv2dNativeBackpropFilter",
       {"[1,2,3,3] 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18", "(1, 2, 2, 2)", "[1,2,2,2] -1 3 -3 6 -6 6 -4 -2"},
       "kernel_size: (2, 2), stride: (1, 1, 2, 1), dilation: (1, 1, 1, 1), pad_list: (1, 0, 0, 0), channel_multiplier: "
       "1",
       {"[1,2,2,2] 18 21 32 37 -80 -86 -92 -98"}},
  };
}

}  // namespace passlens::test
