// Tests the readers of the graph formats other than text IR.
#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "app/analysis/numerics/prepared_simulation.h"
#include "core/io/graph/format_registry.h"
#include "core/io/graph/graph_engine/fusion_result.h"
#include "core/io/graph/text_ir/writer.h"
#include "core/ops/operators.h"
#include "tests/support/files.h"
#include "tests/support/graph_engine.h"
#include "tests/support/graphs.h"
#include "tests/support/simulations.h"
#include "tests/support/wire_format.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

GraphPtr readSharedGraph(const std::string& bytes) { return std::make_shared<const Graph>(readGraph(bytes)); }

const std::string kDat = R"(# [No.1] outer.1
funcgraph fg_1(
        %para1 : Tensor(F32)[2, 8]    # x
        , %para2 : Ref[Tensor(F32)][8]    # bias
    ) {
    %1 : Tensor(F32)[2, 8] = PrimitivePy::BiasAdd{prim_type=1}[format="NCHW"](%para1, %para2)    #(Tensor(F32)[2, 8]) #scope: Default
      # In file demo.py(7)/        y = self.add(x, bias)/#y
    %2 = FuncGraph::fg_2(I64(3))    #(I64)    # fg_2=inner.2 #scope: Default
#[CNode]5
    Primitive::Return{prim_type=1}(%2)    #(Undefined) #scope: Default
}

# [No.2] inner.2
funcgraph fg_2[fg_1](
        %para3 : I64    # n
    ) {
    %1 : $(inner.2):Tensor(F32)[2, 8] = PrimitivePy::BiasAdd{prim_type=1}[format="NCHW"](%para1, %para2)    #(Tensor(F32)[2, 8]) #scope: Default
      # In file demo.py(7)/        y = self.add(x, bias)/#y

#------------------------> 0
    %2 = DoSignaturePrimitive::S-Prim-Mul{prim_type=1}(%1, Tensor(43)[2, 8])    #(Undefined) #scope: Default
      # #z
    Primitive::Return{prim_type=1}(%2)    #(Undefined) #scope: Default
}
)";

const std::string kDot = R"(digraph mindspore {
subgraph cluster_0x1{
label="f[managed]"
node0xa_0[label=<<table port='core'><tr><td port='0'>0</td><td port='1'>1</td></tr><tr><td>CNode(r)</td></tr></table>>,]
node0xb_0[label=<<table port='core'><tr><td port='0'>0</td><td port='1'>1</td><td port='2'>2</td></tr><tr><td>CNode(y)</td></tr></table>>,]
node0xc_0[label=<<table port='core'><tr><td>Primitive</td></tr><tr><td>Return</td></tr></table>>,]
node0xd_1[label=<<table port='core'><tr><td>PrimitivePy</td></tr><tr><td>Sub</td></tr><tr><td></td></tr><tr><td>k (1, 2)<br/>on true</td></tr></table>>,]
node0xe_2[shape=octagon,label="x",]
node0xf_3[label=<<table port='core'><tr><td>Int64Imm</td></tr><tr><td>4</td></tr></table>>,]
parameters_0x1[label=<<table><tr><td>parameters</td></tr><tr><td>x</td></tr></table>>,];}
node0xc_0:core->node0xa_0:0
node0xb_0:core->node0xa_0:1
node0xd_1:core->node0xb_0:0
node0xe_2->node0xb_0:2
node0xf_3:core->node0xb_0:1
}
)";

const std::string kGraphEngineText = makeGraphEngineGraph(
    makeGraphEngineOp("out", "NetOutput", {"b:0", "a:-1"}) + makeGraphEngineOp("b", "Abs", {"a:1", ""}) +
    makeGraphEngineOp("a", "Split", {"x:0"}, "output_desc { dtype: DT_INT32 }") + makeGraphEngineOp("x", "Data", {""}));

const std::string kOnnx = R"(ir_version: 6
producer_name: "GE"
graph {
  node {
    name: "x" op_type: "ge:Data"
  }
  node {
    input: "x:0" name: "y" op_type: "ge:Relu"
    attribute { name: "output_desc_dtype:0" s: "DT_FLOAT16" type: STRING }
    attribute { name: "output_desc_shape:0" ints: 1 ints: 1 ints: 2 ints: 2 ints: 16 type: INTS }
    attribute { name: "output_desc_layout:0" s: "NC1HWC0" type: STRING }
    attribute { name: "output_desc_origin_shape:0" ints: 1 ints: 3 ints: 2 ints: 2 type: INTS }
    attribute { name: "zero" type: INT }
  }
}
)";

