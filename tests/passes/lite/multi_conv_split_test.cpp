// Tests MultiConvSplitPass and its cleanup pass, EliminateConcatSplit.
#include <format>

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "core/ops/attributes.h"
#include "core/ops/operators.h"
#include "tests/support/passes.h"

namespace passlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

struct ConvSpec {
  int kernelSize = 3;
  int stride = 1;
  int dilation = 1;
  const char* padMode = "SAME";
  const char* suffix = "";
};

struct ChainModel {
  int size = 32;
  std::vector<ConvSpec> chain;
  int batchSize = 1;
  std::vector<std::string> extraLines;  ///< IR lines after the chain, whose nodes are `%1`, `%2` and so on.

  /// Returns the graph of the chain on a square NHWC input with 16 channels.
  [[nodiscard]] GraphPtr buildGraph() const {
    std::vector<std::string> lines;
    int rowCount = size;
    for (size_t i = 0; const ConvSpec& conv : chain) {
      rowCount = conv.padMode == std::string("SAME") ? (rowCount + conv.stride - 1) / conv.stride
                                                     : rowCount - conv.kernelSize + 1;
      lines.push_back(
          std::format("%{0} = Conv2DFusion({1}, %w1) {{format: NHWC, kernel_size: ({2}, {2}), stride: ({3}, {3}), "
                      "dilation: ({4}, {4}), "
                      "pad_mode: {5}, pad_list: (0, 0, 0, 0)}}{6} # conv{0}",
                      i + 1, i == 0 ? "%a" : "%" + std::to_string(i), conv.kernelSize, conv.stride, conv.dilation,
                      conv.padMode, conv.suffix));
      lines.push_back(makeHostTypeLine("Float32", std::format("{0}, {1}, {1}, 16", batchSize, rowCount)));
      ++i;
    }
    lines.insert(lines.end(), extraLines.begin(), extraLines.end());
    return parseGraphText(absl::StrReplaceAll(
        makeIrText(lines),
        {{"a: <Tensor[Float32], (2, 3)>", std::format("a: <Tensor[Float32], ({0}, {1}, {1}, 16)>", batchSize, size)}}));
  }

  [[nodiscard]] PassRunPtr runSplitPass(const OptionMap& optionValues = {}) const {
    return runPass(getBuiltInPass("MultiConvSplitPass"), buildGraph(), optionValues);
  }
  [[nodiscard]] std::string getTailResult(const OptionMap& optionValues = {}) const {
    return getCandidateResultTexts(*runSplitPass(optionValues)).at(chain.size() - 1);
  }
};

OptionMap makeLiteOptions(const std::string& rates = "1:1") { return {{"release", "2.0.0"}, {"rates", rates}}; }

std::string formatSplitPlan(const PassRun& run) {
  const Node& split = getNodeByOperator(*run.getOutputGraph(), "SplitWithOverlap");
  return formatValue(*split.findAttribute("ratio")) + " " + formatValue(*split.findAttribute("extend_top"));
}

std::vector<int64_t> collectHeights(const PassRun& run) {
  std::vector<int64_t> heights;
  for (const NodeId id : run.getOutputGraph()->getCalls()) {
    const Node& node = (*run.getOutputGraph())[id];
    if (node.type && node.type->shape) heights.push_back(node.type->shape->at(1));
  }
  return heights;
}

/// Evaluates node `id` along the height only. Each output row is a fingerprint of the input rows and padding that it
/// reads.
std::vector<Fingerprint> computeRowFingerprints(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  std::vector<Fingerprint> rows;
  if (node.isParameter()) {
    for (int64_t row = 0; row < node.type->shape->at(1); ++row) rows.push_back(static_cast<Fingerprint>(row + 1));
    return rows;
  }
  if (const auto index = findTupleItemIndex(graph, node)) {
    const Node& split = graph[node.operands[0].node];
    const auto inputRows = computeRowFingerprints(graph, split.operands[0].node);
    const auto ratio = findIntegerListAttribute(split, "ratio").value_or(Shape());
    const int64_t boundary = ((std::ssize(inputRows) * ratio[0]) + ratio[0] + ratio[1] - 1) / (ratio[0] + ratio[1]);
    const int64_t start =
        std::min(std::ssize(inputRows), boundary - findIntegerListAttribute(split, "extend_top").value_or(Shape())[1]);
    return *index == 0 ? std::vector(inputRows.begin(), inputRows.begin() + boundary)
                       : std::vector(inputRows.begin() + start, inputRows.end());
  }
  const auto parameters = parseConvolutionAttributes(node);
  if (!parameters) {
    for (const Operand& operand : node.operands)
      std::ranges::copy(computeRowFingerprints(graph, operand.node), std::back_inserter(rows));
    return rows;
  }
  std::vector<Fingerprint> input = computeRowFingerprints(graph, node.operands[0].node);
  const Window window = parameters->padMode == PadMode::Same
                            ? parameters->windows[0].applySamePadding(std::ssize(input))
                            : parameters->windows[0];
  input.insert(input.begin(), static_cast<size_t>(window.padBefore), 0);
  input.insert(input.end(), static_cast<size_t>(window.padAfter), 0);
  for (int64_t top = 0; top + window.getEffectiveKernelSize() <= std::ssize(input); top += window.stride) {
    Fingerprint& row = rows.emplace_back(1);
    for (int64_t k = 0; k < window.kernelSize; ++k)
      row = combineFingerprints(row, input[static_cast<size_t>(top + (k * window.dilation))]);
  }
  return rows;
}

