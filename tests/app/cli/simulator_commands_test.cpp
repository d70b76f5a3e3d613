#include <gmock/gmock.h>

#include "core/io/tensor/npy.h"
#include "core/io/tensor/tensor_files.h"
#include "tests/app/cli/run_program.h"
#include "tests/support/files.h"
#include "tests/support/passes.h"
#include "tests/support/simulations.h"

namespace passlens::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

std::string serializeTensorAsNpy(const sim::Tensor& tensor) {
  return makeNpyHeader(tensor.getDtype(), tensor.getShape()) + sim::encodeStoredTensor(tensor).bytes;
}
Doubles readNpyNumbers(const std::filesystem::path& file) {
  return toDoubles(sim::decodeStoredTensor(readNpyFile(file)));
}
std::string encodeProtobufField(char tag, const std::string& bytes) {
  return std::string{tag, static_cast<char>(bytes.size())} + bytes;
}

class Simulator : public testing::Test {
 public:
  TestDirectory directory;
  std::string outputPath = directory.getPath() / "out";
  std::string graph = directory.writeFile(
      "g.ir",
      makeIrText({"%0 = AssignAdd(%w1, %a)", "%1 = Cast(%0) # Default/Cast-op1", makeHostTypeLine("Float16", "2, 3")}));
  sim::Tensor smallTensor = makeFloatTensor({1, 2, 3, 4, 5, 6}, {2, 3});
};

TEST_F(Simulator, ReadsInputsFromArchivesAndCheckpoints) {
  writeTestArchive(directory.getPath() / "in.zip", {{"a.npy", serializeTensorAsNpy(smallTensor)}});
  std::filesystem::rename(directory.getPath() / "in.zip", directory.getPath() / "in.npz");
  const std::string bytes = sim::encodeStoredTensor(smallTensor).bytes;
  const auto encodeSlice = [](const std::string& chunk) {
    return encodeProtobufField(0x0A,
                               encodeProtobufField(0x0A, "w1") +
                                   encodeProtobufField(0x12, "\x08\x02\x08\x03" + encodeProtobufField(0x12, "Float32") +
                                                                 encodeProtobufField(0x1A, chunk)));
  };
  const std::string checkpoint =
      directory.writeFile("w.ckpt", encodeSlice(bytes.substr(0, 8)) + encodeSlice(bytes.substr(8)));
  const json result = runProgram({"run", graph, "--inputs", directory.getPath() / "in.npz", "--inputs", checkpoint,
                                  "-o", outputPath, "--json"})
                          .parseJson();
  EXPECT_EQ(result["invented"], json::parse(R"(["b", "c", "w2"])"));
  EXPECT_THAT(readNpyNumbers(outputPath + "/outputs/0.npy"), ElementsAre(2, 4, 6, 8, 10, 12));
  EXPECT_THAT(readNpyNumbers(outputPath + "/updated/w1.npy"), ElementsAre(2, 4, 6, 8, 10, 12));
}

TEST_F(Simulator, InputMismatchReportsExpectedAndActualTypes) {
  const std::string mismatchedFile = directory.writeFile("a.npy", serializeTensorAsNpy(smallTensor.reshape({3, 2})));
  EXPECT_THAT(runProgram({"run", graph, "--inputs", mismatchedFile}).standardError,
              HasSubstr("a.npy: type mismatch for parameter a: expected f32 2×3, got f32 3×2"));
  EXPECT_THAT(runProgram({"run", graph, "--inputs",
                          directory.writeFile("b.npy", serializeTensorAsNpy(smallTensor).substr(0, 140))})
                  .standardError,
              HasSubstr("b.npy: data size mismatch"));
}

TEST_F(Simulator, ReadsFortranOrderAndBigEndianArrays) {
  std::string file = makeNpyHeader(DType::Int16, {2, 2}) + std::string("\0\1\0\2\0\3\0\4", 8);
  file.replace(file.find("<i2"), 3, ">i2").replace(file.find("False,"), 6, "True, ");
  EXPECT_THAT(readNpyNumbers(directory.writeFile("x.npy", file)), ElementsAre(1, 3, 2, 4));
}

TEST_F(Simulator, OverflowIsListedAndSetsExitCode) {
  const auto result = runProgram({"run", graph, "--fill", "a=70000", "--json"});
  EXPECT_EQ(result.exitCode, 1);
  EXPECT_EQ(result.parseJson()["overflows"][0]["node"]["name"], "Default/Cast-op1");
  EXPECT_EQ(result.parseJson()["overflows"][0]["count"], 6);
  EXPECT_EQ(result.parseJson()["overflows"][0]["code"], "conversion");
  EXPECT_EQ(runProgram({"run", graph, "--fill", "a=70000", "--float32", "Cast-op1"}).exitCode, 0);
  EXPECT_EQ(runProgram({"run", graph, "--fill", "a=70000", "--until", "%0"}).exitCode, 0);
}

TEST_F(Simulator, FindsMaxSafeLossScale) {
  std::string text = makeIrText({"%0 = Mul(%w2, F32(100))", makeHostTypeLine("Float16", "2, 3")});
  for (size_t offset = 0; (offset = text.find("_w2")) != std::string::npos;) text.replace(offset, 3, "_scale_sense");
  EXPECT_EQ(runProgram({"run", directory.writeFile("scaled.ir", text), "--find-loss-scale", "--json"})
                .parseJson()["largest_loss_scale"],
            512);
}

TEST_F(Simulator, FormatConversionRoundTrips) {
  const std::string host = directory.writeFile("host.npy", serializeTensorAsNpy(smallTensor));
  const std::string packed = directory.getPath() / "packed.npy";
  EXPECT_EQ(runProgram({"tensor", "convert", host, "-o", packed, "--from", "ND", "--to", "FRACTAL_NZ", "--json"})
                .parseJson()["shape"],
            json::parse("[1, 1, 16, 16]"));
  EXPECT_EQ(runProgram({"tensor", "show", packed, "--json"}).parseJson()["zeros"], 250);
  EXPECT_THAT(
      runProgram({"tensor", "convert", packed, "-o", outputPath, "--from", "FRACTAL_NZ", "--to", "ND"}).standardError,
      HasSubstr("--shape"));
  runProgram({"tensor", "convert", packed, "-o", outputPath, "--from", "FRACTAL_NZ", "--to", "ND", "--shape", "2,3"});
  EXPECT_EQ(runProgram({"tensor", "compare", outputPath, host, "--json"}).parseJson()["metrics"]["MaxAbsErr"], 0);
}

TEST_F(Simulator, DocumentationListsEveryOperator) {
  EXPECT_THAT(readFileContent(PASSLENS_SOURCE_DIR "/docs/operators.md"),
              testing::EndsWith(runProgram({"operators"}).standardOutput));
}

}  // namespace
}  // namespace passlens::test
