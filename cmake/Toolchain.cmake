# Rejects compilers that are too old, and ships GCC's C++ runtime with the program.

# Clang is accepted for the sanitizers, the fuzzer and clang-tidy.
if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 16)
   AND NOT (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
  message(FATAL_ERROR "PassLens requires GCC 16 or later, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to the path of g++ 16 and delete ${PROJECT_BINARY_DIR}.")
endif()

# Debian 12's C++ runtime is older than GCC 16's. Private shared copies, unlike static ones, also serve Qt, protobuf and
# oneDNN, so that the process has one runtime.
set(PASSLENS_RUNTIME_DIRECTORY ${PROJECT_BINARY_DIR}/lib/passlens)
separate_arguments(compiler_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
foreach(library IN ITEMS libgcc_s.so.1 libstdc++.so.6)
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} ${compiler_flags} -print-file-name=${library}
    OUTPUT_VARIABLE library_path
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${library_path} library_path)
  configure_file(${library_path} ${PASSLENS_RUNTIME_DIRECTORY}/${library} COPYONLY)
  install(FILES ${PASSLENS_RUNTIME_DIRECTORY}/${library} DESTINATION lib/passlens)
endforeach()
set(CMAKE_BUILD_RPATH $ORIGIN/../lib/passlens)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib/passlens)