bool areValuesPreserved(const PassRun& run) {
  return computeRowFingerprints(*run.getInputGraph(), getCallByOperator(*run.getInputGraph(), "Return")) ==
         computeRowFingerprints(*run.getOutputGraph(), getCallByOperator(*run.getOutputGraph(), "Return"));
}

TEST(MultiConvSplit, TwoConvolutionsBecomeTwoOverlappingBranches) {
  const PassRunPtr run = ChainModel{32, {{}, {}}}.runSplitPass();
  EXPECT_EQ(formatSplitPlan(*run), "(18, 14) (0, 4)");
  EXPECT_THAT(collectHeights(*run), ElementsAre(18, 17, 16, 18, 17, 16, 32));
  const Node& first = getNodeByOperator(*run->getOutputGraph(), "Conv2DFusion");
  EXPECT_EQ(first.name, "conv1__parallel1");
  EXPECT_EQ(formatValue(*first.findAttribute("pad_list")), "(1, 0, 1, 1)");
  EXPECT_EQ(*first.findAttribute("pad_mode"), Value{"PAD"});
  EXPECT_EQ(getNodeByOperator(*run->getOutputGraph(), "Concat").name, "conv2_Concat");
  EXPECT_THAT(getBugRemarkKinds(*run), IsEmpty());
}

TEST(MultiConvSplit, SupportsStridesAndUnequalRates) {
  const PassRunPtr run = ChainModel{224, {{3, 2}, {3}, {1}}}.runSplitPass({{"rates", "device0:1;device1:2"}});
  EXPECT_EQ(formatSplitPlan(*run), "(79, 145) (0, 5)");
  EXPECT_THAT(collectHeights(*run), ElementsAre(79, 39, 38, 38, 150, 75, 74, 74, 112));
}

TEST(MultiConvSplit, LiteUsesWrongStartRowIfRowsAreUnread) {
  const ChainModel model{56, {{1, 2}, {3}}};
  EXPECT_EQ(formatSplitPlan(*model.runSplitPass(makeLiteOptions())), "(29, 26) (0, 3)");
  EXPECT_THAT(model.runSplitPass()->rewriteResult.appliedMatches.at(0).remarks.at(0).text.renderEnglish(),
              testing::HasSubstr("starts at row 27, not 26"));
}

TEST(MultiConvSplit, LiteDropsRowsWithDilation) {
  const ChainModel model{32, {{3, 1, 2}, {3}}};
  EXPECT_EQ(formatSplitPlan(*model.runSplitPass(makeLiteOptions())), "(17, 13) (0, 4)");
  EXPECT_EQ(collectHeights(*model.runSplitPass(makeLiteOptions())).back(), 30);
  EXPECT_EQ(collectHeights(*model.runSplitPass()).back(), 32);
}

TEST(MultiConvSplit, DefaultSplitIsExactAndLiteMiscompilesAreFlagged) {
  std::vector<ConvSpec> convSpecs;
  for (const int kernel : {1, 2, 3, 5})
    convSpecs.insert(convSpecs.end(), {{kernel, 1, 1}, {kernel, 2, 1}, {kernel, 1, 2}, {kernel, 2, 2}});
  size_t miscompileCount = 0;
  for (size_t i = 0; i < convSpecs.size() * convSpecs.size() * 6; ++i) {
    ChainModel model{std::array{13, 24, 33}[i % 3], {convSpecs[i / 6 % 16], convSpecs[i / 96]}};
    if (i % 2 == 0) model.chain.push_back(convSpecs[i % 13]);
    const std::string rates = std::array{"1:1", "1:2", "3:1"}[i / 7 % 3];
    ASSERT_TRUE(areValuesPreserved(*model.runSplitPass({{"rates", rates}}))) << i;
    const PassRunPtr replayed = model.runSplitPass(makeLiteOptions(rates));
    // A strided convolution after a split pair can skip exactly the incorrect rows.
    const bool canBeMasked = model.chain.size() == 3 && replayed->hasMiscompile();
    ASSERT_TRUE(canBeMasked || areValuesPreserved(*replayed) != replayed->hasMiscompile()) << i;
    miscompileCount += getBugRemarkKinds(*replayed).size();
  }
  EXPECT_GT(miscompileCount, 100);
}

