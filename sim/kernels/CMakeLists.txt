passlens_add_library(
  passlens_sim_kernels
  PCH sim
  LAYERS passlens_sim_runtime
  HEADERS
    elementwise.h
    kernel_registry.h
  SOURCES
    activations.cpp
    arithmetic.cpp
    convolutions.cpp
    indexing.cpp
    kernel_registry.cpp
    losses.cpp
    matrix_products.cpp
    normalization.cpp
    optimizers.cpp
    pooling.cpp
    recurrent.cpp
    reductions.cpp
    shapes.cpp
    stateful.cpp
    transformers.cpp)
