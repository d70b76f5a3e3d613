passlens_add_library(
  passlens_core_analysis
  PCH std
  LAYERS passlens_core_ops
  HEADERS
    call_tree.h
    conversion_audit.h
    node_scopes.h
  SOURCES
    call_tree.cpp
    conversion_audit.cpp
    node_scopes.cpp)