/// Returns a MindIR model of `y = x * w`. `weightFields` gives the data of `w` or its external location.
std::string makeMindirModel(const std::string& weightFields) {
  const std::string vectorType = encodeField(1, 2) + encodeField(2, 1);
  const std::string node = encodeField(1, "g:x") + encodeField(1, "g:w") + encodeField(2, "g:y") +
                           encodeField(4, "REF::Mul:1") +
                           encodeField(5, encodeField(1, "shape") + encodeField(12, vectorType) + encodeField(16, 19)) +
                           encodeField(7, "Default/Mul-op0");
  const std::string graph =
      encodeField(1, node) + encodeField(2, "g") + encodeField(3, vectorType + encodeField(7, "g:w") + weightFields) +
      encodeField(5, encodeField(1, "g:x") + encodeField(2, vectorType)) + encodeField(6, encodeField(1, "g:y"));
  return encodeField(1, "0.1.1") + encodeField(7, graph) +
         encodeField(12, encodeField(1, "Mul:1") + encodeField(2, "Mul"));
}

std::string makeExternalDataField(const std::string& location) {
  return encodeField(12, encodeField(1, location) + encodeField(2, 64) + encodeField(3, 8));
}

Doubles simulateWithInputOfThrees(const std::string& file) {
  const StepRef stepRef{Run::open({file}), StepId(0)};
  return getOutputValues(PreparedSimulation(stepRef, {.fillValues = {{"x", 3}}}, {}).run());
}

TEST(Dat, DeduplicatesReprintedOuterNode) {
  const GraphPtr graph = readSharedGraph(kDat);
  EXPECT_EQ(graph->getCalls().size(), 5);
  const Node& add = getNodeByOperator(*graph, "BiasAdd");
  EXPECT_EQ(getNodeByOperator(*graph, "Mul").operands[0].node, getCallByOperator(*graph, "BiasAdd"));
  EXPECT_EQ(std::tuple(add.line, add.label, formatType(*add.type), findUserFrame(*add.source)->line),
            std::tuple(6, "y", "f32 2×8", 7));
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Mul")), ElementsAre("BiasAdd", "f32 2×8 [...]"));
  EXPECT_EQ(graph->getFailedNode(), getCallByOperator(*graph, "Mul"));
  EXPECT_TRUE(readSharedGraph(kDat.substr(0, kDat.find("    %2 = Do")))->isTruncated());
}

TEST(Dot, PortsDetermineOperandOrder) {
  const GraphPtr graph = readSharedGraph(kDot);
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Sub")), ElementsAre("4", "x"));
  EXPECT_EQ(formatValue(*getNodeByOperator(*graph, "Sub").findAttribute("k")), "(1, 2)");
  EXPECT_EQ((*graph)[graph->getEntry()].result, getCallByOperator(*graph, "Return"));
}

TEST(Dot, SyntaxErrorReportsLineAndResetsParser) {
  try {
    readSharedGraph("digraph {\n a -> b\n -> -> }\n digraph { c }");
    ADD_FAILURE();
  } catch (const Error& error) {
    EXPECT_EQ(error.getDiagnostic().line, 3);
  }
  const GraphPtr graph = readSharedGraph(R"(digraph { p [label="Neg\nop1"]; q; p -> q } digraph { other })");
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "q")), ElementsAre("Neg"));
  EXPECT_EQ(readSharedGraph("digraph { only }")->getCalls().size(), 2);
}

TEST(MindIr, SimulatesWithEmbeddedWeights) {
  const TestDirectory directory;
  EXPECT_THAT(simulateWithInputOfThrees(
                  directory.writeFile("net.mindir", makeMindirModel(encodeField(9, toRawBytes<float>({2, -1}))))),
              ElementsAre(6, -3));
}

TEST(MindIr, ReadsExternalWeightsOnlyFromModelDirectory) {
  const TestDirectory directory;
  const TestDirectory otherDirectory;
  const std::string data = std::string(64, '\1') + toRawBytes<float>({5, 7});
  directory.writeFile("variables/data_0", data);
  EXPECT_THAT(simulateWithInputOfThrees(
                  directory.writeFile("net.mindir", makeMindirModel(makeExternalDataField("variables/data_0")))),
              ElementsAre(15, 21));

  std::filesystem::create_symlink(otherDirectory.writeFile("secret", data), directory.getPath() / "link");
  for (const std::string& location :
       {std::string("../secret"), (otherDirectory.getPath() / "secret").string(), std::string("link")})
    EXPECT_THAT(captureErrorMessage([&] {
                  simulateWithInputOfThrees(
                      directory.writeFile("bad.mindir", makeMindirModel(makeExternalDataField(location))));
                }),
                HasSubstr("outside the model's directory"));
  directory.writeFile("variables/data_0", "short");
  EXPECT_THAT(captureErrorMessage([&] { simulateWithInputOfThrees(directory.getPath() / "net.mindir"); }),
              HasSubstr("data_0: the file ends before"));
}

