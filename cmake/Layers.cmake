# Defines the library of one layer, with the project's warnings, a shared precompiled header and a check of its includes.

add_library(passlens_options INTERFACE)
target_compile_features(passlens_options INTERFACE cxx_std_23)
target_include_directories(passlens_options INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(passlens_options SYSTEM INTERFACE ${PROJECT_SOURCE_DIR}/cmake/compat)
# Programs and libraries share precompiled headers, so both are compiled as position-independent libraries.
target_compile_options(passlens_options INTERFACE -fPIC -fno-semantic-interposition)
# GCC otherwise collects garbage from 128 MiB on, which is less than one precompiled header.
target_compile_options(passlens_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
# Designated initializers leave members at their defaults on purpose.
target_compile_options(passlens_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
                                                  -Wno-missing-field-initializers)

# passlens_add_pch(<name> [HEADERS <header>...] [LIBRARIES <target>...])
#
# Precompiles the standard headers and HEADERS with the options of LIBRARIES.
function(passlens_add_pch name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
  file(CONFIGURE OUTPUT pch_${name}.cpp CONTENT "")
  add_library(passlens_pch_${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/pch_${name}.cpp)
  target_link_libraries(passlens_pch_${name} PUBLIC passlens_options ${arg_LIBRARIES})
  target_precompile_headers(passlens_pch_${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled_std.h ${arg_HEADERS})
endfunction()

# Compiles <target> with the precompiled header <name>, and with the options that it was made with.
function(passlens_use_pch target name)
  target_link_libraries(${target} PRIVATE passlens_pch_${name})
  target_precompile_headers(${target} REUSE_FROM passlens_pch_${name})
endfunction()

# passlens_add_library(<name> [PCH <name>] [LAYERS <target>...] [PUBLIC <library>...] [PRIVATE <library>...]
#                      HEADERS <file>... SOURCES <file>...)
#
# The build fails if a file includes a project header that is neither in HEADERS nor in a layer that LAYERS reaches.
function(passlens_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" PCH "LAYERS;PUBLIC;PRIVATE;HEADERS;SOURCES")
  add_library(${name} STATIC ${arg_SOURCES})
  target_sources(${name} PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR} FILES ${arg_HEADERS})
  target_link_libraries(${name} PUBLIC passlens_options ${arg_LAYERS} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(arg_PCH)
    passlens_use_pch(${name} ${arg_PCH})
  endif()

  get_property(visible_headers TARGET ${name} PROPERTY HEADER_SET)
  foreach(layer IN LISTS arg_LAYERS)
    get_property(layer_headers TARGET ${layer} PROPERTY PASSLENS_VISIBLE_HEADERS)
    list(APPEND visible_headers ${layer_headers})
  endforeach()
  list(REMOVE_DUPLICATES visible_headers)
  set_property(TARGET ${name} PROPERTY PASSLENS_VISIBLE_HEADERS ${visible_headers})

  set(files ${arg_HEADERS} ${arg_SOURCES})
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.checked)
  file(CONFIGURE OUTPUT ${name}.headers CONTENT "@visible_headers@")
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DTARGET=${name} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${files}"
            -DHEADER_LIST=${CMAKE_CURRENT_BINARY_DIR}/${name}.headers -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files} ${CMAKE_CURRENT_BINARY_DIR}/${name}.headers
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Checking the includes of ${name}"
    DEPENDS_EXPLICIT_ONLY VERBATIM)
  target_sources(${name} PRIVATE ${stamp})
endfunction()
