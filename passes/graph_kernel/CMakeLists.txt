passlens_add_library(
  passlens_passes_graph_kernel
  PCH std
  LAYERS passlens_pass_framework
  HEADERS
    graph_kernel_flags.h
    passes.h
  SOURCES
    float_status_addn_fusion.cpp
    graph_kernel_flags.cpp)
