#include "core/support/strings.h"

#include <limits>

#include <gmock/gmock.h>

namespace passlens {
namespace {

TEST(Strings, SplitStringKeepsEmptySubstrings) {
  EXPECT_THAT(splitString(",a,,b,", ','), testing::ElementsAre("", "a", "", "b", ""));
  EXPECT_THAT(splitString("", ','), testing::IsEmpty());
}

TEST(Strings, SplitTokensDropsEmptySubstrings) {
  EXPECT_THAT(splitTokens(" a, bc,,d", ", "), testing::ElementsAre("a", "bc", "d"));
  EXPECT_THAT(splitTokens(", ", ", "), testing::IsEmpty());
}

TEST(Strings, ContainsListItemMatchesEntireItems) {
  EXPECT_TRUE(containsListItem("Add AddN", ' ', "AddN"));
  EXPECT_FALSE(containsListItem("Add AddN", ' ', "Ad"));
  EXPECT_FALSE(containsListItem("", ' ', ""));
}

TEST(Strings, FormatFloatSelectsNotationByExponent) {
  for (const auto& [number, expected] : {std::pair(0.0, "0"),
                                         {-0.0, "-0"},
                                         {0.00009, "9e-05"},
                                         {0.0001, "0.0001"},
                                         {-12.5, "-12.5"},
                                         {100000.0, "100000"},
                                         {1e15, "1000000000000000"},
                                         {1e16, "1e+16"},
                                         {-std::numeric_limits<double>::infinity(), "-inf"},
                                         {std::numeric_limits<double>::quiet_NaN(), "nan"}})
    EXPECT_EQ(formatFloat(number), expected);
}

TEST(Strings, FormatFloatPrintsOnlyTheDigitsOfSinglePrecision) {
  EXPECT_EQ(formatFloat(0.1F), "0.1");
  EXPECT_EQ(formatFloat(1e11F), "100000000000");  // The exact value is 99999997952.
}

}  // namespace
}  // namespace passlens
