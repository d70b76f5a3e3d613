# The project's warnings do not apply to generated code.
protobuf_generate_cpp(schema_sources schema_headers schemas/anf.proto schemas/cann.proto schemas/engine.proto
                      schemas/mindir.proto)
add_library(passlens_schemas STATIC ${schema_sources})
set_property(TARGET passlens_schemas PROPERTY UNITY_BUILD OFF)
target_compile_options(passlens_schemas PRIVATE -w)
target_include_directories(passlens_schemas SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(passlens_schemas PUBLIC protobuf::libprotobuf)

passlens_add_library(
  passlens_core_io
  PCH std
  LAYERS passlens_core_ops
  PRIVATE passlens_schemas LibArchive::LibArchive nlohmann_json::nlohmann_json PkgConfig::FlatBuffers
  HEADERS
    archive.h
    archive_reader.h
    compression.h
    dtype_ids.h
    file.h
    graph/anf/reader.h
    graph/dat/reader.h
    graph/dot/document.h
    graph/dot/edge_limit.h
    graph/dot/reader.h
    graph/external_data.h
    graph/format_registry.h
    graph/graph_engine/fusion_result.h
    graph/graph_engine/model_conversion.h
    graph/graph_engine/onnx.h
    graph/graph_engine/reader.h
    graph/lite/flat_table.h
    graph/lite/operator_table.h
    graph/lite/primitive.h
    graph/lite/reader.h
    graph/mindir/reader.h
    graph/mindir/values.h
    graph/model_graph_builder.h
    graph/text_ir/call_stack_parser.h
    graph/text_ir/free_variables.h
    graph/text_ir/graph_builder.h
    graph/text_ir/parse_cache.h
    graph/text_ir/printer.h
    graph/text_ir/reader.h
    graph/text_ir/statement.h
    graph/text_ir/type_parser.h
    graph/text_ir/value_parser.h
    graph/text_ir/writer.h
    graph_engine_dtypes.h
    literals.h
    protobuf.h
    tensor/cann_file.h
    tensor/csv.h
    tensor/dump_entry_name.h
    tensor/dump_iteration.h
    tensor/npy.h
    tensor/overflow_record.h
    tensor/statistics_file.h
    tensor/tensor_files.h
    text_encoding.h
    text_scanning.h
  SOURCES
    archive.cpp
    archive_reader.cpp
    compression.cpp
    file.cpp
    graph/anf/reader.cpp
    graph/dat/reader.cpp
    graph/dot/document.cpp
    graph/dot/edge_limit.cpp
    graph/dot/reader.cpp
    graph/external_data.cpp
    graph/format_registry.cpp
    graph/graph_engine/fusion_result.cpp
    graph/graph_engine/model_conversion.cpp
    graph/graph_engine/onnx.cpp
    graph/graph_engine/reader.cpp
    graph/lite/operator_table.cpp
    graph/lite/primitive.cpp
    graph/lite/reader.cpp
    graph/mindir/reader.cpp
    graph/mindir/values.cpp
    graph/model_graph_builder.cpp
    graph/text_ir/call_stack_parser.cpp
    graph/text_ir/free_variables.cpp
    graph/text_ir/graph_builder.cpp
    graph/text_ir/printer.cpp
    graph/text_ir/reader.cpp
    graph/text_ir/statement.cpp
    graph/text_ir/type_parser.cpp
    graph/text_ir/value_parser.cpp
    graph/text_ir/writer.cpp
    literals.cpp
    tensor/cann_file.cpp
    tensor/csv.cpp
    tensor/dump_entry_name.cpp
    tensor/dump_iteration.cpp
    tensor/npy.cpp
    tensor/overflow_record.cpp
    tensor/statistics_file.cpp
    tensor/tensor_files.cpp
    text_encoding.cpp
    text_scanning.cpp)
