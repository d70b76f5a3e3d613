passlens_add_library(
  passlens_app_export
  PCH qt_gui
  LAYERS passlens_app_render
  PRIVATE PkgConfig::spng Qt6::Svg
  HEADERS
    export.h
    figure.h
    html_report.h
    run_directory_writer.h
    tensor_export.h
    writers.h
  SOURCES
    data_writers.cpp
    dot_writer.cpp
    export.cpp
    figure.cpp
    html_report.cpp
    png_writer.cpp
    run_directory_writer.cpp
    tensor_export.cpp
    vector_writers.cpp)
