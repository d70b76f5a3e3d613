passlens_add_library(
  passlens_core_ir
  PCH std
  LAYERS passlens_core_support
  HEADERS
    device_format.h
    dtype.h
    element_types.h
    format.h
    graph.h
    post_order.h
    source_location.h
    stored_tensor.h
    type.h
    value.h
  SOURCES
    device_format.cpp
    dtype.cpp
    format.cpp
    graph.cpp
    source_location.cpp
    type.cpp
    value.cpp)
