passlens_add_library(
  passlens_sim_inputs
  PCH sim
  LAYERS passlens_core_io passlens_sim_executor
  HEADERS input_bindings.h
  SOURCES
    input_bindings.cpp
    input_generation.cpp)
