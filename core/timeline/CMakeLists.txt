passlens_add_library(
  passlens_core_timeline
  PCH std
  LAYERS passlens_core_io passlens_core_diff
  HEADERS
    directory_listing.h
    dump_name.h
    graph_store.h
    run.h
    run_generations.h
    step_summary.h
    step_summary_cache.h
    timeline.h
  SOURCES
    directory_listing.cpp
    dump_name.cpp
    graph_store.cpp
    run.cpp
    run_generations.cpp
    step_summary.cpp
    step_summary_cache.cpp
    timeline.cpp)
target_compile_definitions(passlens_core_timeline PRIVATE PASSLENS_VERSION="${PROJECT_VERSION}")
