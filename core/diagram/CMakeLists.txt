passlens_add_library(
  passlens_core_diagram
  PCH std
  LAYERS passlens_core_rewrite passlens_core_layout
  HEADERS
    captions.h
    contracted_graph.h
    diagram.h
    diagram_options.h
    group_tree.h
    long_edges.h
    pattern_diagram.h
    visibility.h
  SOURCES
    captions.cpp
    contracted_graph.cpp
    diagram.cpp
    diagram_options.cpp
    group_tree.cpp
    long_edges.cpp
    pattern_diagram.cpp
    visibility.cpp)
