passlens_add_library(
  passlens_sim_device
  PCH sim
  LAYERS passlens_sim_tensor
  HEADERS
    device.h
    device_layout.h
    device_spec.h
  SOURCES
    device.cpp
    device_layout.cpp
    device_layout_copy.cpp
    device_spec.cpp)
