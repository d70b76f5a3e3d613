#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "core/ops/ports.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view kRelease2Ir = R"ir(# IR entry: @kernel_graph3
# Total subgraphs: 1

# Params:
%para1_输入: <Tensor[Float16], (2, 20, 4, 4)> : [2, 20, 4, 4]  :  <Float16xDefaultFormat[const vector]{2, 20, 4, 4}>  :  IsWeight: false
%para2_gain: <Ref[Tensor[Float16]], (1), ref_key=gain>  :  has_default

subgraph attr:
subgraph instance: kernel_graph3 : 0x1000
subgraph @kernel_graph3() {
  %0(y) = TransData(%para1_输入) {instance name: t} primitive_attrs: {dst_format: "NC1HWC0"} cnode_attrs: {checkpoint: Bool(1)}
      : (<Tensor[Float16], (2, 20, 4, 4)>) -> (<Tensor[Float16], (2, 20, 4, 4)>)
      : (S:[2, 20, 4, 4]) -> (S:[2, 20, 4, 4])
      : (<Float16xDefaultFormat[const vector]{2, 20, 4, 4}>) -> (<Float16xNC1HWC0[const vector]{2, 2, 4, 4, 16}>)
      : (Tensor) -> (Tensor)
      # Fullname with scope: (Default/主干-Stem/TransData-op0)
      # In file C:\net\demo.py:7, 12~24/        y = self.stem(x) / 2  # 注释/
      # In file /venv/site-packages/mindspore/nn/conv.py:372~376, 4~21/    def construct(self, x):/
  %1(z) = PrimFunc_Mul(%0, Tensor(shape=[2, 1], dtype=Float16, value=
[[ 1.0000e+00]
 [ 2.0000e+00]]), "a (b, {c") primitive_attrs: {k: (1, 2)}
      : (<Tensor[Float16], (2, 20, 4, 4)>, <Tensor[Float16], (2, 1), value=...>, <String, NoShape>) -> (<Tensor[Float16], (2, 20, 4, 4)>)
      # Scope: (Default)
  Return(%1)
      : (<Tensor[Float16], (2, 20, 4, 4)>)
}
)ir";

TEST(Reader, ReadsAllNodeFields) {
  const GraphPtr graph = parseGraphText(kRelease2Ir);
  ASSERT_THAT(graph->getDiagnostics(), IsEmpty());
  const Node& node = getNodeByOperator(*graph, "TransData");
  EXPECT_EQ(node.id, "%0");
  EXPECT_EQ(node.line, 11);
  EXPECT_EQ(node.lastLine, 18);
  EXPECT_EQ(node.getShortName(), "TransData-op0");
  EXPECT_EQ(node.getScope(), "Default/主干-Stem");
  EXPECT_THAT(getInputTitles(*graph, node), ElementsAre("输入"));
  EXPECT_EQ(*node.findAttribute("dst_format"), Value{"NC1HWC0"});
  EXPECT_EQ(*node.findAttribute("checkpoint"), Value{true});
  EXPECT_EQ(node.getAttributes().size(), 2);
  EXPECT_EQ(formatType(node.kernel->outputs.at(0)), "f16 2×2×4×4×16 NC1HWC0");
  EXPECT_TRUE((*graph)[(*graph)[graph->getEntry()].parameters.at(1)].isWeight);
}

TEST(Reader, FindsInnermostUserFrame) {
  const GraphPtr graph = parseGraphText(kRelease2Ir);
  const CallStacks& stacks = *getNodeByOperator(*graph, "TransData").source;
  EXPECT_EQ(stacks.front().frames.front()->line, 372);
  EXPECT_EQ(findUserFrame(stacks)->file, R"(C:\net\demo.py)");
  EXPECT_EQ(findUserFrame(stacks)->line, 7);
  EXPECT_EQ(findUserFrame(stacks)->text, "y = self.stem(x) / 2  # 注释");
}

TEST(Reader, ParsesOperandsWithLineBreaksAndUnbalancedBrackets) {
  const GraphPtr graph = parseGraphText(kRelease2Ir);
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Mul")),
              ElementsAre("TransData", "f16 2×1 [[1.0000e+00] [2.0000e+00]]", "a (b, {c"));
  EXPECT_EQ(formatValue(*getNodeByOperator(*graph, "Mul").findAttribute("k")), "(1, 2)");
}

