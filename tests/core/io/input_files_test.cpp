// Archives, compressed files, text encodings and spreadsheet exports, as users supply them.
#include <csignal>

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include "core/io/archive.h"
#include "core/io/compression.h"
#include "core/io/graph/dot/edge_limit.h"
#include "core/io/graph/format_registry.h"
#include "core/io/graph/graph_engine/fusion_result.h"
#include "core/io/tensor/dump_iteration.h"
#include "core/io/tensor/npy.h"
#include "core/io/tensor/tensor_files.h"
#include "core/io/text_encoding.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string makeGraphText() { return makeIrText({"%0 = Neg(%a)"}); }

/// Returns an archive with one entry, or for `ARCHIVE_FORMAT_RAW` the compressed `content`.
std::string packContent(const std::string& content, int format, int filter = ARCHIVE_FILTER_NONE,
                        const char* options = "") {
  std::string bytes(size_t{1} << 20U, '\0');
  size_t byteCount = 0;
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
  archive_write_set_format(writer.get(), format);
  archive_write_add_filter(writer.get(), filter);
  archive_write_set_options(writer.get(), options);
  archive_write_set_passphrase(writer.get(), "secret");
  archive_write_open_memory(writer.get(), bytes.data(), bytes.size(), &byteCount);
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
  archive_entry_set_pathname(entry.get(), "dump/00_parse_0000.ir");
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_entry_set_size(entry.get(), std::ssize(content));
  archive_write_header(writer.get(), entry.get());
  archive_write_data(writer.get(), content.data(), content.size());
  archive_write_close(writer.get());
  bytes.resize(byteCount);
  return bytes;
}

std::string compressGzip(const std::string& content) {
  return packContent(content, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP);
}

std::string encodeUtf16Le(std::string_view asciiText) {
  std::string bytes = "\xFF\xFE";
  for (const char c : asciiText) bytes += {c, '\0'};
  return bytes;
}

/// Expects `path` to open as the one step `parse` with the graph of `makeGraphText`, without warnings.
void expectParseStep(const fs::path& path) {
  const auto run = passlens::Run::open({path});
  ASSERT_EQ(run.getTimeline().steps.size(), 1) << path;
  EXPECT_EQ(run[StepId(0)].name, "parse") << path;
  const GraphPtr graph = run.loadGraph(StepId(0));
  EXPECT_EQ((*graph)[graph->getCalls().front()].op, "Neg") << path;
  EXPECT_TRUE(graph->getDiagnostics().empty()) << path;
  EXPECT_FALSE(std::ranges::any_of(run.getTimeline().skipped, &SkippedFile::isError)) << path;
}

void expectParseStepInFileAndDirectory(const std::string& name, const std::string& bytes) {
  const TestDirectory directory;
  expectParseStep(directory.writeFile(name, bytes));
  expectParseStep(directory.getPath());
}

std::string captureOpenError(const fs::path& path) {
  return captureErrorMessage([&] { std::ignore = passlens::Run::open({path}).loadGraph(StepId(0)); });
}

TEST(ArchiveInput, IsRecognizedByContent) {
  const TestDirectory directory;
  for (const int format : {ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FORMAT_ZIP, ARCHIVE_FORMAT_7ZIP})
    expectParseStep(directory.writeFile("download.ir", packContent(makeGraphText(), format)));
  expectParseStep(
      directory.writeFile("run", packContent(makeGraphText(), ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_XZ)));
  EXPECT_FALSE(isArchive(directory.writeFile("graph.tar.gz", compressGzip(makeGraphText()))));
  EXPECT_FALSE(isArchive(directory.writeFile("zeros.tar", std::string(4096, '\0'))));
}

TEST(ArchiveInput, ErrorNamesEncryption) {
  const TestDirectory directory;
  const std::string bytes = packContent(makeGraphText(), ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, "encryption=aes256");
  EXPECT_THAT(captureOpenError(directory.writeFile("run.zip", bytes)), HasSubstr("the archive is encrypted"));
}

TEST(ArchiveInput, ErrorNamesNestedArchive) {
  const TestDirectory directory;
  const std::string tar = packContent(makeGraphText(), ARCHIVE_FORMAT_TAR_USTAR);
  writeTestArchive(directory.getPath() / "outer.zip", {{"inner.tar", tar}});
  EXPECT_THAT(captureOpenError(directory.getPath() / "outer.zip"), HasSubstr("nested archive inner.tar"));
  EXPECT_THAT(captureOpenError(directory.getPath()), HasSubstr("archive outer.zip"));
}

