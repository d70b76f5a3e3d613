#include "passes/framework/pass_registry.h"

#include <format>

#include <gmock/gmock.h>

#include "tests/support/files.h"

namespace passlens::test {
namespace {

using testing::HasSubstr;

TEST(PassRegistry, FindsPassByClassNameOrDumpName) {
  PassRegistry registry;
  const Pass& pass = registry.addPass({.name = "NegToAbs", .dumpName = "neg_to_abs"});
  EXPECT_EQ(registry.findPass("NegToAbs"), &pass);
  EXPECT_EQ(&registry.getPass("neg_to_abs"), &pass);
  EXPECT_EQ(registry.findPass("cse"), nullptr);
  EXPECT_THAT(captureErrorMessage([&] { std::ignore = registry.getPass("cse"); }), HasSubstr("unknown pass cse"));
}

TEST(PassRegistry, AddressesSurviveAdditionsAndMoves) {
  PassRegistry registry;
  const Pass* first = &registry.addPass({.name = "First", .dumpName = "first"});
  for (int i = 0; i < 100; ++i)
    registry.addPass({.name = std::format("Pass{}", i), .dumpName = std::format("pass_{}", i)});
  const PassRegistry movedRegistry = std::move(registry);
  EXPECT_EQ(&movedRegistry.getPasses().front(), first);
  EXPECT_EQ(movedRegistry.getPasses().back().name, "Pass99");
}

TEST(PassRegistry, RejectsDuplicateNames) {
  PassRegistry registry;
  registry.addPass({.name = "First", .dumpName = "first"});
  EXPECT_THAT(captureErrorMessage([&] { registry.addPass({.name = "First", .dumpName = "second"}); }),
              HasSubstr("First is already registered"));
  EXPECT_THAT(captureErrorMessage([&] { registry.addPass({.name = "Second", .dumpName = "first"}); }),
              HasSubstr("first is already registered"));
  EXPECT_EQ(registry.getPasses().size(), 1);
}

TEST(PassRegistry, AddsReleaseOptionBeforeDeclaredOptions) {
  PassRegistry registry;
  const Pass& pass = registry.addPass({.name = "First", .dumpName = "first", .optionSpecs = {{.key = "rates"}}});
  ASSERT_EQ(pass.optionSpecs.size(), 2);
  EXPECT_EQ(pass.optionSpecs[0].key, "release");
  EXPECT_EQ(pass.optionSpecs[1].key, "rates");
}

}  // namespace
}  // namespace passlens::test