TEST(Reader, IgnoresLineEndingsByteOrderMarkAndTrailingSpaces) {
  const std::string original(kRelease2Ir);
  for (const std::string& variant :
       {absl::StrReplaceAll(original, {{"\n", "\r\n"}}), "\xEF\xBB\xBF" + original,
        original.substr(0, original.size() - 1), absl::StrReplaceAll(original, {{"\n", " \n"}})}) {
    const GraphPtr graph = parseGraphText(variant);
    EXPECT_THAT(graph->getDiagnostics(), IsEmpty());
    EXPECT_EQ(Diff(parseGraphText(original), graph).getChangeCounts().getLevel(), ChangeLevel::None);
  }
}

TEST(Reader, ReadsRelease10) {
  const GraphPtr graph = parseGraphText(R"ir(#IR entry      : @net.7
#Total params  : 1
%para1 = x : <Tensor[Float32]x[const vector][4]>
subgraph @net.7() {
  %0([CNode]1) = make_tuple(%para1, %9)
  %1(y) = Conv2D(%0) {instance name: conv} {pad_mode: valid}
  %2(f) = (%1)
  return(%2)
}
)ir");
  EXPECT_THAT(graph->getDiagnostics(), IsEmpty());
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "MakeTuple")), ElementsAre("x", "?"));
  EXPECT_EQ(*getNodeByOperator(*graph, "Conv2D").findAttribute("pad_mode"), Value{"valid"});
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Return")), ElementsAre("call"));
}

TEST(Reader, ReadsRelease13) {
  const GraphPtr graph = parseGraphText(R"ir(#IR entry      : @kernel_graph_0
%para1_x : <Tensor[Float32]x[const vector][4]>
subgraph @kernel_graph_0() {
  [ValueNode]1057(Return)
  %0(y) = Split(%para1_x)
      { strategy: ((2)) }: (<Tensor[Float32]x[const vector][4]>) -> (<Tuple[Tensor[Float32]*2]>)
      : (Default/Split-op3)
      # In file /lib/site-packages/ops.py(261)/  return split(x)/
      # In file net.py(79)/  y = self.split(x)/
  success(Tensor(shape=[], dtype=Bool, value= True))
  %1(y) = TupleGetItem(%0, 1)
      : (<Tuple[Tensor[Float32]*2]>, <Int64>) -> (<Tensor[Float32]x[const vector][2]>)
  Return(%1)
}
)ir");
  const Node& split = getNodeByOperator(*graph, "Split");
  EXPECT_EQ(graph->getCalls().size(), 3);
  EXPECT_EQ(split.name, "Default/Split-op3");
  EXPECT_EQ(formatValue(*split.findAttribute("strategy")), "((2))");
  EXPECT_EQ(split.source->front().frames.front()->line, 261);
  EXPECT_EQ(getOutputPortTypes(*graph, getCallByOperator(*graph, "Split")).at(1).host->shape, Shape{2});
}

constexpr std::string_view kClosureIr = R"ir(# IR entry: @outer
%para1_x: <Tensor[Float32], (2)>
subgraph attr:
graph_kernel: Add_fusion
# Parameters: 1, (<Func, NoShape>)
subgraph @✓inner parent: [subgraph @outer](%para2_fn) {
  %0(r) = fn[@@g]($(@outer:v), $(@outer:para1_x), $(@outer:unseen))
      : (<Tensor[Float32], (2)>, <Tensor[Float32], (2)>, <Int64, NoShape>) -> (<Tensor[Float32], (2)>)
  Return(%0)
}
subgraph @outer() {
  %0(v) = Neg(%para1_x)
      : (<Tensor[Float32], (2)>) -> (<Tensor[Float32], (2)>)
  %1(v) = Shape(%0)
      : (<Tensor[Float32], (2)>) -> (<Tuple[Int64], TupleShape(NoShape)>)
  %2(p) = Partial(@✓inner, %1)
  %3(v) = %2[@FuncUnion(@a, @b)]()
      : () -> (<Tensor[Float32], (2)>)
  Return(%3)
}
)ir";

