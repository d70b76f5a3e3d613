// Tests the commands that analyze an entire run.
#include <format>

#include <gmock/gmock.h>

#include "tests/app/cli/run_program.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/networks.h"

namespace passlens::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::string makeTwoNodeNetwork(const std::string& first, const std::string& second) {
  return makeNetworkText({"x f32 4,8", "y f32 4,8"}, {"%0 = " + first + " : f32 4,8 # Default/First-op1",
                                                      "%1 = " + second + " : f32 4,8 # Default/Second-op2"});
}

TEST(NodeHistory, TracesFusedKernelThroughSplitToSourceLine) {
  const auto fused =
      runProgram({"show", getExamplePath() + "@last", "--find", "op:FusionOp_Conv2D_BNTrainingReduce", "--json"})
          .parseJson();
  const auto history =
      runProgram({"history", getExamplePath(), "--node", fused["nodes"][0]["id"], "--json"}).parseJson();
  std::vector<std::string> creations;
  for (const auto& event : history["events"]) {
    for (const auto& origin : event["from"])
      creations.push_back(event["name"].get<std::string>() + " " + origin["op"].get<std::string>());
  }
  EXPECT_THAT(creations, testing::IsSupersetOf(
                             {"bn_split BatchNorm", "TbeBufferFusion Conv2D", "TbeBufferFusion BNTrainingReduce"}));
  EXPECT_THAT(history["source"]["file"].get<std::string>(), testing::EndsWith("nets.py"));
}

TEST(NodeHistory, ShowsSourceUsingPathMapping) {
  const TestDirectory directory;
  directory.writeFile("here/net.py", "import os\ny = -x\nz = y\n");
  const std::string graph = directory.writeFile(
      "g.ir", makeIrText({"%0 = Neg(%a) # Default/Neg-op1", "# In file /elsewhere/net.py:2/y = -x/"}));
  const std::vector<std::string> arguments{"history", graph,   "--node",
                                           "Neg-op1", "--map", "/elsewhere=" + (directory.getPath() / "here").string()};
  EXPECT_THAT(runProgram(arguments).standardOutput,
              testing::AllOf(HasSubstr("3  z = y"), Not(HasSubstr("has changed"))));
  directory.writeFile("here/net.py", "import os\n\ny = -x\n");
  EXPECT_THAT(runProgram(arguments).standardOutput, HasSubstr("has changed since"));
}

TEST(Bisect, DistinguishesReorderingFromMiscompile) {
  const TestDirectory directory;
  const std::string original = directory.writeFile("0.ir", makeTwoNodeNetwork("Add(%x, %y)", "Sub(%0, %y)"));
  const std::string reordered = directory.writeFile("1.ir", makeTwoNodeNetwork("Add(%y, %x)", "Sub(%0, %y)"));
  const std::string miscompiled = directory.writeFile("2.ir", makeTwoNodeNetwork("Add(%y, %x)", "Sub(%y, %0)"));
  EXPECT_EQ(runProgram({"bisect", original, reordered}).exitCode, 0);

  const ProcessResult result = runProgram({"bisect", original, reordered, miscompiled, miscompiled, "--json"});
  EXPECT_EQ(result.exitCode, 1);
  const auto change = result.parseJson()["first_change"];
  EXPECT_THAT(change["file"].get<std::string>(), testing::EndsWith("2.ir"));
  EXPECT_EQ(change["node"]["name"], "Default/Second-op2");
  EXPECT_NEAR(change["metrics"]["Cosine"].get<double>(), -1, 1e-6);
}

TEST(Bisect, RealBackendChangesOnlyRounding) {
  const auto bisection = runProgram({"bisect", getExamplePath(), "--json"}).parseJson();
  EXPECT_TRUE(bisection["first_change"].is_null());
  EXPECT_THAT(bisection["rounding"].get<std::vector<std::string>>(), Contains(HasSubstr("bn_split")));
}

TEST(Bisect, PartialKernelGraphIsNotReportedAsChange) {
  const TestDirectory directory;
  directory.writeFile("09_validate_0001.ir", makeTwoNodeNetwork("Add(%x, %y)", "Sub(%0, %y)"));
  for (const std::string id : {"0", "1"}) {
    std::string kernelGraph = makeTwoNodeNetwork("Add(%x, %y)", "Neg(%0)");
    for (size_t offset = 0; (offset = kernelGraph.find("@net", offset)) != std::string::npos; offset += 2)
      kernelGraph.replace(offset, 4, "@kernel_graph_" + id);
    directory.writeFile(std::format("hwopt_d_before_graph_{0}_001{0}.ir", id), kernelGraph);
  }
  const auto bisection = runProgram({"bisect", directory.getPath(), "--json"}).parseJson();
  EXPECT_TRUE(bisection["first_change"].is_null());
  EXPECT_EQ(bisection["unrunnable"].size(), 1);
}

