cmake_minimum_required(VERSION 4.4)
project(PassLens VERSION 0.1.0 DESCRIPTION "A debugger for MindSpore's graph compiler" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

set(CMAKE_INSTALL_DOCDIR share/doc/passlens)
include(GNUInstallDirs)
include(cmake/Toolchain.cmake)
include(cmake/Layers.cmake)

find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(mimalloc REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Protobuf REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS LinguistTools Svg Widgets)
pkg_check_modules(FlatBuffers REQUIRED IMPORTED_TARGET flatbuffers)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libcgraph libgvc)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)

# Graphs are made on one thread and freed on another, which leaves glibc's allocator holding twice the memory.
# The sanitizers bring their own.
set(PASSLENS_ALLOCATOR $<$<NOT:$<BOOL:${PASSLENS_FUZZING}>>:mimalloc>)

passlens_add_pch(std)
if(PASSLENS_FUZZING)
  # Instruments every layer that uses this header, which includes all parsers.
  target_compile_options(passlens_pch_std PUBLIC -fsanitize=fuzzer-no-link)
endif()

add_subdirectory(core)
add_subdirectory(passes)
add_subdirectory(sim)
add_subdirectory(app)
add_subdirectory(resources)

option(BUILD_TESTING "Build the tests and the benchmark" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME passlens)
set(CPACK_PACKAGE_CONTACT "The PassLens developers")
set(CPACK_PACKAGE_DESCRIPTION "Steps through the passes of a directory of IR dumps, and simulates an Ascend device.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PASSLENS_RUNTIME_DIRECTORY})
# dpkg-shlibdeps misses libgomp1 where the copy of GCC 16 hides it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "fonts-dejavu-core, fonts-inter, fonts-wqy-microhei, libgomp1, qt6-qpa-plugins, qt6-translations-l10n")
include(CPack)
