# No kernel reads errno or the floating-point flags, and without them the compiler can vectorize.
add_library(passlens_sim_options INTERFACE)
target_compile_options(passlens_sim_options INTERFACE -O3 -fno-math-errno -fno-trapping-math)
passlens_add_pch(sim LIBRARIES passlens_sim_options OpenMP::OpenMP_CXX)

add_subdirectory(tensor)
add_subdirectory(device)
add_subdirectory(metrics)
add_subdirectory(runtime)
add_subdirectory(kernels)
add_subdirectory(executor)
add_subdirectory(inputs)
