// Makes a max pooling output its argmax, so that its gradient does not recompute it.
#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

constexpr int64_t kBitsPerWord = 16;

/// Returns the attributes of `pool` for the argmax kernels, which take `kernel_size` and `strides` as (1, h, w, 1).
std::vector<Attribute> makeChannelsLastAttributes(const Node& pool) {
  std::vector<Attribute> attributes = copyAttributesByName(pool, "format pad_mode");
  for (const char* key : {"kernel_size", "strides"}) {
    std::vector<int64_t> sizes = findIntegerListAttribute(pool, key).value_or(std::vector<int64_t>());
    sizes.insert(sizes.begin(), 2, sizes.empty() ? 1 : sizes.front());
    attributes.push_back({key, makeIntegerSequence({1, sizes[sizes.size() - 2], sizes.back(), 1})});
  }
  return attributes;
}

void rewriteWithArgmax(Match& match, Rewriter& rewriter) {
  const TypePtr pooledType = inferHostType(rewriter, match["pool"]);
  NodeBuilder forwardBuilder(rewriter, match["pool"]);
  const NodeId poolWithArgmax = forwardBuilder.createCall(
      "MaxPoolWithArgmax", {match["x"]},
      makeTupleType({pooledType, makeTensorType(DType::UInt16, inferHostShape(rewriter, match["pool"]))}),
      makeChannelsLastAttributes(match.getNode("pool")));
  rewriter.replaceAllUsesWith(match["pool"], forwardBuilder.createTupleGetItem(poolWithArgmax, 0));
  NodeBuilder(rewriter, match.getRoot())
      .replaceWithCall("MaxPoolGradWithArgmax",
                       {match["x"], match["dy"], forwardBuilder.createTupleGetItem(poolWithArgmax, 1)},
                       match.getNode("gradient").type, makeChannelsLastAttributes(match.getNode("gradient")));
}

/// Returns the type of the argmax mask of `pool`: one row for each window position, with one bit for each output
/// element and one extra word.
TypePtr computeArgmaxType(const Rewriter& graph, NodeId pool) {
  Shape shape = inferHostType(graph, OutputRef{pool, 0})->shape.value_or(Shape());
  std::vector<int64_t> window = findIntegerListAttribute(graph[pool], "kernel_size").value_or(std::vector<int64_t>());
  shape.resize(4, 1);
  window.resize(4, 1);
  return makeTensorType(DType::UInt16, {shape[0], shape[1], window[1] * window[2],
                                        (((shape[2] * shape[3]) + kBitsPerWord - 1) / kBitsPerWord) + 1});
}

NodePattern matchPoolWithArgmax() { return matchCall("MaxPoolWithArgmax", {matchAny("x")}).bindTo("pool"); }

}  // namespace

PassList makeMaxPoolPasses() {
  return {
      makePass("MaxPool2MaxPoolWithArgmax", "maxpool_to_maxpool_with_argmax",
               makeMessage("Replaces a MaxPool and its gradient with MaxPoolWithArgmax and MaxPoolGradWithArgmax."),
               makeRule(matchCall("MaxPoolGrad",
                                  {matchAny("x"), matchCall("MaxPool", {matchAny("x")}).bindTo("pool"), matchAny("dy")})
                            .bindTo("gradient"),
                        {{"G2", requireRank(makeNamedBinding("pool"), 4, 4)},
                         {"G3", requireStaticShape(makeNamedBinding("pool"))}},
                        rewriteWithArgmax)),
      makePass("MaxPoolWithArgmaxUnifyMindIR", "maxpool_with_argmax_unify_mindir",
               makeMessage("Sets the shape of an argmax to that of the device's bit mask."),
               makeRule(matchPoolWithArgmax(), {{"G2", requireStaticShape("pool")}},
                        [](Match& match, Rewriter& rewriter) {
                          rewriter.setType(match.getRoot(),
                                           makeTupleType({inferHostType(rewriter, OutputRef{match.getRoot(), 0}),
                                                          computeArgmaxType(rewriter, match.getRoot())}));
                        })),
      makePass(
          "MaxPoolGradWithArgmaxUnifyMindIR", "maxpool_grad_with_argmax_unify_mindir",
          makeMessage("Sets the shape of a gradient's argmax input to that of the device's bit mask."),
          makeRule(matchCall("MaxPoolGradWithArgmax", {matchAny("x"), matchAny("dy"),
                                                       matchTupleGetItem(matchPoolWithArgmax(), 1).bindTo("argmax")}),
                   {{"G2", requireStaticShape(makeNamedBinding("pool"))}},
                   [](Match& match, Rewriter& rewriter) {
                     rewriter.setType(match["argmax"], computeArgmaxType(rewriter, match["pool"]));
                   })),
  };
}

}  // namespace passlens
