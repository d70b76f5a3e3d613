passlens_add_library(
  passlens_core_query
  PCH std
  LAYERS passlens_core_io passlens_core_rewrite
  HEADERS
    query.h
    search.h
  SOURCES
    query.cpp
    search.cpp)
