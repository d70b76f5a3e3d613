passlens_add_library(
  passlens_passes_lite
  PCH std
  LAYERS passlens_pass_framework
  HEADERS
    conv_chain.h
    conv_split_plan.h
    passes.h
  SOURCES
    conv_chain.cpp
    conv_split_plan.cpp
    eliminate_concat_split.cpp
    multi_conv_split.cpp)
