passlens_add_library(
  passlens_app_cli
  PCH qt_gui
  LAYERS passlens_app_export
  PRIVATE CLI11::CLI11
  HEADERS
    arguments.h
    command_line.h
    commands.h
    console.h
    exit_code.h
    json_output.h
    options.h
  SOURCES
    apply_command.cpp
    arguments.cpp
    bisect_command.cpp
    command_line.cpp
    compare_command.cpp
    console.cpp
    conversions_command.cpp
    device_command.cpp
    diff_command.cpp
    explain_command.cpp
    export_command.cpp
    fusions_command.cpp
    history_command.cpp
    json_output.cpp
    operators_command.cpp
    options.cpp
    passes_command.cpp
    report_command.cpp
    run_command.cpp
    show_command.cpp
    steps_command.cpp
    tensor_command.cpp)
# Each translation unit compiles all of CLI11 again.
set_property(TARGET passlens_app_cli PROPERTY UNITY_BUILD_BATCH_SIZE 0)
