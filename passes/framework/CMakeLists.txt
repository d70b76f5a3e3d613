passlens_add_library(
  passlens_pass_framework
  PCH std
  LAYERS passlens_core_rewrite passlens_core_timeline
  HEADERS
    device_types.h
    host_types.h
    node_builder.h
    pass.h
    pass_manager.h
    pass_options.h
    pass_registry.h
    pipeline.h
    rule_builders.h
  SOURCES
    device_types.cpp
    host_types.cpp
    node_builder.cpp
    pass.cpp
    pass_manager.cpp
    pass_options.cpp
    pass_registry.cpp
    pipeline.cpp
    rule_builders.cpp)