TEST(MultiConvSplit, BatchSplitKeepsPaddingUnlessReplayingLite) {
  const ChainModel model{32, {{}, {}, {}}, 4};
  EXPECT_EQ(formatType(*getNodeByOperator(*model.runSplitPass()->getOutputGraph(), "Conv2DFusion").type),
            "f32 2×32×32×16");
  EXPECT_EQ(formatType(*getNodeByOperator(*model.runSplitPass()->getOutputGraph(), "Concat").type), "f32 4×32×32×16");
  EXPECT_THAT(getBugRemarkKinds(*model.runSplitPass()), ElementsAre(Remark::Kind::AvoidedMiscompile));
  EXPECT_EQ(formatType(*getNodeByOperator(*model.runSplitPass(makeLiteOptions())->getOutputGraph(), "Concat").type),
            "f32 4×26×26×16");
}

TEST(MultiConvSplit, NchwChainSplitsAxis2AndKeepsAttributeEncoding) {
  constexpr std::string_view kConvFormat =
      " = Conv2D({}, %w1) {{format: NCHW, kernel_size: (3, 3), stride: (1, 1, 1, 1), pad_mode: 1, pad: (0, 0, 0, 0)}}";
  const std::string type = makeHostTypeLine("Float16", "1, 8, 32, 20");
  const GraphPtr graph = parseGraphText(absl::StrReplaceAll(
      makeIrText({"%0" + std::format(kConvFormat, "%a"), type, "%1" + std::format(kConvFormat, "%0"), type}),
      {{"(2, 3)", "(1, 8, 32, 20)"}}));
  const GraphPtr outputGraph = runPass(getBuiltInPass("multi_conv_split"), graph)->getOutputGraph();
  EXPECT_EQ(findIntegerAttribute(getNodeByOperator(*outputGraph, "SplitWithOverlap"), "split_dim"), 2);
  EXPECT_EQ(formatType(*getNodeByOperator(*outputGraph, "Conv2D").type), "f16 1×8×17×20");
  EXPECT_EQ(findIntegerAttribute(getNodeByOperator(*outputGraph, "Conv2D"), "pad_mode"), 0);
  EXPECT_EQ(formatValue(*getNodeByOperator(*outputGraph, "Conv2D").findAttribute("pad")), "(1, 0, 1, 1)");
}

TEST(MultiConvSplit, ChainGuardsFail) {
  EXPECT_EQ((ChainModel{32, {{}}}.getTailResult()), "M1: input 1 of conv1: expected Conv2D | Conv2DFusion, got a");
  EXPECT_THAT((ChainModel{32, {{}, {.suffix = " cnode_attrs: {device_type: 1}"}}}.getTailResult()), StartsWith("M2: "));
  EXPECT_THAT((ChainModel{32, {{}, {}}, 1, {"Return(%b)"}}.getTailResult()), StartsWith("M4: "));
  EXPECT_EQ((ChainModel{32, {{}, {}}, 1, {"%9 = Add(%2, %2)"}}.getTailResult()), "M5: expected 1 user, got 2");
  EXPECT_THAT((ChainModel{32, {{}, {}}}.getTailResult({{"rates", "0:1"}})), StartsWith("M6: "));
  EXPECT_THAT((ChainModel{32, {{}, {}}}.getTailResult({{"device0", "none"}, {"device1", "none"}})), StartsWith("M7: "));
  EXPECT_EQ((ChainModel{32, {{}, {}}, 1, {"%9 = Add(%1, %2)"}}.getTailResult()), "M9: conv1 has 2 consumers");
}

TEST(MultiConvSplit, ProducerOfEarlierSplitCountsAsShared) {
  // Only the last three convolutions can be split, which leaves the VALID convolution as the tail of a pair.
  const PassRunPtr run = ChainModel{64, {{}, {.padMode = "VALID"}, {}, {}, {}}}.runSplitPass();
  EXPECT_EQ(run->rewriteResult.appliedMatches.size(), 1);
  EXPECT_THAT(getCandidateResultTexts(*run), Contains(StartsWith("M8: conv2 feeds an earlier split")));
}

