passlens_add_library(
  passlens_app_project
  PCH std
  LAYERS passlens_app_analysis
  PRIVATE nlohmann_json::nlohmann_json
  HEADERS project.h
  SOURCES project.cpp)
