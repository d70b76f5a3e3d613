passlens_add_library(
  passlens_core_support
  PUBLIC absl::btree absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::strings PkgConfig::Graphviz
         PkgConfig::xxHash
  PRIVATE OpenMP::OpenMP_CXX
  HEADERS
    diagnostic.h
    exit_cleanup.h
    fingerprint.h
    graphviz.h
    huge_pages.h
    index.h
    match_result.h
    memory_limit.h
    message.h
    parallel.h
    strings.h
    temporary_directory.h
  SOURCES
    diagnostic.cpp
    exit_cleanup.cpp
    graphviz.cpp
    memory_limit.cpp
    message.cpp
    parallel.cpp
    strings.cpp
    temporary_directory.cpp)
