// Tests attaching a device's tensor dump to a graph, using it as inputs, and comparing it with the simulator.
#include <gmock/gmock.h>

#include "app/analysis/numerics/device_comparison.h"
#include "core/io/tensor/npy.h"
#include "tests/support/files.h"
#include "tests/support/networks.h"
#include "tests/support/simulations.h"
#include "tests/support/wire_format.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kCsvHeader =
    "Op Type,Op Name,Task ID,Stream ID,Timestamp,IO,Slot,Data Size,Data Type,Shape,Max Value,Min Value\n";

std::string makeNpyFile(const std::vector<float>& values, const Shape& shape = {1, 2}) {
  return makeNpyHeader(DType::Float32, shape) + toRawBytes(values);
}

/// Returns the NC1HWC0 block of one pixel whose two channels are `first` and `second`.
std::vector<float> makeNc1hwc0Block(float first, float second) {
  std::vector<float> block(16);
  block[0] = first;
  block[1] = second;
  return block;
}

std::string makeCannFile(const std::string& header, const std::string& payload) {
  return toRawBytes<uint64_t>({header.size()}) + header + payload;
}

class DeviceDump : public testing::Test {
 public:
  [[nodiscard]] TensorDump openTensorDump() const { return {getGraph(), dumpDirectory.getPath()}; }
  [[nodiscard]] GraphPtr getGraph() const { return stepRef.run.loadGraph(stepRef.step); }
  [[nodiscard]] NodeId getCall(size_t index) const { return getGraph()->getCalls()[index]; }
  [[nodiscard]] Doubles readDumpedValues(size_t index) const {
    return toDoubles(openTensorDump().readOutputTensor(getCall(index), 0).value_or(sim::Tensor()));
  }

  TestDirectory graphDirectory;
  TestDirectory dumpDirectory;
  StepRef stepRef{passlens::Run::open({graphDirectory.writeFile(
                      "g.ir", makeNetworkText({"x f32 1,2"}, {"%0 = Neg(%x) : f32 1,2 # Default/a.b/Neg-op0",
                                                              "%1 = Abs(%0) : f32 1,2 # Default/Abs-op1",
                                                              "%2 = Square(%1) : f32 1,2 # Default/Square-op2"}))}),
                  StepId(0)};
};

TEST_F(DeviceDump, ReportsMismatchedKernelWithoutPropagatingError) {
  dumpDirectory.writeFile("net/0/0/Neg.Neg-op0.0.0.100.input.0.DefaultFormat.npy", makeNpyFile({1, 2}));
  dumpDirectory.writeFile("net/0/0/Neg.Default_a_b_Neg-op0.0.0.101.output.0.DefaultFormat.float32.npy",
                          makeNpyFile({-1, -2}));
  dumpDirectory.writeFile("net/0/0/Abs.Abs-op1.1.0.102.output.0.DefaultFormat.npy", makeNpyFile({1, 7}));
  dumpDirectory.writeFile("net/0/0/17.npy", makeNpyFile({1, 49}));
  dumpDirectory.writeFile("net/0/0/mapping.csv", "17.npy,Square.Square-op2.2.0.103.output.0.DefaultFormat.npy\r\n");
  const DeviceComparison result = compareWithDevice(stepRef, {}, openTensorDump(), {});
  std::vector<bool> matches;
  for (const NodeComparison& comparison : result.nodeComparisons) matches.push_back(comparison.isWithinThresholds());
  EXPECT_THAT(matches, ElementsAre(true, false, true));

  const PreparedSimulation simulation(stepRef, {.inputs = {dumpDirectory.getPath()}}, {});
  EXPECT_THAT(simulation.generatedInputs, IsEmpty());
  EXPECT_THAT(getOutputValues(simulation.run()), ElementsAre(1, 4));
}

TEST_F(DeviceDump, SkipsNodesThatDependOnGeneratedInputs) {
  dumpDirectory.writeFile("Abs.Abs-op1.1.0.102.output.0.DefaultFormat.npy", makeNpyFile({1, 7}));
  dumpDirectory.writeFile("Square.Square-op2.2.0.103.output.0.DefaultFormat.npy", makeNpyFile({1, 49}));
  const DeviceComparison result = compareWithDevice(stepRef, {}, openTensorDump(), {});
  ASSERT_EQ(result.nodeComparisons.size(), 1);
  EXPECT_EQ(result.nodeComparisons[0].node, getCall(2));
  EXPECT_EQ(result.skippedOutputCount, 1);
}

TEST_F(DeviceDump, IgnoresInPlaceUpdatesAndUnusedOutputs) {
  stepRef.run = passlens::Run::open({graphDirectory.writeFile(
      "h.ir", makeNetworkText({"x f32 1,2", "w ref f32 1,2"},
                              {"%0 = AssignAdd(%w, %x) : f32 1,2 # Default/AssignAdd-op0",
                               "%1 = ArgMaxWithValue(%0, I64(1), Bool(0)) : i32 1; f32 1 # Default/ArgMaxWithValue-op1",
                               "%2 = TupleGetItem(%1, I64(0)) : i32 1"}))});
  for (const std::string port : {"input.0", "output.0"})
    dumpDirectory.writeFile("AssignAdd.AssignAdd-op0.0.0.1." + port + ".DefaultFormat.npy", makeNpyFile({10, 20}));
  dumpDirectory.writeFile("AssignAdd.AssignAdd-op0.0.0.1.input.1.DefaultFormat.npy", makeNpyFile({10, 20}));
  dumpDirectory.writeFile("ArgMaxWithValue.ArgMaxWithValue-op1.1.0.2.output.1.DefaultFormat.npy",
                          makeNpyFile({0}, {1}));
  const DeviceComparison result = compareWithDevice(stepRef, {}, openTensorDump(), {});
  EXPECT_THAT(result.nodeComparisons, IsEmpty());
  EXPECT_EQ(result.skippedOutputCount, 2);
}

