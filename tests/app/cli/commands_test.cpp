#include <gmock/gmock.h>

#include "tests/app/cli/run_program.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Commands : public testing::Test {
 public:
  TestDirectory directory;
  std::string run = directory.getPath() / "a@b";
  std::string firstFile = directory.writeFile("a@b/00_parse_0000.ir", makeIrText({"%0 = Neg(%a)"}));
  std::string secondFile = directory.writeFile(
      "a@b/01_swap_0001.ir",
      makeIrText({"%0 = Abs(%a, I64(2)) {axis: (0, 1), keep: true, eps: 0.5} # Default/Abs-op3",
                  ": (<Tensor[Float32], (2, 3)>, <Int64>) -> (<Tensor[Float32], (2, 3)>)",
                  ": (<Float16xND[const vector]{2, 3}>) -> (<Float16xFRACTAL_NZ[const vector]{1, 1, 16, 16}>)"}));
};

TEST_F(Commands, StepsListsEachFile) {
  directory.writeFile("a@b/notes.txt", "");
  const json result = runProgram({"steps", run, "--json"}).parseJson();
  EXPECT_EQ(result["steps"][0]["predecessor"], nullptr);
  EXPECT_EQ(result["steps"][1], json::parse(R"({"index": 1, "name": "swap", "file": "01_swap_0001.ir", "predecessor": 0,
      "change": "structure", "calls": 2, "added": 1, "removed": 1, "rewired": 1, "changed": 0})"));
  EXPECT_EQ(result["skipped"], json::parse(R"([{"file": "notes.txt", "reason": "not a graph"}])"));
  EXPECT_EQ(runProgram({"steps", run, "--changed", "--json"}).parseJson()["steps"].size(), 1);
}

TEST_F(Commands, ShowPrintsTypedAttributesAndDeviceTypes) {
  const json node = runProgram({"show", run + "@swap", "--node", "Abs-op3", "--json"}).parseJson()["nodes"][0];
  EXPECT_EQ(node["inputs"], json::parse(R"(["%para1", "const0"])"));
  EXPECT_EQ(node["attrs"], json::parse(R"({"axis": [0, 1], "keep": true, "eps": 0.5})"));
  EXPECT_EQ(node["outputs"], json::parse(R"([{"dtype": "Float32", "shape": [2, 3], "device_dtype": "Float16",
      "format": "FRACTAL_NZ", "device_shape": [1, 1, 16, 16]}])"));
}

TEST_F(Commands, PipelineWritesRunnableLastStep) {
  const std::string outputDirectory = directory.getPath() / "lowered";
  const json result = runProgram({"apply", getExamplePath() + "@validate", "--pipeline", "ascend", "--skip",
                                  "ir_fusion_pm/derelu_fusion", "-o", outputDirectory, "--json"})
                          .parseJson();
  EXPECT_THAT(result["against_original"].dump(), HasSubstr("ReluGradV2"));
  const std::string lastFile = outputDirectory + "/" + result["steps"].back()["file"].get<std::string>();
  EXPECT_EQ(runProgram({"run", lastFile, "--json"}).parseJson()["unsupported"], json::array());
  EXPECT_EQ(runProgram({"conversions", lastFile, "--json"}).parseJson()["conversions"][0]["op"], "TransData");
}

TEST_F(Commands, StepSpecifierAcceptsIndexNameFileOrLast) {
  for (const char* step : {"@1", "@swap", "@01_swap_0001.ir", "@last"}) {
    EXPECT_EQ(runProgram({"show", run + step, "--json"}).parseJson()["nodes"][0]["op"], "Abs") << step;
  }
  EXPECT_THAT(runProgram({"show", run + "@nothing"}).standardError, HasSubstr("no step named nothing"));
}