TEST(Reader, BindsFreeVariableToPrecedingNodeOfSameType) {
  const GraphPtr graph = parseGraphText(kClosureIr);
  const Node& inner = getNodeByOperator(*graph, "call");
  EXPECT_THAT(getInputTitles(*graph, inner), ElementsAre("Neg", "x", "unseen"));
  EXPECT_FALSE(inner.operands[0].isAmbiguous);
  EXPECT_EQ((*graph)[inner.getCallee()].name, "fn");
  EXPECT_EQ((*graph)[graph->getEntry()].name, "outer");
  EXPECT_TRUE((*graph)[inner.owner].isFusedKernel());
  EXPECT_NE(inner.id, getNodeByOperator(*graph, "Neg").id);
}

TEST(Reader, MarksFreeVariableWithTwoCandidatesAsAmbiguous) {
  const GraphPtr graph = parseGraphText(absl::StrReplaceAll(
      std::string(kClosureIr), {{"<Tuple[Int64], TupleShape(NoShape)>", "<Tensor[Float32], (2)>"}}));
  EXPECT_TRUE(getNodeByOperator(*graph, "call").operands[0].isAmbiguous);
}

TEST(Reader, ReportsLastMarkedNodeAsFailedNode) {
  const GraphPtr graph = parseGraphText(R"ir(# 1.This file shows the parsed IR
subgraph @net.7(%para1_x) {
#------------------------> 0
  %1(a) = call @dense.9(%para1_x)
  Primitive::Return{prim_type=1}(%1)
}
subgraph @dense.9(%para0_y) {
  %1(a) = $(net.7):Neg(%para1_x)
#------------------------> 1
  %2(b) = S-Prim-MatMul[transpose_b=Bool(1)](%para0_y, %1)
      :(<Tensor[Float32], (2, 16)>, <Tensor[Float32], (4, 12)>) -> (<null>)
  Return(%2)
}
)ir");
  const Node& failedNode = (*graph)[graph->getFailedNode()];
  EXPECT_EQ(failedNode.op, "MatMul");
  EXPECT_THAT(getInputTitles(*graph, failedNode), ElementsAre("y", "Neg"));
  EXPECT_EQ(*failedNode.findAttribute("transpose_b"), Value{true});
  EXPECT_EQ(graph->getCalls().size(), 5);
}

TEST(Reader, ReadsTruncatedFilePartially) {
  const GraphPtr graph = parseGraphText(kRelease2Ir.substr(0, kRelease2Ir.find("  %1(z)")));
  EXPECT_TRUE(graph->isTruncated());
  EXPECT_EQ(graph->getCalls().size(), 1);
  EXPECT_EQ(graph->getDiagnostics().front().line, 18);
  EXPECT_THAT(graph->getDiagnostics().front().cause.renderEnglish(),
              HasSubstr("ends inside the subgraph kernel_graph3"));
}

TEST(Reader, EveryFilePrefixIsRejectedOrReportedAsTruncated) {
  for (const std::string_view text : {kRelease2Ir, kClosureIr.substr(0, kClosureIr.find("subgraph @outer()"))}) {
    for (size_t size = 0; size + 2 < text.size(); ++size) {
      bool isTruncated = false;
      const std::string error =
          captureErrorMessage([&] { isTruncated = parseGraphText(text.substr(0, size))->isTruncated(); });
      EXPECT_TRUE(isTruncated || error != "no error") << size;
    }
  }
}

TEST(Reader, DetectsTruncationFromSubgraphCount) {
  EXPECT_TRUE(
      parseGraphText(absl::StrReplaceAll(std::string(kRelease2Ir), {{"subgraphs: 1", "subgraphs: 2"}}))->isTruncated());
}

TEST(Reader, ReportsMalformedLinesAndContinues) {
  const GraphPtr graph =
      makeGraphFromLines({"%0 = Neg(%77)", "%1 = Abs(" + std::string(1'000'000, '(') + "%0)", "%2 = Exp(%1)"});
  ASSERT_EQ(graph->getDiagnostics().size(), 2);
  EXPECT_EQ(graph->getDiagnostics()[0].line, 9);
  EXPECT_EQ(graph->getDiagnostics()[0].cause.renderEnglish(), "the operand %77 is not defined");
  EXPECT_EQ(graph->getDiagnostics()[1].line, 10);
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Exp")), ElementsAre("Abs"));
}

TEST(Reader, RejectsTextWithoutGraph) {
  EXPECT_EQ(captureErrorMessage([] { parseGraphText(""); }), "the file is empty");
  EXPECT_THAT(captureErrorMessage([] { parseGraphText("hello\n"); }), HasSubstr("no graph in any format"));
}

}  // namespace
}  // namespace passlens::test
