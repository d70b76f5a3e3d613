find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)

# Optimizing the tests would take longer than it saves.
add_library(passlens_test_options INTERFACE)
target_compile_options(passlens_test_options INTERFACE -O0)
target_compile_definitions(passlens_test_options INTERFACE PASSLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                           PASSLENS_PROGRAM="$<TARGET_FILE:passlens>")
passlens_add_pch(test HEADERS <gmock/gmock.h> LIBRARIES passlens_test_options GTest::gmock)
passlens_add_pch(
  test_qt
  HEADERS <gmock/gmock.h> <QMainWindow> <QTest>
  LIBRARIES passlens_test_options passlens_qt_options GTest::gmock Qt6::Test Qt6::Widgets)

passlens_add_library(
  passlens_test_support
  PCH test
  LAYERS passlens_app_analysis
  PRIVATE LibArchive::LibArchive
  HEADERS
    support/files.h
    support/graph_engine.h
    support/graphs.h
    support/networks.h
    support/passes.h
    support/round_trips.h
    support/simulations.h
    support/wire_format.h
  SOURCES
    support/files.cpp
    support/graphs.cpp
    support/networks.cpp
    support/passes.cpp
    support/round_trips.cpp
    support/simulations.cpp)

# There are few test programs, because linking dominates an incremental build.
add_executable(
  core_tests
  core/analysis/conversion_audit_test.cpp
  core/diagram/diagram_test.cpp
  core/diagram/group_tree_test.cpp
  core/diff/diff_test.cpp
  core/diff/patterns_test.cpp
  core/io/graph/formats_test.cpp
  core/io/graph/text_ir/reader_test.cpp
  core/io/graph/text_ir/value_parser_test.cpp
  core/io/graph/text_ir/writer_test.cpp
  core/io/input_files_test.cpp
  core/io/text_scanning_test.cpp
  core/ir/dtype_test.cpp
  core/ir/format_test.cpp
  core/layout/layout_test.cpp
  core/ops/arguments_test.cpp
  core/ops/op_schema_test.cpp
  core/properties_test.cpp
  core/query/query_test.cpp
  core/rewrite/driver_test.cpp
  core/support/memory_limit_test.cpp
  core/support/parallel_test.cpp
  core/support/strings_test.cpp
  core/timeline/graph_store_test.cpp
  core/timeline/run_directory_test.cpp
  core/timeline/run_test.cpp
  core/timeline/snapshot_test.cpp
  core/timeline/timeline_test.cpp
  passes/ascend_v1/conv2d_backprop_eltwise_fusion_test.cpp
  passes/ascend_v1/pipeline_test.cpp
  passes/ascend_v1/transposes_test.cpp
  passes/framework/pass_manager_test.cpp
  passes/framework/pass_registry_test.cpp
  passes/graph_kernel/float_status_addn_fusion_test.cpp
  passes/lite/multi_conv_split_test.cpp
  sim/device/device_test.cpp
  sim/executor/executor_test.cpp
  sim/executor/memory_test.cpp
  sim/executor/simulation_test.cpp
  sim/kernels/activation_cases.cpp
  sim/kernels/arithmetic_cases.cpp
  sim/kernels/convolution_cases.cpp
  sim/kernels/indexing_cases.cpp
  sim/kernels/kernels_test.cpp
  sim/kernels/loss_cases.cpp
  sim/kernels/matrix_product_cases.cpp
  sim/kernels/normalization_cases.cpp
  sim/kernels/optimizer_cases.cpp
  sim/kernels/pooling_cases.cpp
  sim/kernels/recurrent_cases.cpp
  sim/kernels/reduction_cases.cpp
  sim/kernels/reference_test.cpp
  sim/kernels/shape_cases.cpp
  sim/kernels/stateful_cases.cpp
  sim/kernels/transformer_cases.cpp
  sim/metrics/statistics_test.cpp
  sim/tensor/convolution_test.cpp
  app/analysis/numerics/bisection_test.cpp
  app/analysis/numerics/device_tensor_dump_test.cpp
  app/analysis/passes/near_misses_test.cpp
  app/analysis/passes/replay_test.cpp
  app/analysis/provenance/node_history_test.cpp
  app/analysis/run_comparison_test.cpp
  corpus/corpus_test.cpp)
passlens_use_pch(core_tests test)
target_link_libraries(core_tests PRIVATE passlens_test_support GTest::gmock_main PkgConfig::Highway rapidcheck)
add_test(NAME core_tests COMMAND core_tests --gtest_brief=1)

add_executable(
  app_tests
  app/cli/analysis_commands_test.cpp
  app/cli/commands_test.cpp
  app/cli/simulator_commands_test.cpp
  app/export/export_test.cpp
  app/main.cpp
  app/platform/allocator_test.cpp
  app/platform/output_files_test.cpp
  app/project/project_file_test.cpp)
passlens_use_pch(app_tests test_qt)
target_link_libraries(app_tests PRIVATE passlens_test_support passlens_app_export)
add_dependencies(app_tests passlens)
add_test(NAME app_tests COMMAND app_tests --gtest_brief=1)

add_executable(
  gui_tests
  gui/analysis_test.cpp
  gui/changing_files_test.cpp
  gui/job_test.cpp
  gui/main.cpp
  gui/passes_test.cpp
  gui/project_test.cpp
  gui/simulation_test.cpp
  gui/stored_data_test.cpp
  gui/window_fixture.cpp
  gui/window_test.cpp
  gui/test_classes.h
  gui/window_fixture.h)
set_target_properties(gui_tests PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
passlens_use_pch(gui_tests test_qt)
target_link_libraries(gui_tests PRIVATE passlens_test_support passlens_app_gui)
add_dependencies(gui_tests passlens)
add_test(NAME gui_tests COMMAND gui_tests)

add_executable(passlens_bench bench/command_benchmarks.cpp bench/goals.cpp bench/main.cpp bench/window_benchmarks.cpp)
passlens_use_pch(passlens_bench qt_widgets)
target_link_libraries(passlens_bench PRIVATE mimalloc passlens_app_gui benchmark::benchmark Qt6::Test)
target_compile_definitions(passlens_bench PRIVATE PASSLENS_PROGRAM="$<TARGET_FILE:passlens>")

# Without libFuzzer, the fuzz targets are only compiled, so that they stay up to date.
if(PASSLENS_FUZZING)
  add_executable(passlens_fuzz fuzz/fuzz.cpp)
  target_link_options(passlens_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(passlens_fuzz OBJECT fuzz/fuzz.cpp)
endif()
passlens_use_pch(passlens_fuzz std)
target_link_libraries(passlens_fuzz PRIVATE passlens_core_diagram passlens_core_query passlens_core_timeline)
