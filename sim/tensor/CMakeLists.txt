# oneDNN's own CMake package requires OpenCL, which only its GPU engine uses.
find_library(DNNL_LIBRARY dnnl REQUIRED)
# Highway includes this file once for each instruction set.
set_property(SOURCE simd.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

passlens_add_library(
  passlens_sim_tensor
  PCH sim
  LAYERS passlens_core_ops
  PRIVATE ${DNNL_LIBRARY} PkgConfig::Highway
  HEADERS
    convolution.h
    matmul.h
    memory_pool.h
    parallel_for.h
    random.h
    simd.h
    strided_view.h
    tensor.h
    tensor_math.h
    winograd.h
  SOURCES
    convolution.cpp
    matmul.cpp
    memory_pool.cpp
    parallel_for.cpp
    random.cpp
    simd.cpp
    strided_view.cpp
    tensor.cpp
    tensor_math.cpp
    winograd.cpp)