TEST_F(Commands, DiffExitsWithOneIfGraphsDiffer) {
  const ProcessResult diffResult = runProgram({"diff", run + "@swap", "--json"});
  EXPECT_EQ(diffResult.exitCode, 1);
  EXPECT_EQ(diffResult.parseJson()["patterns"], json::parse(R"([{"summary": "Neg → Abs", "count": 1}])"));
  EXPECT_EQ(diffResult.parseJson()["removed"], json::parse(R"([{"id": "%0", "op": "Neg", "name": null, "line": 9}])"));
  EXPECT_EQ(runProgram({"diff", firstFile, firstFile}).exitCode, 0);
}

TEST_F(Commands, InvalidUsageOrInputExitsWithTwo) {
  const std::string invalidFile = directory.writeFile("junk.ir", "hello");
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{"steps"},
                                             {"show", run},
                                             {"diff", firstFile},
                                             {"show", invalidFile},
                                             {"export", firstFile, "-o", "x.gif"},
                                             {"show", firstFile, "extra"},
                                             {}}) {
    const ProcessResult result = runProgram(arguments);
    EXPECT_EQ(result.exitCode, 2) << testing::PrintToString(arguments);
    EXPECT_NE(result.standardError, "");
  }
  EXPECT_THAT(runProgram({"show", invalidFile}).standardError,
              HasSubstr("junk.ir: the file contains no graph in any format"));
}

TEST_F(Commands, ShowWarnsAboutTruncatedFile) {
  const std::string text = readFileContent(firstFile);
  const ProcessResult result =
      runProgram({"show", directory.writeFile("cut.ir", text.substr(0, text.find("  Return"))), "--json"});
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_EQ(result.parseJson()["calls"], 1);
  EXPECT_THAT(result.standardError, HasSubstr("cut.ir:9: the file ends inside"));
}

TEST_F(Commands, ApplyWritesRunDirectoryAndRejectsDumpDirectory) {
  const std::string graph =
      directory.writeFile("g.ir", makeIrText({"%0 = Conv2DBackpropInput(%a, %w1)", "%1 = ReluGradV2(%0, %b)"}));
  const std::string outputDirectory = directory.getPath() / "new" / "out";
  const std::string pass = "Conv2DBackpropEltwiseFusionPass";
  EXPECT_EQ(runProgram({"apply", graph, "--pass", pass, pass, "-o", outputDirectory}).exitCode, 0);
  const json step =
      runProgram({"apply", graph, "--pass", pass, "-o", outputDirectory, "--json"}).parseJson()["steps"][0];
  EXPECT_EQ(step["matches"][0]["fusion_id"], 1);
  EXPECT_EQ(step["matches"][0]["nodes"].size(), 2);
  const json steps = runProgram({"steps", outputDirectory, "--json"}).parseJson()["steps"];
  EXPECT_EQ(steps.size(), 2);
  EXPECT_EQ(steps[1]["file"], step["file"]);
  EXPECT_EQ(steps[1]["name"], pass);
  EXPECT_EQ(steps[1]["change"], "attributes");
  EXPECT_THAT(runProgram({"apply", graph, "--pass", pass, "-o", run}).standardError,
              HasSubstr("contains other graphs"));
}

TEST_F(Commands, ExplainReportsFailedGuard) {
  const json candidate =
      runProgram({"explain", secondFile, "--pass", "floatstatus_addn_fusion", "--node", "%0", "--json"})
          .parseJson()["candidates"][0];
  EXPECT_EQ(candidate["matched"], false);
  EXPECT_EQ(candidate["guard"], "F4");
  EXPECT_EQ(runProgram({"passes", "--json"}).parseJson()["passes"][0]["name"], "TransDataSplit");
}

TEST_F(Commands, ExportRunsHeadlessAndLeavesNoFileOnFailure) {
  const ProcessResult result = runProgram({"export", firstFile, secondFile, "-o", directory.getPath() / "diff.svg"});
  EXPECT_EQ(result.exitCode, 0);
  EXPECT_EQ(result.standardError, "");
  EXPECT_EQ(runProgram({"export", firstFile, secondFile, "-o", directory.getPath() / "diff.svg" / "x.svg"}).exitCode,
            2);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory.getPath()), {}), 2);
}

}  // namespace
}  // namespace passlens::test
