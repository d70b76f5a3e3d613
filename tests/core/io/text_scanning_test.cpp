#include "core/io/text_scanning.h"

#include <gmock/gmock.h>

namespace passlens::text_ir {
namespace {

TEST(TextScanning, SplitTopLevelSkipsAllBracketsAndToleratesUnbalancedText) {
  EXPECT_THAT(splitTopLevel(R"(f(a, b), [1, 2], "x, y", z)", ", "),
              testing::ElementsAre("f(a, b)", "[1, 2]", R"("x, y")", "z"));
  EXPECT_THAT(splitTopLevel("a), b(c, d", ", "), testing::ElementsAre("a)", "b(c, d"));
}

TEST(TextScanning, SplitOutsideParenthesesSkipsOnlyParenthesesAndQuotes) {
  EXPECT_THAT(splitOutsideParentheses(R"(Add(a, b) "x (y" [1 2])", " "),
              testing::Optional(testing::ElementsAre("Add(a, b)", R"("x (y")", "[1", "2]")));
  EXPECT_THAT(splitOutsideParentheses("", " "), testing::Optional(testing::IsEmpty()));
}

TEST(TextScanning, SplitOutsideParenthesesRejectsUnbalancedText) {
  for (const char* text : {"Add(a", "a) (b", ")", "\"a"}) EXPECT_FALSE(splitOutsideParentheses(text, " ")) << text;
}

}  // namespace
}  // namespace passlens::text_ir