TEST_F(DeviceDump, UnpacksDeviceBufferRegardlessOfHeaderShape) {
  dumpDirectory.writeFile("Neg.Neg-op0.0.0.1.output.0.FRACTAL_NZ.npy", makeNpyFile(std::vector<float>(256, 3), {1, 2}));
  dumpDirectory.writeFile("Abs.Abs-op1.1.0.2.output.0.NC1HWC0.npy",
                          makeNpyFile(makeNc1hwc0Block(5, 6), {1, 1, 1, 1, 16}));
  dumpDirectory.writeFile("Square.Square-op2.2.0.3.output.0.DefaultFormat.npy", makeNpyFile({1, 2, 3}, {3}));
  EXPECT_THAT(readDumpedValues(0), ElementsAre(3, 3));
  EXPECT_THAT(readDumpedValues(1), ElementsAre(5, 6));
  EXPECT_THAT(captureErrorMessage([&] { std::ignore = readDumpedValues(2); }),
              HasSubstr("DefaultFormat.npy: shape mismatch"));
}

TEST_F(DeviceDump, ReadsCannFileAndMapsOverflowRecordToNode) {
  const std::string shape = encodeField(3, encodeField(1, 1) + encodeField(1, 2));
  dumpDirectory.writeFile(
      "Abs.Default_Abs-op1.41.7.100",
      makeCannFile(encodeField(3, encodeField(1, 1) + encodeField(2, 2) + shape + encodeField(6, 8)) +
                       encodeField(4, encodeField(1, 1) + shape + encodeField(5, 12)),
                   toRawBytes<float>({-3, -4, 0, 3, 4})));
  dumpDirectory.writeFile("Neg.Neg-op0.40.7.99", "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x7F");
  std::vector<uint64_t> record(256);
  record[33] = 7;
  record[34] = 41;
  record[130] = 32;
  dumpDirectory.writeFile("Opdebug.Node_OpDebug.3.7.101",
                          makeCannFile(encodeField(3, encodeField(6, 2048)), toRawBytes(record)));
  EXPECT_THAT(readDumpedValues(0), ElementsAre(-3, -4));
  EXPECT_THAT(readDumpedValues(1), ElementsAre(3, 4));
  const TensorDump result = openTensorDump();
  ASSERT_NE(result.findFirstOverflow(), nullptr);
  EXPECT_EQ(result.findFirstOverflow()->node, getCall(1));
  EXPECT_THAT(result.getIteration().diagnostics.at(0).file, HasSubstr("Neg-op0"));
}

TEST(OverflowRecords, ParsesNewFormatEvenIfMindSporeDecodedItAsOld) {
  const device_dump::OverflowRecord expected{.streamId = 10, .taskId = 21};
  EXPECT_EQ(device_dump::parseOverflowRecord(toRawBytes<uint32_t>({0x5A5A5A5A, 0, 1, 1, 0, 88}) +
                                             toRawBytes<uint64_t>({0, 10, 21})),
            expected);
  const std::string emptyRecordJson =
      R"({"model_id":0,"stream_id":0,"task_id":0,"task_type":0,"pc_start":"0x0","para_base":"0x0","status":0})";
  EXPECT_EQ(device_dump::parseOverflowJson(
                R"({"DHA Atomic Add":{"model_id":1515870810,"stream_id":1,"task_id":0,"task_type":0,
      "pc_start":"0xA","para_base":"0x15","status":0},"AI Core":)" +
                emptyRecordJson + R"(,"L2 Atomic Add":)" + emptyRecordJson + "}"),
            expected);
}

TEST_F(DeviceDump, StatisticsSelectFirstSaturatedIteration) {
  const auto makeCsvRow = [](const std::string& maxValue) {
    return "Abs,Default_Abs-op1,0,0,5,output,0,4,float16,\"(1,2)\"," + maxValue + ",0,\n";
  };
  dumpDirectory.writeFile("net/0/1/statistic.csv", kCsvHeader + makeCsvRow("3"));
  dumpDirectory.writeFile("net/0/2/statistic.csv", "\xEF\xBB\xBF" + kCsvHeader + "\r\n" + makeCsvRow("65504"));
  dumpDirectory.writeFile("net/0/10/statistic.csv", kCsvHeader + makeCsvRow("inf"));
  const TensorDump result = openTensorDump();
  EXPECT_EQ(result.getIteration().directory.filename(), "2");
  EXPECT_EQ(result.findEntry(getCall(1), 0)->statistics->max, 65504);
  EXPECT_THAT(captureErrorMessage([&] {
                runWithFileContext("f", [&] { return device_dump::parseStatistics(kCsvHeader + makeCsvRow("big")); });
              }),
              HasSubstr("f:2: invalid Max Value: expected a number, got \"big\""));
}

}  // namespace

}  // namespace passlens::test
