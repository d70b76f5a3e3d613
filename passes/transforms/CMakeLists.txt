passlens_add_library(
  passlens_passes_transforms
  PCH std
  LAYERS passlens_pass_framework
  HEADERS passes.h
  SOURCES cse.cpp)
