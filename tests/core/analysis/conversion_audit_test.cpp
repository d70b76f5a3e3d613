// Producers, consumers and round trips of conversions that share a kernel, a chain or a tuple.
#include "core/analysis/conversion_audit.h"

#include <gmock/gmock.h>

#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;

constexpr const char* kToFloat16 = ": (<Tensor[Float32], (2, 3)>) -> (<Tensor[Float16], (2, 3)>)";
constexpr const char* kToFloat32 = ": (<Tensor[Float16], (2, 3)>) -> (<Tensor[Float32], (2, 3)>)";

TEST(ConversionAudit, LinksEveryCastAroundOneKernelToFirstPartner) {
  const GraphPtr graph =
      makeGraphFromLines({"%0 = Cast(%a)", kToFloat16, "%1 = Cast(%b)", kToFloat16, "%2 = Add(%0, %1)", kToFloat16,
                          "%3 = Cast(%2)", kToFloat32, "%4 = Cast(%2)", kToFloat32, "%5 = Mul(%3, %4)"});
  const auto calls = graph->getCalls();
  std::vector<NodeId> partners;
  for (const Conversion& conversion : auditConversions(*graph).conversions) {
    partners.push_back(conversion.inverseConversion);
    EXPECT_EQ(conversion.enclosedKernel, calls[2]);
  }
  EXPECT_THAT(partners, ElementsAre(calls[3], calls[3], calls[0], calls[0]));
}

TEST(ConversionAudit, ChainSharesProducerAndConsumers) {
  const GraphPtr graph =
      makeGraphFromLines({"%0 = Neg(%a)", kToFloat32, "%1 = Cast(%0)", kToFloat16, "%2 = Reshape(%1)", kToFloat16,
                          "%3 = Cast(%2)", kToFloat32, "%4 = Abs(%3)"});
  const ConversionAudit audit = auditConversions(*graph);
  ASSERT_EQ(audit.conversions.size(), 2);
  for (const Conversion& conversion : audit.conversions) {
    EXPECT_EQ(conversion.producer, getCallByOperator(*graph, "Neg"));
    EXPECT_THAT(conversion.consumers, ElementsAre(getCallByOperator(*graph, "Abs")));
    EXPECT_TRUE(conversion.inverseConversion);
    EXPECT_FALSE(conversion.enclosedKernel);
  }
}

TEST(ConversionAudit, FollowsOnlyMatchingTupleItem) {
  const GraphPtr graph = makeGraphFromLines({"%0 = Cast(%a)", kToFloat16, "%1 = MakeTuple(%b, %0, %c)",
                                             "%2 = TupleGetItem(%1, I64(0))", "%3 = TupleGetItem(%1, I64(1))",
                                             "%4 = TupleGetItem(%1, I64(2))", "%5 = Neg(%3)", "%6 = AddN(%2, %5, %4)"});
  EXPECT_THAT(auditConversions(*graph).conversions.at(0).consumers, ElementsAre(getCallByOperator(*graph, "Neg")));
}

}  // namespace
}  // namespace passlens::test
