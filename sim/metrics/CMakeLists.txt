passlens_add_library(
  passlens_sim_metrics
  PCH sim
  LAYERS passlens_sim_tensor
  HEADERS statistics.h
  SOURCES statistics.cpp)
