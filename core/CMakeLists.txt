# Generated code is not held to our warnings.
file(GLOB schemas CONFIGURE_DEPENDS io/schemas/*.proto)
protobuf_generate_cpp(schema_sources schema_headers ${schemas})
add_library(passlens_schemas STATIC ${schema_sources})
target_compile_options(passlens_schemas PRIVATE -w)
target_include_directories(passlens_schemas SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(passlens_schemas PUBLIC protobuf::libprotobuf)

passlens_library(passlens_core ${CMAKE_CURRENT_SOURCE_DIR})
set_property(SOURCE timeline/step_index.cpp PROPERTY COMPILE_DEFINITIONS PASSLENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(
  passlens_core
  PUBLIC absl::btree absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::strings fmt::fmt PkgConfig::xxHash
         PkgConfig::Graphviz
  PRIVATE passlens_schemas PkgConfig::FlatBuffers LibArchive::LibArchive nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)
if(PASSLENS_FUZZING)
  target_compile_options(passlens_core PRIVATE -fsanitize=fuzzer-no-link)
endif()
