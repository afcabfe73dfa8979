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
