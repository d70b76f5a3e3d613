#include "core/timeline/timeline.h"

#include <gmock/gmock.h>

#include "core/timeline/dump_name.h"

namespace passlens {
namespace {

using testing::ElementsAre;

/// Builds the timeline of `files` and returns each step as `name<predecessor`.
std::vector<std::string> formatPredecessors(std::vector<GraphFile> files) {
  const Timeline timeline = buildTimeline({.graphs = std::move(files)});
  std::vector<std::string> steps;
  for (const Step& step : timeline.steps)
    steps.push_back(step.name + (step.predecessor ? "<" + std::to_string(step.predecessor.value) : ""));
  return steps;
}

TEST(DumpNames, ParsesPassNameAndCounter) {
  for (const auto& [file, name, counter] :
       {std::tuple("13_validate_0076.ir", "validate", 76),
        {"0020_9_validate.ir", "validate", 20},
        {"0022_hwopt_common_pm_0_convert_const_input_to_attr.ir", "convert_const_input_to_attr", 22},
        {"07_parallel-infer-symbol_0008.ir", "parallel-infer-symbol", 8},
        {"opt_pass_2_opt_a_0034.ir", "opt_a", 34},
        {"opt_substep_opt_a_r1_j0_3_a_1_0042.ir", "a_1", 42},
        {"opt_a.r1.a_2.same_eliminate_0078.ir", "same_eliminate", 78},
        {"hwopt_transop_pm_9_add_attr_for_3d_graph_12345.ir", "add_attr_for_3d_graph", 12345},
        {"hwopt_d_end_graph_0_0273.ir", "d_end", 273},
        {"hwopt_comm_after_kernel_select_kernel_graph0_0149.ir", "comm_after_kernel_select", 149},
        {"hwopt_end_mindrt_unify_mindir_graph_15_▸2_✓net_222_0089.ir", "end_mindrt_unify_mindir", 89},
        {"0008_stage1_cluster_1_graph_kernel_expander_0168.ir", "graph_kernel_expander", 168},
        {"select_kernel_after_graph_0_0201.ir", "select_kernel_after", 201},
        {"graph_build_0_0278.ir", "graph_build", 278},
        {"trace_code_graph_0279", "trace_code_graph", 279}}) {
    EXPECT_EQ(parseDumpName(file).name, name);
    EXPECT_EQ(parseDumpName(file).counter, counter) << file;
  }
  EXPECT_EQ(parseDumpName("somas_mem_info_0.ir").counter, std::nullopt);
}

TEST(Timeline, KernelGraphsBranchAndTaskEmitFollowsFrontEnd) {
  EXPECT_THAT(formatPredecessors({{"14_task_emit_10000.ir", "net"},
                                  {"13_validate_0001.ir", "net"},
                                  {"hwopt_d_before_graph_0_0002.ir", "kernel_graph_0"},
                                  {"hwopt_d_before_graph_1_0003.ir", "kernel_graph1"},
                                  {"verbose_ir_files/hwopt_pm_0_cse_0004.ir", "kernel_graph_0"},
                                  {"verbose_ir_files/expand_Muls_0005.ir", "_anonymous_"},
                                  {"verbose_ir_files/hwopt_pm_0_cse_9999.ir", "kernel_graph1"}}),
              ElementsAre("validate", "d_before<0", "d_before<0", "cse<1", "expand_Muls", "cse<2", "task_emit<0"));
}

TEST(Timeline, SideDumpsFormSeparateBranches) {
  EXPECT_THAT(formatPredecessors({{"12_split_0001.ir", "net"},
                                  {"before_lift_5_f_0002.ir", "f"},
                                  {"after_lift_5_f_0003.ir", "f"},
                                  {"opt_pass_2_opt_a_0004.ir", "2_net"},
                                  {"hwopt_before_mindrt_unify_mindir_graph_7_g_0005.ir", "7_g"}}),
              ElementsAre("split", "before_lift", "after_lift<1", "opt_a<0", "before_mindrt_unify_mindir"));
}

TEST(Timeline, ActionIndexResetStartsNewCompilation) {
  EXPECT_THAT(formatPredecessors({{"00_parse_0000.ir", "a"},
                                  {"01_resolve_0001.ir", "a"},
                                  {"00_parse_0002.ir", "b"},
                                  {"01_resolve_0003.ir", "b"}}),
              ElementsAre("parse", "resolve<0", "parse", "resolve<2"));
}

TEST(Timeline, RanksAreSeparateAndInNumericOrder) {
  EXPECT_THAT(formatPredecessors({{"rank_10/00_ten_0000.ir", "n"},
                                  {"rank_2/00_two_0000.ir", "n"},
                                  {"rank_2/verbose_ir_files/hwopt_pm_0_cse_0001.ir", "kernel_graph0"}}),
              ElementsAre("two", "cse<0", "ten"));
}

}  // namespace
}  // namespace passlens