TEST(Compare, DetectsPassThatNoLongerMatches) {
  const TestDirectory optimizedRun;
  const TestDirectory unoptimizedRun;
  for (const TestDirectory* directory : {&optimizedRun, &unoptimizedRun})
    directory->writeFile("00_parse_0000.ir", makeIrText({"%0 = Neg(%a)", "%1 = Neg(%0)", "%2 = Exp(%1)"}));
  optimizedRun.writeFile("opt_pass_0_simplify_0001.ir", makeIrText({"%0 = Exp(%a)"}));
  unoptimizedRun.writeFile("opt_pass_0_simplify_0001.ir",
                           readFileContent(unoptimizedRun.getPath() / "00_parse_0000.ir"));
  EXPECT_EQ(runProgram({"compare", optimizedRun.getPath(), optimizedRun.getPath()}).exitCode, 0);

  const ProcessResult result = runProgram({"compare", optimizedRun.getPath(), unoptimizedRun.getPath(), "--json"});
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_EQ(result.parseJson()["first_divergence"]["name"], "simplify");
  EXPECT_EQ(result.parseJson()["first_divergence"]["patterns"][0]["counts"], nlohmann::json({1, 0}));
  EXPECT_EQ(runProgram({"compare", optimizedRun.getPath(), unoptimizedRun.getPath(), "--only", "parse"}).exitCode, 0);
  EXPECT_EQ(runProgram({"compare", optimizedRun.getPath(), unoptimizedRun.getPath(), "--only", "misspelt"}).exitCode,
            2);
}

TEST(Diffs, IgnoresNodeNumberingAcrossCompilations) {
  const auto makeChain = [](const std::vector<std::string>& calls) {
    std::vector<std::string> lines{"%0 = Abs(%a) # Default/Abs-op0"};
    for (const std::string& name : calls)
      lines.push_back(
          std::format("%{} = {}(%{}) # Default/{}", lines.size(), name.substr(0, 3), lines.size() - 1, name));
    return makeIrText(lines);
  };
  const TestDirectory firstRun;
  const TestDirectory secondRun;
  const auto diff =
      runProgram({"diff", firstRun.writeFile("validate_0009.ir", makeChain({"Sin-op0", "Cos-op0", "Exp-op0"})),
                  secondRun.writeFile("validate_0009.ir", makeChain({"Sin-op0", "Cos-op0", "Neg-op0", "Exp-op1"})),
                  "--json"})
          .parseJson();
  EXPECT_EQ(diff["patterns"], nlohmann::json::parse(R"([{"summary": "Neg inserted", "count": 1}])"));
}

TEST(Report, IsSelfContainedAndEscapesText) {
  const TestDirectory dump;
  const TestDirectory output;
  dump.writeFile("00_parse_0000.ir", makeIrText({"%0 = Neg(%a)"}));
  dump.writeFile("opt_pass_0_<b>_0001.ir", makeIrText({"%0 = Neg(%a)", "%1 = Exp(%0) # <script>-x/Exp-<script>"}));
  const std::string reportPath = output.getPath() / "report.html";
  ASSERT_EQ(runProgram({"report", dump.getPath(), "-o", reportPath}).exitCode, 0);
  EXPECT_THAT(readFileContent(reportPath), testing::AllOf(HasSubstr("&lt;b&gt;"), HasSubstr("Exp inserted"),
                                                          Not(HasSubstr("<script")), Not(HasSubstr("src=\"http"))));
}

TEST(Excerpts, CanBeOpenedAndSimulated) {
  const TestDirectory directory;
  const std::string file = directory.getPath() / "part.ir";
  ASSERT_EQ(runProgram({"export", getExamplePath() + "@Conv2DBackpropEltwiseFusionPass", "--around", "ReluGradV2-op307",
                        "--hops", "1", "-o", file})
                .exitCode,
            0);
  EXPECT_EQ(runProgram({"show", file, "--find", "ReluGradV2(DepthwiseConv2dNativeBackpropInput, *)", "--json"})
                .parseJson()["nodes"]
                .size(),
            1);
  EXPECT_TRUE(runProgram({"run", file, "--json"}).parseJson()["unsupported"].empty());
}

}  // namespace
}  // namespace passlens::test
