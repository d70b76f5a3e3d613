passlens_add_library(
  passlens_app_text
  PCH qt_gui
  LAYERS passlens_app_platform
  PUBLIC nlohmann_json::nlohmann_json
  HEADERS
    analysis_formatting.h
    conversion_formatting.h
    device_formatting.h
    formatting.h
    html.h
    json_serialization.h
    language.h
    simulation_formatting.h
  SOURCES
    analysis_formatting.cpp
    conversion_formatting.cpp
    device_formatting.cpp
    formatting.cpp
    html.cpp
    json_serialization.cpp
    language.cpp
    simulation_formatting.cpp)
qt_add_translations(passlens_app_text TS_FILES ${PROJECT_SOURCE_DIR}/translations/passlens_zh_CN.ts LRELEASE_OPTIONS -silent)