TEST(ArchiveInput, OpensWithoutWritableCache) {
  const TestDirectory directory;
  const fs::path cache = fs::path(directory.writeFile("regular-file", "")) / "cache";
  const UnpackedArchive archive(directory.writeFile("run", packContent("x", ARCHIVE_FORMAT_ZIP)), cache, {}, {});
  EXPECT_EQ(readFileContent(archive.getDirectory() / "dump/00_parse_0000.ir"), "x");
}

TEST(ArchiveInputDeathTest, SignalRemovesExtractedFilesAndTerminatesProcess) {
  // The child is a new process, since an earlier test may have started threads, and inherits the directory by name.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const TestDirectory cache;
  constexpr const char* kVariable = "PASSLENS_TEST_CACHE";
  setenv(kVariable, cache.getPath().c_str(), 0);  // NOLINT(concurrency-mt-unsafe)
  const auto extractAndRaise = [&](int signalNumber) {
    fs::remove(cache.getPath());
    for (const int number : {SIGHUP, SIGINT, SIGPIPE, SIGTERM}) std::ignore = std::signal(number, SIG_DFL);
    const UnpackedArchive archive(getExamplePath(), std::getenv(kVariable), {}, {});  // NOLINT(concurrency-mt-unsafe)
    std::ignore = std::raise(signalNumber);
  };
  for (const int signalNumber : {SIGHUP, SIGINT, SIGPIPE, SIGTERM}) {
    EXPECT_EXIT(extractAndRaise(signalNumber), testing::KilledBySignal(signalNumber), "");
    EXPECT_TRUE(fs::is_empty(cache.getPath()));
  }
  unsetenv(kVariable);  // NOLINT(concurrency-mt-unsafe)
}

TEST(MacOsMetadata, IsIgnoredInRunsTensorDumpsAndInputs) {
  const TestDirectory directory;
  directory.writeFile("00_parse_0000.ir", makeGraphText());
  directory.writeFile("x.npy", makeNpyHeader(DType::UInt8, {1}) + "a");
  for (const char* name : {"._00_parse_0000.ir", "__MACOSX/01_a_0001.ir", "._x.npy", "._Neg.op0.0.0.5.output.0.ND.npy"})
    directory.writeFile(name, "Mac OS X");
  expectParseStep(directory.getPath());
  EXPECT_THAT(device_dump::findIterations(directory.getPath()), IsEmpty());
  EXPECT_EQ(readTensors(directory.getPath(), [](const std::string&) { return true; }, {}).size(), 1);
}

TEST(CompressedInput, GraphReadsLikeUncompressedFile) {
  for (const auto& [extension, filter] : {std::pair(".gz", ARCHIVE_FILTER_GZIP),
                                          {".bz2", ARCHIVE_FILTER_BZIP2},
                                          {".xz", ARCHIVE_FILTER_XZ},
                                          {".zst", ARCHIVE_FILTER_ZSTD}}) {
    expectParseStepInFileAndDirectory(std::string("00_parse_0000.ir") + extension,
                                      packContent(makeGraphText(), ARCHIVE_FORMAT_RAW, filter));
  }
}

TEST(CompressedInput, CopyOfUncompressedFileIsNotAStep) {
  const TestDirectory directory;
  directory.writeFile("00_parse_0000.ir", makeGraphText());
  directory.writeFile("00_parse_0000.ir.gz", compressGzip(makeGraphText()));
  expectParseStep(directory.getPath());
}

