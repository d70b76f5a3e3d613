#include "passes/ascend_v1_pipeline.h"

#include <array>

#include "passes/built_in_passes.h"

namespace passlens {

Pipeline makeAscendPipeline(const OptionMap& optionValues) {
  const std::array optionSpecs{PassOptionSpec{.key = kReleaseKey}};
  const PassOptions options(optionSpecs, optionValues);
  if (options.isReleaseBefore({1, 3}) || options.isReleaseAtLeast({1, 6}))
    throw Error(makeMessage("unsupported release for the pipeline: expected 1.3 to 1.5, got %1",
                            options.getValue(kReleaseKey)));

  Pipeline pipeline{.name = "ascend"};
  const auto addStages = [&pipeline](const std::string& managerName,
                                     std::initializer_list<std::string_view> passNames) {
    for (const std::string_view passName : passNames)
      pipeline.addStage(managerName, getBuiltInPassRegistry().getPass(passName));
  };
  addStages("passlens_pm", {"settings_to_attributes", "older_operator_names"});
  addStages("unify_mindir_pm",
            {"maxpool_to_maxpool_with_argmax", "maxpool_with_argmax_unify_mindir",
             "maxpool_grad_with_argmax_unify_mindir", "conv2d_unify_mindir", "conv2d_backprop_input_unify_mindir",
             "conv2d_backprop_filter_unify_mindir", "momentum_unify_output", "dropout_and_dropoutgrad_unify_mindir",
             "dropout_unify_mindir0", "grad_sparse_softmax_cross_entropy_with_logits_unify_mindir",
             "grad_sparse_softmax_cross_entropy_with_logits_unify_mindir_v2",
             "sparse_softmax_cross_entropy_with_logits_unify_mindir", "bn_grad_unify_mindir"});
  addStages("common_pm",
            {"convert_const_input_to_attr", "convert_attr_to_unify_mindir", "convert_const_input_to_tensor_input",
             "convert_tuple_output_to_maketuple", "convert_tuple_input_to_dynamic_input"});
  addStages("ir_fusion_pm", {"bn_split",
                             "bn_grad_split",
                             "layer_norm_grad_split",
                             "adam_apply_one_cond1_fusion",
                             "adam_apply_one_cond2_fusion",
                             "adam_apply_one_cond3_fusion",
                             "adam_apply_one_cond4_fusion",
                             "adam_apply_one_with_decay_rule_cond1",
                             "adam_apply_one_with_decay_rule_cond2",
                             "adam_apply_one_with_decay_rule_cond3",
                             "adam_apply_one_with_decay_rule_cond4",
                             "adam_apply_one_with_decay_rule_cond5",
                             "square_sum_fusion",
                             "batchnorm_to_bninfer",
                             "getitem_tuple",
                             "softmax_grad_ext_fusion",
                             "softmax_grad_ext_fusion_v2",
                             "softmax_grad_ext_fusion_v3",
                             "reshape_transpose_fusion",
                             "transpose_reshape_fusion",
                             "momentum_lossscale_fusion",
                             "mul_add_fusion",
                             "mul_addn_fusion",
                             "matmul_biasadd_fusion",
                             "addn_fission",
                             "derelu_fusion",
                             "transpose_transdata_fusion",
                             "add_placeholder_for_dynamic_rnn",
                             "dynamic_rnn_grad_fission_v2",
                             "split_fission",
                             "getitem_tuple",
                             "concat_fission"});
  addStages("kernel_selection", {"select_kernel_after"});
  addStages("transop_pm",
            {"dynamic_rnn_grad_reformat", "merge_cast_to_op", "convert_cast_format", "insert_trans_op", "getitem_tuple",
             "cse", "remove_reshape_pair", "eliminate_redundant_op", "optimize_dependence", "trans_data_split"});
  addStages("cast_pm", {"insert_cast", "getitem_tuple", "cse", "eliminate_redundant_op", "optimize_dependence",
                        "deal_ref_and_transdata_spilt", "getitem_tuple", "merge_cast_to_op"});
  if (options.isReleaseAtLeast({1, 5})) addStages("cast_pm", {"transposed_update_fusion"});
  addStages("other_pm", {"refresh_parameter_format", "split_op_optimizer", "set_fracz_group_attr"});
  addStages("ub_fusion_pm",
            {"Conv2DBackpropEltwiseEltwiseFusionPass", "Conv2DBackpropEltwiseFusionPass", "ConvBnReduceFusionPass",
             "ConvSingleInFusionPass", "BnupdateEltwiseFusionPass", "BnupdateEltwiseEltwiseFusionPass",
             "MatmulEltwiseFusionPass", "ConvDoubleInFusionPass", "ReduceEltwiseFusionPass", "SegmentEltwiseFusionPass",
             "MultiOutputFusionPass", "EltwiseFusionPass", "DepthwiseConvEltwiseFusionPass",
             "MatmulConfusionTranposeFusionPass", "BatchMatmulFusedMulAddFusionPass", "TbeBufferFusion"});
  addStages("other2_pm", {"getitem_tuple", "cse"});
  return pipeline;
}

}  // namespace passlens
