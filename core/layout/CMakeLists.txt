passlens_add_library(
  passlens_core_layout
  PCH std
  LAYERS passlens_core_support
  HEADERS
    dot_layout.h
    geometry.h
    layered/lane_row.h
    layered/lanes.h
    layered/layered.h
    layered/ordering.h
    layered/placement.h
    layered/ranking.h
    layered/routing.h
    layout.h
  SOURCES
    dot_layout.cpp
    layered/lane_row.cpp
    layered/lanes.cpp
    layered/layered.cpp
    layered/ordering.cpp
    layered/placement.cpp
    layered/ranking.cpp
    layered/routing.cpp
    layout.cpp)
