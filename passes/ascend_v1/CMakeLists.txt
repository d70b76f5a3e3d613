passlens_add_library(
  passlens_passes_ascend_v1
  PCH std
  LAYERS passlens_pass_framework
  PRIVATE nlohmann_json::nlohmann_json
  HEADERS
    fusion_switches.h
    kernel_selection/candidates.h
    kernel_selection/data_flow.h
    kernel_selection/kernel_table.h
    kernel_selection/scoring.h
    layout/conversion_builders.h
    passes.h
  SOURCES
    buffer_fusion/conv2d_backprop_eltwise_fusion.cpp
    buffer_fusion/fusion_op_creation.cpp
    buffer_fusion/grouping.cpp
    fusion_switches.cpp
    ir_fusion/adam.cpp
    ir_fusion/arithmetic.cpp
    ir_fusion/confusion_transpose.cpp
    ir_fusion/fission.cpp
    ir_fusion/lstm.cpp
    ir_fusion/normalization.cpp
    ir_fusion/transpose_trans_data_fusion.cpp
    kernel_selection/candidates.cpp
    kernel_selection/data_flow.cpp
    kernel_selection/kernel_selection.cpp
    kernel_selection/kernel_table.cpp
    kernel_selection/scoring.cpp
    layout/cast_optimization.cpp
    layout/conversion_builders.cpp
    layout/conversion_elimination.cpp
    layout/conversion_insertion.cpp
    layout/storage.cpp
    layout/trans_data_split.cpp
    layout/transposed_update_fusion.cpp
    preparation/cross_entropy.cpp
    preparation/depthwise.cpp
    preparation/dropout.cpp
    preparation/max_pool.cpp
    preparation/operands.cpp
    preparation/tuples.cpp)

set(kernel_table ${PROJECT_SOURCE_DIR}/resources/kernels.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_table})
file(READ ${kernel_table} kernel_rows)
configure_file(kernel_selection/built_in_table.cpp.in built_in_table.cpp @ONLY)
target_sources(passlens_passes_ascend_v1 PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_table.cpp)
