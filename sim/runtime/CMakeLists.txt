passlens_add_library(
  passlens_sim_runtime
  PCH sim
  LAYERS passlens_sim_device
  HEADERS
    device_state.h
    kernel.h
    kernel_context.h
    kernel_execution.h
    runtime_value.h
  SOURCES
    device_state.cpp
    kernel_context.cpp
    kernel_execution.cpp
    runtime_value.cpp)