TEST(MindIr, EncryptedOrTruncatedModelReportsError) {
  EXPECT_THAT(captureErrorMessage([] { readSharedGraph("\xD8\x5E\x3A\x7F...."); }), HasSubstr("encrypted"));
  EXPECT_THAT(captureErrorMessage([] { readSharedGraph(makeMindirModel("").substr(0, 30)); }),
              HasSubstr("MindIR file is corrupt"));
}

TEST(Protobuf, ReadsFileWrittenInWindowsTextMode) {
  const std::string type =
      encodeField(1, 14) + encodeField(2, encodeField(1, 10) + encodeField(2, encodeField(1, encodeField(1, 5))));
  const std::string node = encodeField(1, encodeField(1, "x")) + encodeField(1, encodeField(1, "cst1")) +
                           encodeField(2, "1") + encodeField(3, "Add") + encodeField(6, type);
  const std::string model =
      encodeField(1, 1) +
      encodeField(4,
                  encodeField(1, node) + encodeField(3, encodeField(1, "x")) + encodeField(4, encodeField(1, "1")) +
                      encodeField(5, encodeField(1, "cst1") + encodeField(2, encodeField(1, 5) + encodeField(3, -2))));
  for (const std::string& bytes : {model, absl::StrReplaceAll(model, {{"\n", "\r\n"}})}) {
    const GraphPtr graph = readSharedGraph(bytes);
    EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Add")), ElementsAre("x", "-2"));
    EXPECT_EQ(formatType(*getNodeByOperator(*graph, "Add").type), "f16 5");
  }
}

TEST(GraphEngine, ReadsUnorderedOperatorsWithOutputsControlEdgesAndTypes) {
  const GraphPtr graph = readSharedGraph(kGraphEngineText);
  const Node& abs = getNodeByOperator(*graph, "Abs");
  EXPECT_THAT(getInputTitles(*graph, abs), ElementsAre("TupleGetItem"));
  EXPECT_EQ(findTupleItemIndex(*graph, getNodeByOperator(*graph, "TupleGetItem")), 1);
  EXPECT_LT(getCallByOperator(*graph, "Split"), getCallByOperator(*graph, "Abs"));
  EXPECT_EQ(formatType(*abs.type) + ", " + formatType(abs.kernel->outputs.at(0)), "f16 1×3, f16 1×1×16×16 FRACTAL_NZ");
  EXPECT_EQ(abs.line, 12);
  const Node& output = getNodeByOperator(*graph, "NetOutput");
  EXPECT_EQ(output.getInputs().size(), 1);
  EXPECT_EQ(output.operands.back().kind, Operand::Kind::Control);
}

TEST(GraphEngine, DiffsMergedOperatorAsRewriteOfOriginalOperators) {
  const std::string input = makeGraphEngineOp("x", "Data", {});
  const std::string merged = R"(attr { key: "fusion_scope" value { i: 4 } }
    attr { key: "_datadump_original_op_names" value { list { s: "r" s: "e" } } })";
  const Comparison comparison(
      Diff(readSharedGraph(makeGraphEngineGraph(input + makeGraphEngineOp("e", "Exp", {"x:0"}) +
                                                makeGraphEngineOp("r", "Relu", {"e:0"}) +
                                                makeGraphEngineOp("out", "NetOutput", {"r:0"}))),
           readSharedGraph(makeGraphEngineGraph(input + makeGraphEngineOp("er", "Exp", {"x:0"}, merged) +
                                                makeGraphEngineOp("out", "NetOutput", {"er:0"})))));
  EXPECT_THAT(getPatternSummaries(comparison), ElementsAre("1 × Exp + Relu → Exp"));
  EXPECT_EQ(comparison.fusions.at(0).members.size(), 2);
  EXPECT_EQ(comparison.fusionGroups.after.at(0).id, 4);
}

TEST(GraphEngine, UnflattensOnnxDescriptors) {
  const GraphPtr graph = readSharedGraph(kOnnx);
  const Node& relu = getNodeByOperator(*graph, "Relu");
  EXPECT_EQ(formatType(*relu.type) + ", " + formatType(relu.kernel->outputs.at(0)),
            "f16 1×3×2×2, f16 1×1×2×2×16 NC1HWC0");
  EXPECT_EQ(formatValue(*relu.findAttribute("zero")), "0");
}

TEST(GraphEngine, ReadsTruncatedDumpPartially) {
  const GraphPtr graph = readSharedGraph(kGraphEngineText.substr(0, kGraphEngineText.find("type: \"Data\"") + 8));
  EXPECT_TRUE(graph->isTruncated());
  EXPECT_EQ(graph->getDiagnostics().front().line, 31);
  EXPECT_EQ(getNodeByOperator(*graph, "Abs").name, "b");
}