TEST(CompressedInput, EnforcesSizeLimitAndReportsTruncation) {
  const std::string bytes = compressGzip(std::string(100'000, 'x'));
  EXPECT_EQ(decompressBytes(bytes, 100'000), std::string(100'000, 'x'));
  EXPECT_THAT(captureErrorMessage([&] { decompressBytes(bytes, 99'999); }), HasSubstr("larger than the limit"));
  EXPECT_THAT(captureErrorMessage([&] { decompressBytes(bytes.substr(0, 50), 100'000); }),
              HasSubstr("corrupt or truncated"));
}

TEST(TextEncoding, Utf16AndCarriageReturnsReadLikeUtf8) {
  std::string crText = makeGraphText();
  std::ranges::replace(crText, '\n', '\r');
  for (const std::string& bytes : {encodeUtf16Le(makeGraphText()), crText, compressGzip(encodeUtf16Le(crText))})
    expectParseStepInFileAndDirectory("00_parse_0000.ir", bytes);
  std::string storage;
  EXPECT_EQ(decodeText("\xFE\xFF\x6B\x8B\x5D\xEE", storage), "\u6B8B\u5DEE");
}

TEST(TextEncoding, ErrorNamesUtf16WithoutByteOrderMark) {
  const TestDirectory directory;
  EXPECT_THAT(captureOpenError(directory.writeFile("a.ir", encodeUtf16Le(makeGraphText()).substr(2))),
              HasSubstr("UTF-16"));
  EXPECT_THAT(captureOpenError(directory.getPath()), HasSubstr("UTF-16"));
}

TEST(TextEncoding, ReportsFirstByteThatIsNotUtf8) {
  const std::string validLines = std::string(1000, '#') + "\n# \u6B8B\n";
  const Graph graph = readGraph(validLines + "# \xB2\xD0\n" + makeGraphText());
  ASSERT_EQ(graph.getDiagnostics().size(), 1);
  EXPECT_EQ(graph.getDiagnostics().front().line, 3);
  EXPECT_THAT(graph.getDiagnostics().front().cause.renderEnglish(), HasSubstr("expected UTF-8 text, got byte 0xB2"));
  EXPECT_THAT(captureErrorMessage([] { graph_engine::parseFusionResult("{\"\xB2\xD0\": 1}"); }),
              HasSubstr("expected UTF-8"));
}

TEST(SpreadsheetStatistics, RoundedTimestampsKeepRowOrderAndMatchTensorFiles) {
  const TestDirectory directory;
  directory.writeFile("statistic.csv",
                      encodeUtf16Le("Op Type;Op Name;Task ID;Stream ID;Timestamp;IO;Slot;Data Type;Max Value\r\n"
                                    "Neg;z;0;0;1,72172E+15;input;0;bool;TRUE\r\n"
                                    "Neg;z;0;0;1,72172E+15;output;0;float32;1,5E-01\r\n"
                                    "Abs;a;0;0;1,72172E+15;output;0;float32;#NAME?\r\n"));
  const std::string file = directory.writeFile("Neg.z.0.0.1721724949708467.output.0.ND.npy", "");
  const device_dump::Iteration iteration = device_dump::readIteration(directory.getPath());
  EXPECT_THAT(iteration.diagnostics, IsEmpty());
  std::vector<double> maxima;
  for (const device_dump::Entry& entry : iteration.entries) maxima.push_back(entry.statistics.value().max.value());
  ASSERT_THAT(maxima, ElementsAre(1, 0.15, testing::IsNan()));
  EXPECT_EQ(iteration.entries[1].file, file);
}

TEST(DotEdgeLimit, CountsOneEdgePerPairOfEndpoints) {
  for (const auto& [statements, edgeCount] : std::initializer_list<std::pair<std::string, uint64_t>>{
           {"a -> b -> c; d e -> f", 3},
           {"{a b} -> {x y z} -> q", 9},
           {"a, b -> x, y:port:n, z [color=red, label=\"->\"]", 6},
           {"subgraph s {a b} subgraph \"s\" {c} -> subgraph {x {y}}", 6},
           {"{a -> b} -> c /* d -> e */ // f -> g\n\"h -> \\\"i\" <<b>j -&gt; k</b>>", 3},
           {R"({1 2.5 -3}->{"x" + "y"})", 3}}) {
    const std::string text = "digraph g {" + statements + "}";
    EXPECT_EQ(captureErrorMessage([&] { dot::checkEdgeCount(text, edgeCount); }), "no error") << text;
    EXPECT_THAT(captureErrorMessage([&] { dot::checkEdgeCount(text, edgeCount - 1); }), HasSubstr("exceeds the limit"))
        << text;
  }
}

TEST(DotEdgeLimit, RejectsProductBeforeExpandingIt) {
  std::string nodes;
  for (int index = 0; index < 2000; ++index) nodes += " n" + std::to_string(index);
  EXPECT_THAT(captureErrorMessage([&] { readGraph("digraph {\n{" + nodes + "} -> {" + nodes + "}}"); }),
              HasSubstr("limit of 1000000 edges: got 4000000"));
}

}  // namespace
}  // namespace passlens::test
