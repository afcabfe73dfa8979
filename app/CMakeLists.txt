pkg_check_modules(SERVER REQUIRED IMPORTED_TARGET libwebsockets libqrencode openssl)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(tactus_program ${sources})
target_include_directories(tactus_program PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(tactus_program PRIVATE tactus PkgConfig::JANSSON PkgConfig::SERVER Threads::Threads m)
set_target_properties(tactus_program PROPERTIES OUTPUT_NAME tactus RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
