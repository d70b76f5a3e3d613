passlens_add_library(
  passlens_app_platform
  PCH qt_gui
  LAYERS passlens_app_project
  PUBLIC Qt6::Gui
  HEADERS
    autosave.h
    directories.h
    headless.h
    input_guard.h
    output_files.h
    preferences.h
  SOURCES
    autosave.cpp
    directories.cpp
    headless.cpp
    input_guard.cpp
    output_files.cpp)