TEST(MultiConvSplit, SizeGuardsFail) {
  EXPECT_THAT((ChainModel{32, {{}, {}}, 4}.getTailResult()), StartsWith("M10: "));
  EXPECT_THAT((ChainModel{-1, {{}, {}}}.getTailResult()), StartsWith("M11: "));
  EXPECT_EQ((ChainModel{56, {{}, {}}}.getTailResult({{"rates", "30:70"}})),
            "M12: the rates sum to 100, but the tail has 56 rows");
  EXPECT_EQ((ChainModel{32, {{.padMode = "VALID"}, {}}}.getTailResult()), "M13: conv1 has pad_mode VALID");
  EXPECT_THAT((ChainModel{4, {{}, {}}}.getTailResult()), StartsWith("M14: ratio would be (4, 0)"));
  EXPECT_THAT((ChainModel{16, {{5}, {5}}}.getTailResult({{"rates", "1:15"}})), StartsWith("M16: "));
  EXPECT_THAT((ChainModel{32, {{}, {}, {}}, 2}.getTailResult({{"rates", "3:1"}})), StartsWith("M17: "));
}

TEST(MultiConvSplit, UnknownInputShapeDoesNotMatch) {
  const std::string conv = "{format: NHWC, kernel_size: (3, 3), pad_mode: SAME}";
  const std::string type = makeHostTypeLine("Float32", "1, 32, 32, 16");
  const GraphPtr graph = parseGraphText(
      absl::StrReplaceAll(makeIrText({"%0 = Conv2DFusion(%a) " + conv, type, "%1 = Conv2DFusion(%0) " + conv, type}),
                          {{"(2, 3)", "(-2)"}}));
  EXPECT_THAT(getCandidateResultTexts(*runPass(getBuiltInPass("multi_conv_split"), graph)).at(1), StartsWith("M15: "));
}

/// Runs EliminateConcatSplit on two tensors that are concatenated and split again, after applying `replacements` to the
/// IR text.
PassRunPtr runEliminatePass(std::initializer_list<std::pair<absl::string_view, absl::string_view>> replacements,
                            const OptionMap& optionValues = {}) {
  const std::string text = makeIrText(
      {"%0 = Concat(%a, %b) {axis: 0}", "%1 = SplitWithOverlap(%0) {number_split: 2, split_dim: 0, extend_top: (0, 0)}",
       "%2 = TupleGetItem(%1, 0)", makeHostTypeLine("Float32", "2, 3"), "%3 = Neg(%2)", "%4 = TupleGetItem(%1, 1)",
       makeHostTypeLine("Float32", "2, 3"), "%5 = Abs(%4)", "%6 = Add(%3, %5)"});
  return runPass(getBuiltInPass("EliminateConcatSplit"), parseGraphText(absl::StrReplaceAll(text, replacements)),
                 optionValues);
}

TEST(EliminateConcatSplit, ConnectsConcatInputsToSplitUsers) {
  const GraphPtr graph = runEliminatePass({})->getOutputGraph();
  EXPECT_THAT(getEntryOperators(*graph), ElementsAre("Neg", "Abs", "Add", "Return"));
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Abs")), ElementsAre("b"));
}

TEST(EliminateConcatSplit, LiteIgnoresTupleIndices) {
  const std::initializer_list<std::pair<absl::string_view, absl::string_view>> swapped{{"(%1, 0)", "(%1, 1)"},
                                                                                       {"(%1, 1)", "(%1, 0)"}};
  const GraphPtr defaultGraph = runEliminatePass(swapped)->getOutputGraph();
  EXPECT_THAT(getInputTitles(*defaultGraph, getNodeByOperator(*defaultGraph, "Abs")), ElementsAre("a"));
  EXPECT_THAT(getBugRemarkKinds(*runEliminatePass(swapped, {{"release", "2.0.0"}})),
              ElementsAre(Remark::Kind::Miscompile));
}

TEST(EliminateConcatSplit, EachGuardFails) {
  for (const auto& [guard, from, to] : {std::tuple("E1", "Concat", "Stack"),
                                        {"E2", "Add(%3, %5", "Add(%3, %5, %0"},
                                        {"E3", "number_split: 2", "number_split: 3"},
                                        {"E4", "{axis: 0", "{axis: 1"},
                                        {"E5", "Add(%3, %5", "Add(%3, %5, %1"},
                                        {"E6", "Add(%3, %5", "Add(%3, %5, %4"},
                                        {"E7", "top: (0, 0)", "top: (0, 1)"}}) {
    EXPECT_THAT(getCandidateResultTexts(*runEliminatePass({{from, to}})), ElementsAre(StartsWith(guard)));
  }
}

}  // namespace
}  // namespace passlens::test
