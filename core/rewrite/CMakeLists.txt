passlens_add_library(
  passlens_core_rewrite
  PCH std
  LAYERS passlens_core_diff
  HEADERS
    constraints.h
    driver.h
    journal.h
    node_pattern.h
    rewriter.h
    rule.h
    subgraph_extraction.h
    verifier.h
  SOURCES
    constraints.cpp
    driver.cpp
    journal.cpp
    node_pattern.cpp
    rewriter.cpp
    rule.cpp
    subgraph_extraction.cpp
    verifier.cpp)
