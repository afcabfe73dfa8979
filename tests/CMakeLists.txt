pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(TACTUS_TEST_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH "Other people's recordings and models")

# There are many programs to link.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=gold HAVE_GOLD)
if(HAVE_GOLD)
  add_link_options(-fuse-ld=gold)
endif()

# The built-in avatar's variants, which docs/robot.md lists.
find_program(NODE NAMES node nodejs REQUIRED)
set(robot_dir "${CMAKE_CURRENT_BINARY_DIR}/robots")
file(GLOB robot_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tools/robot/*.mjs")
add_custom_command(
  OUTPUT "${robot_dir}/stamp"
  COMMAND "${NODE}" "${PROJECT_SOURCE_DIR}/tools/robot/main.mjs" --variants "${robot_dir}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${robot_dir}/stamp"
  DEPENDS ${robot_sources}
  COMMENT "Making the robot's variants"
  VERBATIM)
add_custom_target(robots DEPENDS "${robot_dir}/stamp")

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}" DATA_DIR="${TACTUS_TEST_DATA}"
                                              ROBOT_DIR="${robot_dir}")
add_dependencies(test_support robots)
target_link_libraries(test_support PUBLIC tactus_internal PkgConfig::CMOCKA)

# Each tests/FOLDER/test_NAME.c is a cmocka program, and a CTest test called FOLDER.NAME.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
if(NOT TACTUS_APP)
  list(FILTER programs EXCLUDE REGEX "^(mind|net|server|speech|store|voice|wire)/")
endif()
foreach(source IN LISTS programs)
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1.\\2" name "${source}")
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:tactus_app> test_support)
  target_compile_options(${name} PRIVATE ${TACTUS_COLD_OPTIONS})
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_subdirectory(fuzz)
add_subdirectory(far EXCLUDE_FROM_ALL)
