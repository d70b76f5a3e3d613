#include "core/query/query.h"

#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/networks.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> findNodeNames(const std::string& query) {
  static const GraphPtr kGraph = parseGraphText(makeNetworkText(
      {"x f32 2,3"}, {"%0 = Cast(%x) : f16 2,3 # Default/stem-Dense/Cast-op1",
                      "%1 = Mul(%0, %0) : f16 2,3 # Default/head-Dense/Mul-op2",
                      "%2 = Mul(%1, %0) : f16 2,3 # Default/head-Dense/Mul-op3",
                      "%3 = ReduceSum(%2, 1) primitive_attrs: {keep_dims: false} : f16 2 # Default/ReduceSum-op4"}));
  std::vector<std::string> names;
  for (const NodeId id : Query(query).findNodes(kGraph)) names.emplace_back((*kGraph)[id].getShortName());
  return names;
}

TEST(Queries, AllTermsMustMatch) {
  EXPECT_THAT(findNodeNames("op:mul name:op3"), ElementsAre("Mul-op3"));
  EXPECT_THAT(findNodeNames("dtype:f16 -scope:head -op:Return"), ElementsAre("Cast-op1", "ReduceSum-op4"));
  EXPECT_THAT(findNodeNames("op:Cast|Reduce*"), ElementsAre("Cast-op1", "ReduceSum-op4"));
  EXPECT_THAT(findNodeNames("op:Reduce"), IsEmpty());
  EXPECT_THAT(findNodeNames("attr:keep_dims=false"), ElementsAre("ReduceSum-op4"));
  EXPECT_THAT(findNodeNames("shape:*,3 dtype:f32"), ElementsAre("x"));
}

TEST(Queries, PatternsMatchOperands) {
  EXPECT_THAT(findNodeNames("Mul(*, Cast(*))"), ElementsAre("Mul-op2", "Mul-op3"));
  EXPECT_THAT(findNodeNames("Mul(Mul, ...)"), ElementsAre("Mul-op3"));
  EXPECT_THAT(findNodeNames("Mul($a, $a)"), ElementsAre("Mul-op2"));
  EXPECT_THAT(findNodeNames("ReduceSum(*, 1)"), ElementsAre("ReduceSum-op4"));
  EXPECT_THAT(findNodeNames("ReduceSum(*, 0)"), IsEmpty());
}

TEST(Queries, MalformedQueryReportsError) {
  EXPECT_THAT(captureErrorMessage([] { findNodeNames("Mul(Cast(*), *"); }), HasSubstr("unbalanced parentheses"));
  EXPECT_THAT(captureErrorMessage([] { findNodeNames("Mul(*)x"); }), HasSubstr("after the closing parenthesis"));
}

}  // namespace
}  // namespace passlens::test
