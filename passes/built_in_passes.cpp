#include "passes/built_in_passes.h"

#include "passes/ascend_v1/passes.h"
#include "passes/graph_kernel/passes.h"
#include "passes/lite/passes.h"
#include "passes/transforms/passes.h"

namespace passlens {
namespace {

PassRegistry makeBuiltInPassRegistry() {
  PassRegistry registry;
  for (const auto passFactory :
       {makeTransDataSplitPass, makeTransposedUpdateFusionPass, makeConv2dBackpropEltwiseFusionPass,
        makeFloatStatusAddNFusionPass, makeMultiConvSplitPass, makeEliminateConcatSplitPass, makeKernelSelectionPass,
        makeCsePass, makeBufferFusionPass, makeTransposeTransDataFusionPass})
    registry.addPass(passFactory());
  for (const auto passListFactory :
       {makeOperandPasses, makeTuplePasses, makeMaxPoolPasses, makeDepthwisePasses, makeDropoutPasses,
        makeCrossEntropyPasses, makeNormalizationPasses, makeAdamPasses, makeArithmeticFusionPasses,
        makeConfusionTransposePasses, makeFissionPasses, makeLstmPasses, makeCastOptimizationPasses,
        makeConversionInsertionPasses, makeConversionEliminationPasses, makeStoragePasses, makeGroupingPasses}) {
    for (Pass& pass : passListFactory()) registry.addPass(std::move(pass));
  }
  return registry;
}

}  // namespace

const PassRegistry& getBuiltInPassRegistry() {
  static const PassRegistry kRegistry = makeBuiltInPassRegistry();
  return kRegistry;
}

}  // namespace passlens
