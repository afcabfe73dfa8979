# Defines tactus_jolt: Jolt's headers and library, with the definitions that the library was built with.

find_package(Jolt CONFIG QUIET HINTS "${PROJECT_SOURCE_DIR}/.deps/jolt")
if(NOT Jolt_FOUND)
  message(FATAL_ERROR "Jolt Physics 5.5 was not found. `make build` installs it; or pass -DJolt_DIR=<its CMake package>.")
endif()

# Jolt's package picks its definitions by *our* build type, though they change the layout of its classes. Take those
# of the configuration that is really installed: conda-forge's is Distribution.
get_target_property(jolt_configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
if("DISTRIBUTION" IN_LIST jolt_configurations)
  set(jolt_configuration DISTRIBUTION)
else()
  list(GET jolt_configurations 0 jolt_configuration)
endif()

get_target_property(jolt_conditional_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>" "" jolt_definitions "${jolt_conditional_definitions}")
string(REGEX MATCHALL "CONFIG:[^>]*>:[A-Z_]+" jolt_conditions "${jolt_conditional_definitions}")
foreach(condition IN LISTS jolt_conditions)
  string(TOUPPER "${condition}" condition)
  if(condition MATCHES "[:,]${jolt_configuration}(,[^>]*)?>:(.*)")
    list(APPEND jolt_definitions "${CMAKE_MATCH_2}")
  endif()
endforeach()

get_target_property(jolt_library Jolt::Jolt IMPORTED_LOCATION_${jolt_configuration})
get_target_property(jolt_includes Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(jolt_options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)

find_package(Threads REQUIRED)
add_library(tactus_jolt INTERFACE)
target_include_directories(tactus_jolt SYSTEM INTERFACE ${jolt_includes})
# Only the adapter is C++, so Jolt's instruction sets stay out of everything else.
foreach(flag IN LISTS jolt_options ITEMS -fno-rtti)
  target_compile_options(tactus_jolt INTERFACE $<$<COMPILE_LANGUAGE:CXX>:${flag}>)
endforeach()
list(FILTER jolt_definitions INCLUDE REGEX ".")
foreach(definition IN LISTS jolt_definitions)
  target_compile_definitions(tactus_jolt INTERFACE $<$<COMPILE_LANGUAGE:CXX>:${definition}>)
endforeach()
target_link_libraries(tactus_jolt INTERFACE "${jolt_library}" Threads::Threads)
