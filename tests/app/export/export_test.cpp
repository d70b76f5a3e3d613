#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <QImage>
#include <QXmlStreamReader>

#include "app/export/writers.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

using testing::HasSubstr;

class Exports : public testing::Test {
 public:
  [[nodiscard]] Figure makeFigure(const std::vector<std::string>& before, const std::vector<std::string>& after,
                                  bool isSideBySide = false) const {
    const auto run = passlens::Run::open(
        {directory.writeFile("a.ir", makeIrText(before)), directory.writeFile("<b>&.ir", makeIrText(after))});
    const ComparedStep step = compareWithBaseline({run, StepId(1)});
    return {step, makeScene(*step.comparison, makeEntireGraphOptions(*step.comparison), LayoutEngine::Layered),
            isSideBySide};
  }

  [[nodiscard]] Figure makeFigureWithSpecialCharacters() const {
    return makeFigure({"%0 = Neg(%a)"}, {"%0 = Abs(%a, \"<b>&amp;\x01\\N 卷积\") {fusion_id: 3}"});
  }

  [[nodiscard]] std::string exportAndRead(const Figure& figure, const std::string& name,
                                          const ExportOptions& options = {}) const {
    OutputFiles files({});
    exportFigure(figure, directory.getPath() / name, files, options);
    files.commit();
    return readFileContent(directory.getPath() / name);
  }

  TestDirectory directory;
};

TEST_F(Exports, SvgIsWellFormedAndPreservesText) {
  QXmlStreamReader reader(QByteArray::fromStdString(exportAndRead(makeFigureWithSpecialCharacters(), "x.svg")));
  QString text;
  while (!reader.atEnd()) {
    if (reader.readNext() == QXmlStreamReader::Characters && !reader.isWhitespace()) text += reader.text();
  }
  EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
  for (const char* substring : {"<b>&amp;", "卷积", "1 × Neg → Abs", "added", "removed", "fusion 3"})
    EXPECT_THAT(text.toStdString(), HasSubstr(substring));
}

TEST_F(Exports, DotEscapesSpecialCharacters) {
  const std::string dot = exportAndRead(makeFigureWithSpecialCharacters(), "x.dot");
  for (const char* substring : {"digraph", "&amp;amp;", R"(\\N)", "cluster_fusion", "+ added"})
    EXPECT_THAT(dot, HasSubstr(substring));
}

TEST_F(Exports, PdfHasOnePage) {
  EXPECT_THAT(exportAndRead(makeFigureWithSpecialCharacters(), "x.pdf"),
              testing::AllOf(testing::StartsWith("%PDF"), HasSubstr("/Count 1")));
}

TEST_F(Exports, PngTallerThanQtLimitIsCompleteAtRequestedScale) {
  std::vector<std::string> chain{"%0 = Neg(%a)"};
  for (int i = 1; i < 600; ++i) chain.push_back("%" + std::to_string(i) + " = Neg(%" + std::to_string(i - 1) + ")");
  std::vector<std::string> extendedChain = chain;
  extendedChain.emplace_back("%600 = Abs(%599)");
  const Figure figure = makeFigure(chain, extendedChain);
  const QImage image = QImage::fromData(QByteArray::fromStdString(exportAndRead(figure, "x.png", {.scale = 1})));
  ASSERT_GT(figure.size().height(), 32'768);
  ASSERT_EQ(image.size(), figure.size().toSize());
  int addedPixelCount = 0;
  for (int y = image.height() - 200; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      addedPixelCount += image.pixelColor(x, y) == Theme::getLight().getColor(DiffStatus::Added) ? 1 : 0;
  }
  EXPECT_GT(addedPixelCount, 1000);
  EXPECT_THAT(captureErrorMessage([&] { std::ignore = exportAndRead(figure, "y.png", {.scale = 64}); }),
              HasSubstr("too large"));
  EXPECT_FALSE(std::filesystem::exists(directory.getPath() / "y.png"));
}

TEST_F(Exports, LayoutJsonIdsAreUniqueAcrossBothGraphs) {
  const auto layout = nlohmann::json::parse(exportAndRead(makeFigureWithSpecialCharacters(), "x.json"));
  std::vector<std::string> ids;
  for (const auto& node : layout["nodes"]) ids.push_back(node["id"]);
  EXPECT_THAT(ids, testing::UnorderedElementsAre("%para1", "removed:%0", "%0", "return"));
  EXPECT_EQ(layout["edges"].size(), 4);
}

TEST(Scenes, FusionClusterContainsOnlyItsMembers) {
  const ComparedStep step = compareWithBaseline(getExampleStep("BnupdateEltwiseFusionPass"));
  const ScenePtr scene = makeScene(*step.comparison, makeEntireGraphOptions(*step.comparison), LayoutEngine::Layered);
  ASSERT_EQ(scene->clusters.size(), 7);
  for (const Scene::Cluster& cluster : scene->clusters) {
    for (const LayoutNodeId nodeId : scene->nodes.getIds()) {
      EXPECT_EQ(cluster.outline.intersects(scene->nodes[nodeId].getBoxRect()),
                std::ranges::count(cluster.diagramCluster.members, nodeId) == 1);
    }
  }
}

TEST(Scenes, EveryExamplePatternDrawsItsRepresentativeNode) {
  const auto run = getExampleStep("0").run;
  for (const StepId id : run.getTimeline().steps.getIds()) {
    const ComparisonPtr comparison = compareWithBaseline({run, id}).comparison;
    for (const DiffPattern& pattern : comparison->patterns) {
      const Rewrite& rewrite = pattern.rewrites.back();
      const ScenePtr scene =
          makeScene(*comparison, makeRewriteOptions(*comparison, pattern, rewrite), LayoutEngine::Layered);
      EXPECT_TRUE(scene->nodeByEntry[getRepresentativeEntry(comparison->diff, rewrite)])
          << run[id].name << ": " << pattern.summary.renderEnglish();
    }
  }
}

}  // namespace
}  // namespace passlens::test
