passlens_add_library(
  passlens_core_ops
  PCH std
  LAYERS passlens_core_ir
  HEADERS
    attributes.h
    fusion_boundary.h
    operators.h
    ports.h
    signatures.h
  SOURCES
    attributes.cpp
    operators.cpp
    ports.cpp
    signatures.cpp)
