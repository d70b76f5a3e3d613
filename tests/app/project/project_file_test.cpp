#include <gmock/gmock.h>

#include "app/project/project.h"
#include "tests/support/files.h"

namespace passlens::test {
namespace {

TEST(ProjectFile, ParsesVersion1AndRejectsLaterVersion) {
  const Project project =
      parseProject(readFileContent(PASSLENS_SOURCE_DIR "/tests/data/project_v1/all_keys.passlens"), "/nowhere/work");
  const Project expected{{"/nowhere/dump"},
                         "/nowhere/work/old.zip",
                         "/nowhere/work/tensors",
                         {"what-if/bn_split_1", "%4"},
                         {{"13_validate_0076.ir", "", {{{"release", "1.5"}}, {"derelu_fusion"}}}},
                         {sim::Device::Ascend910b, 3, {"/nowhere/work/net.ckpt"}, {"%9"}, {{"scale_sense", 1024}}},
                         {{{"13_validate_0076.ir", "%2"}, "validate · Conv2D %2", "ask about this"}}};
  EXPECT_EQ(project, expected);
  EXPECT_THAT(captureErrorMessage([] { parseProject(R"({"passlens": 2})", "/"); }),
              testing::HasSubstr("a later release"));
}

TEST(ProjectFile, RoundTripsPathsThatAreNotUtf8) {
  const Project project{.paths = {"/nowhere/\xBD\xE1"}, .position = {"\xB9\xFB/00_parse_0000.ir", "%1"}};
  EXPECT_EQ(parseProject(serializeProject(project, "/nowhere"), "/nowhere"), project);
}

}  // namespace
}  // namespace passlens::test
