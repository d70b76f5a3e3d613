// Reference cases for float-status, dropout, collective and control kernels.
#include "tests/sim/kernels/kernel_case.h"

namespace passlens::test {

KernelCases makeStatefulCases() {
  return {
      {"NPUAllocFloatStatus", {}, "", {"[8] 0 0 0 0 0 0 0 0"}},
      // The flag is clear. tests/sim/executor covers reads after an overflow.
      {"NPUGetFloatStatus", {"[8] 0 0 0 0 0 0 0 0"}, "", {"[8] 0 0 0 0 0 0 0 0"}, {{0, "[8] 0 0 0 0 0 0 0 0"}}},
      {"NPUGetFloatStatusV2", {"Int32[8] 0 0 0 0 0 0 0 0"}, "", {"[8] 0 0 0 0 0 0 0 0"}},
      {"NPUClearFloatStatus", {"[8] 0 0 0 0 0 0 0 0"}, "", {"[8] 0 0 0 0 0 0 0 0"}},
      {"NPUClearFloatStatusV2", {"Int32[8] 0 0 0 0 0 0 0 0"}, "", {"[8] 0 0 0 0 0 0 0 0"}},
      {"FloatStatus", {"[3] 1 -2 3"}, "", {"[1] 0"}},
      {"FloatStatus", {"[2] 1 inf"}, "", {"[1] 1"}},
      {"AllFinite", {"[3] 1 -2 3", "[1] nan"}, "", {"1"}},
      {"ElemAny", {"Bool[3] 0 1 0"}, "", {"[1] 1"}},
      {"Dropout", {"[3] 1 -2 3"}, "keep_prob: 1.0", {"[3] 1 -2 3", "[3] 1 1 1"}},
      {"DropoutGenMask",
       {"(2, 64)", "[] 1"},
       "",
       {"[16] 255 255 255 255 255 255 255 255 255 255 255 255 255 255 255 255"}},
      {"DropoutDoMask", {"[3] 1 -2 3", "UInt8[16] 6 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0", "[] 0.5"}, "", {"[3] 0 -4 6"}},
      {"DropoutGrad", {"[3] 1 -2 3", "[3] 1 0 1"}, "keep_prob: 0.25", {"[3] 4 0 12"}},
      {"AllReduce", {"[3] 1 -2 3"}, "", {"[3] 1 -2 3"}},
      {"AllGather", {"[3] 1 -2 3"}, "", {"[3] 1 -2 3"}},
      {"ReduceScatter", {"[3] 1 -2 3"}, "", {"[3] 1 -2 3"}},
      {"Broadcast", {"[3] 1 -2 3"}, "", {"[3] 1 -2 3"}},
      {"AlltoAll", {"[3] 1 -2 3"}, "", {"[3] 1 -2 3"}},
      {"LabelSet", {}, "label_index: 0", {}},
      {"LabelGoto", {}, "label_index: 0", {}},
      {"LabelSwitch", {"Int32[1] 1"}, "label_switch_list: (0, 1)", {}},
      {"Print", {"[3] 1 -2 3"}, "", {}},
      {"ScalarSummary", {"\"tag\"", "[] 2"}, "", {}},
      {"TensorSummary", {"\"tag\"", "[3] 1 -2 3"}, "", {}},
      {"ImageSummary", {"\"tag\"", "[1,1,1,2] 1 2"}, "", {}},
      {"HistogramSummary", {"\"tag\"", "[3] 1 -2 3"}, "", {}},
  };
}

}  // namespace passlens::test
