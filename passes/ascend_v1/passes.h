// The factories of the passes of the Ascend backend of MindSpore 1.x.
#pragma once

#include "passes/framework/pass.h"

namespace passlens {

Pass makeBufferFusionPass();
Pass makeConv2dBackpropEltwiseFusionPass();
Pass makeKernelSelectionPass();
Pass makeTransDataSplitPass();
Pass makeTransposedUpdateFusionPass();
Pass makeTransposeTransDataFusionPass();
std::vector<Pass> makeAdamPasses();
std::vector<Pass> makeArithmeticFusionPasses();
std::vector<Pass> makeCastOptimizationPasses();
std::vector<Pass> makeConfusionTransposePasses();
std::vector<Pass> makeConversionEliminationPasses();
std::vector<Pass> makeConversionInsertionPasses();
std::vector<Pass> makeCrossEntropyPasses();
std::vector<Pass> makeDepthwisePasses();
std::vector<Pass> makeDropoutPasses();
std::vector<Pass> makeFissionPasses();
std::vector<Pass> makeGroupingPasses();
std::vector<Pass> makeLstmPasses();
std::vector<Pass> makeMaxPoolPasses();
std::vector<Pass> makeNormalizationPasses();
std::vector<Pass> makeOperandPasses();
std::vector<Pass> makeStoragePasses();
std::vector<Pass> makeTuplePasses();

}  // namespace passlens
