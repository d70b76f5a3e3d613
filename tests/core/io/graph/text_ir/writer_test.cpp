#include "core/io/graph/text_ir/writer.h"

#include <gmock/gmock.h>

#include "core/io/graph/format_registry.h"
#include "core/io/tensor/npy.h"
#include "tests/support/files.h"
#include "tests/support/round_trips.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Writer, AllExampleGraphsRoundTrip) {
  for (const char* example : {"depthwise-1.5.2", "gpu-overflow-2.0.0.dev", "lite-conv-split-2.0.0"}) {
    EXPECT_THAT(findRoundTripFailures(getExampleStep("0", example).run), IsEmpty());
  }
}

TEST(Writer, FloatsAndUnescapedStringsRoundTrip) {
  const GraphPtr graph = makeGraphFromLines(
      {R"(%0 = F(F64(0.1234567890123456), "a (b", "7") {eps: 1e-12, json: {"a": "x", "b": 2}, empty: })"});
  const GraphPtr reparsed = parseGraphText(text_ir::writeGraph(*graph).text);
  EXPECT_EQ(Diff(graph, reparsed).getChangeCounts().getLevel(), ChangeLevel::None);
  EXPECT_EQ(*(*reparsed)[getNodeByOperator(*reparsed, "F").operands[0].node].value, Value{0.1234567890123456});
  EXPECT_EQ(*(*reparsed)[getNodeByOperator(*reparsed, "F").operands[2].node].value, Value{"7"});
}

TEST(LiteModels, ReadsNodesAttributesAndWeights) {
  const StepRef stepRef = getExampleStep("two-3x3/01_multi_conv_split_0001.ms", "lite-conv-split-2.0.0");
  const GraphPtr graph = stepRef.run.loadGraph(stepRef.step);
  const Node& conv = getNodeByOperator(*graph, "Conv2DFusion");
  EXPECT_EQ(conv.name, "conv1__parallel2");
  EXPECT_THAT(getInputTitles(*graph, conv), ElementsAre("TupleGetItem", "w1", "b1"));
  EXPECT_EQ(formatType(*conv.type), "f32 1×17×32×4");
  EXPECT_EQ(formatValue(*conv.findAttribute("pad_list")), "(0, 1, 1, 1)");
  EXPECT_EQ(*conv.findAttribute("format"), Value{"NHWC"});
  EXPECT_EQ(*conv.findAttribute("device_type"), Value{int64_t{1}});
  EXPECT_EQ((*graph)[conv.operands[1].node].data->bytes.size(), sizeof(float) * 4 * 3 * 3 * 4);
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Transpose")), ElementsAre("Concat", "i32 4 [0 3 1 2]"));
}

TEST(LiteModels, TruncationOrFlippedByteNeverReadsOutOfBounds) {
  const StepRef stepRef = getExampleStep("two-3x3/00_converted_0000.ms", "lite-conv-split-2.0.0");
  const std::string bytes = readFileContent(stepRef.run.getFilePath(stepRef.step));
  EXPECT_EQ(captureErrorMessage([&] { readGraph(bytes.substr(0, bytes.size() / 2)); }),
            "the Lite model is corrupt or truncated");
  size_t rejectedCount = 0;
  for (size_t offset = 0; offset < bytes.size(); ++offset) {
    std::string corruptBytes = bytes;
    corruptBytes[offset] = static_cast<char>(~corruptBytes[offset]);
    rejectedCount += captureErrorMessage([&] { readGraph(corruptBytes); }) == "no error" ? 0 : 1;
  }
  EXPECT_GT(rejectedCount, 100);
}

TEST(NpyFiles, HeaderMatchesNumPyFormat) {
  const std::string header = makeNpyHeader(DType::Float16, {2, 3});
  EXPECT_EQ(header.size(), 128);
  EXPECT_THAT(header, testing::HasSubstr("{'descr': '<f2', 'fortran_order': False, 'shape': (2,3,), }"));
  EXPECT_EQ(encodeNpyFileName("../a/b"), "..%2Fa%2Fb.npy");
}

}  // namespace
}  // namespace passlens::test
