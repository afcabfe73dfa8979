file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)

# Tests link the objects, to reach what the shared library hides.
add_library(tactus_objects OBJECT ${sources})
target_include_directories(tactus_objects PUBLIC "${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(tactus_objects PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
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
