add_subdirectory(framework)
add_subdirectory(transforms)
add_subdirectory(ascend_v1)
add_subdirectory(graph_kernel)
add_subdirectory(lite)

passlens_add_library(
  passlens_passes
  PCH std
  LAYERS passlens_passes_transforms passlens_passes_ascend_v1 passlens_passes_graph_kernel passlens_passes_lite
  HEADERS
    ascend_v1_pipeline.h
    built_in_passes.h
  SOURCES
    ascend_v1_pipeline.cpp
    built_in_passes.cpp)
