passlens_add_library(
  passlens_sim_executor
  PCH sim
  LAYERS passlens_core_diff passlens_sim_kernels
  HEADERS
    execution_observer.h
    execution_plan.h
    executor.h
    kernel_executor.h
    recorders.h
    simulation.h
  SOURCES
    execution_plan.cpp
    executor.cpp
    kernel_executor.cpp
    recorders.cpp
    simulation.cpp)