TEST(GraphEngine, BinaryModelConvolutionUsesDescriptorAxisOrder) {
  const auto makeAttribute = [](const std::string& key, const std::string& value) {
    return encodeField(1, key) + encodeField(2, value);
  };
  const auto makeDescriptor = [&](const std::string& order, const std::vector<int64_t>& shape) {
    std::string dims;
    for (const int64_t size : shape) dims += encodeField(1, size);
    return encodeField(2, 1) + encodeField(3, dims) + encodeField(4, order) +
           encodeField(5, makeAttribute("origin_format", encodeField(2, order)));
  };
  const auto makeRank4Attribute = [&](const std::string& key, int64_t value) {
    return encodeField(10, makeAttribute(key, encodeField(1, encodeField(3, value) + encodeField(3, value) +
                                                                 encodeField(3, value) + encodeField(3, value))));
  };
  const std::string image = makeDescriptor("NHWC", {1, 1, 1, 2});
  const std::string filter = makeDescriptor("HWCN", {1, 1, 2, 2});
  const std::string value = makeAttribute(
      "value", encodeField(12, encodeField(1, filter) + encodeField(2, toRawBytes<float>({1, 2, 10, 20}))));
  const std::string graph =
      encodeField(5, "y:0") + encodeField(6, encodeField(1, "x") + encodeField(2, "Data") + encodeField(34, image)) +
      encodeField(6, encodeField(1, "w") + encodeField(2, "Const") + encodeField(10, value) + encodeField(34, filter)) +
      encodeField(6, encodeField(1, "y") + encodeField(2, "Conv2D") + encodeField(5, "x:0") + encodeField(5, "w:0") +
                         makeRank4Attribute("strides", 1) + makeRank4Attribute("dilations", 1) +
                         makeRank4Attribute("pads", 0) + encodeField(33, image) + encodeField(33, filter) +
                         encodeField(34, image));
  const TestDirectory directory;
  EXPECT_THAT(simulateWithInputOfThrees(directory.writeFile("net.air", encodeField(7, graph))), ElementsAre(33, 66));
}

TEST(GraphEngine, ParsesAllFourFusionResultLayouts) {
  const std::string passes = R"("ub_fusion": {"Conv": {"match_times": "6", "effect_times": "2"}})";
  const std::string record = R"({"session_and_graph_id": "0_1", )" + passes + "}";
  for (const std::string& text :
       {"[" + record + "]", R"({"session_and_graph_id_0_1": {)" + passes + "}}",
        R"({"sessionId": "0", "graphId": "1", )" + passes + "}", "\xEF\xBB\xBF{}" + record + "\r\n"}) {
    const auto statistics = graph_engine::parseFusionResult(text);
    ASSERT_EQ(statistics.size(), 1) << text;
    const auto& [graph, isBufferFusion, pass, matchCount, effectCount] = statistics.front();
    EXPECT_EQ(std::tie(graph, isBufferFusion, pass, matchCount, effectCount), std::tuple("0_1", true, "Conv", 6, 2));
  }
  EXPECT_THAT(captureErrorMessage(
                  [&] { runWithFileContext("f", [&] { return graph_engine::parseFusionResult(record + "\n{\n]"); }); }),
              HasSubstr("f:3:"));
}

TEST(FusionResults, InvalidCountNamesKeyPassAndValue) {
  const std::string text = R"({"ub_fusion": {"Conv": {"match_times": "six", "effect_times": "2"}}})";
  EXPECT_EQ(captureErrorMessage([&] { graph_engine::parseFusionResult(text); }),
            R"(invalid match_times of the pass Conv: expected a number, got "six")");
}

TEST(TextFormats, IgnoreWhitespaceAndByteOrderMarkAndRoundTrip) {
  for (const std::string& original : {kDat, kDot, kGraphEngineText, kOnnx}) {
    for (const std::string& variant :
         {absl::StrReplaceAll(original, {{"\n", "\r\n"}}), absl::StrReplaceAll(original, {{"\n", " \n"}}),
          "\xEF\xBB\xBF" + original, original.substr(0, original.size() - 1),
          text_ir::writeGraph(*readSharedGraph(original)).text}) {
      EXPECT_THAT(readSharedGraph(variant)->getDiagnostics(), IsEmpty()) << variant;
      EXPECT_EQ(Diff(readSharedGraph(original), readSharedGraph(variant)).getChangeCounts().getLevel(),
                ChangeLevel::None)
          << variant;
    }
  }
}

}  // namespace

}  // namespace passlens::test
