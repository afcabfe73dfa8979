file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

# The adapter is compiled as one file, since Jolt's headers take longer than its own code. Clang's analyser looks into
# what a file includes only if it has such a name.
set(adapter "${CMAKE_CURRENT_BINARY_DIR}/JoltUnifiedSource.cpp")
file(GLOB adapter_lines CONFIGURE_DEPENDS physics/jolt/*.cpp)
list(TRANSFORM adapter_lines REPLACE ".+" "#include \"\\0\" // NOLINT(bugprone-suspicious-include)\n")
string(JOIN "" adapter_text ${adapter_lines})
file(CONFIGURE OUTPUT "${adapter}" CONTENT "${adapter_text}" @ONLY)

# Checking each temporary vector's scope would double the time of the solver and the skin's queries.
if(TACTUS_SANITIZE MATCHES "address")
  file(GLOB_RECURSE geometry CONFIGURE_DEPENDS rig/*.c)
  set_source_files_properties(${adapter} ${geometry} PROPERTIES COMPILE_OPTIONS -fno-sanitize-address-use-after-scope)
endif()

# Tests link the objects, to reach what the shared library hides.
add_library(tactus_objects OBJECT ${adapter} ${sources})
target_include_directories(tactus_objects PUBLIC "${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(tactus_objects PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
# A square root is then one instruction, and a call to a public function goes straight to ours.
target_compile_options(tactus_objects PRIVATE $<$<COMPILE_LANGUAGE:C>:-fno-math-errno -fno-semantic-interposition>)
target_link_libraries(tactus_objects PUBLIC PkgConfig::JANSSON tactus_jolt m)

add_library(tactus_internal STATIC)
target_link_libraries(tactus_internal PUBLIC tactus_objects)

add_library(tactus SHARED)
target_link_libraries(tactus PRIVATE tactus_objects)
target_include_directories(tactus PUBLIC "${PROJECT_SOURCE_DIR}/include")
set_target_properties(tactus PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

set(builtin_avatar "${PROJECT_SOURCE_DIR}/assets/robot.vrm")
set_source_files_properties(import/avatar/builtin.c PROPERTIES
  COMPILE_DEFINITIONS "BUILTIN_AVATAR=\"${builtin_avatar}\""
  OBJECT_DEPENDS "${builtin_avatar}")

# Each *_lanes.c is compiled again for AVX2, as base/simd.h describes. Its vectors never cross a call between files.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_lanes.c)
set(kernel_options -Wno-psabi)
set(avx2_options -mavx2)
if(TACTUS_SANITIZE MATCHES "address")
  list(APPEND kernel_options -fno-sanitize-address-use-after-scope)
elseif(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # These interleave long chains of arithmetic. clang-tidy would refuse them, but reads only the portable build.
  list(APPEND avx2_options -fschedule-insns -fsched-pressure)
endif()
foreach(kernel IN LISTS kernels)
  set_property(SOURCE ${kernel} APPEND PROPERTY COMPILE_OPTIONS ${kernel_options})
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    set_property(SOURCE ${kernel} APPEND PROPERTY COMPILE_OPTIONS ${TACTUS_COLD_OPTIONS})
    get_filename_component(name "${kernel}" NAME_WE)
    get_filename_component(folder "${kernel}" DIRECTORY)
    set(again "${CMAKE_CURRENT_BINARY_DIR}/${name}_avx2.c")
    file(CONFIGURE OUTPUT "${again}" CONTENT "#define LANES_AVX2\n#include \"${name}.c\"\n" @ONLY)
    set_source_files_properties("${again}" PROPERTIES
      COMPILE_OPTIONS "${kernel_options};${avx2_options}"
      INCLUDE_DIRECTORIES "${folder}")
    target_sources(tactus_objects PRIVATE "${again}")
  endif()
endforeach()
