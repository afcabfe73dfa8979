pkg_check_modules(SERVER REQUIRED IMPORTED_TARGET libwebsockets libqrencode openssl>=3 sqlite3>=3.35 libcurl>=7.85
                  speexdsp libsodium opus)

# Not as an imported target, since Debian's pkg-config file names a folder that doesn't exist.
pkg_check_modules(SPHINX REQUIRED pocketsphinx)
pkg_get_variable(SPHINX_MODELS pocketsphinx modeldir)
list(FILTER SPHINX_LINK_LIBRARIES EXCLUDE REGEX sphinxad)

# All but the command line, for tests to link. It sees only the library's public headers.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
list(REMOVE_ITEM sources ${cli_sources})
add_library(tactus_app STATIC ${sources})
target_include_directories(tactus_app PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
target_include_directories(tactus_app SYSTEM PRIVATE ${SPHINX_INCLUDE_DIRS})
target_compile_definitions(tactus_app PRIVATE SPHINX_MODELS="${SPHINX_MODELS}")
target_link_libraries(tactus_app PUBLIC PkgConfig::JANSSON PkgConfig::SERVER ${SPHINX_LINK_LIBRARIES} Threads::Threads m)

set(espeak_accent "${PROJECT_SOURCE_DIR}/assets/espeak.accent")
set_source_files_properties(speech/ears/sphinx.c PROPERTIES
  COMPILE_DEFINITIONS "ESPEAK_ACCENT=\"${espeak_accent}\""
  OBJECT_DEPENDS "${espeak_accent}")

# Makes that file again.
file(GLOB accent_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tools/accent/*.c")
add_executable(accent EXCLUDE_FROM_ALL ${accent_sources})
target_include_directories(accent SYSTEM PRIVATE ${SPHINX_INCLUDE_DIRS})
target_compile_definitions(accent PRIVATE SPHINX_MODELS="${SPHINX_MODELS}")
target_link_libraries(accent PRIVATE tactus_app tactus)

set(cold_sources ${sources} ${cli_sources})
list(FILTER cold_sources EXCLUDE REGEX "/app/(speech|wire)/")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS "${TACTUS_COLD_OPTIONS}")

set(manual "${PROJECT_SOURCE_DIR}/docs/questions.md")
set_source_files_properties(voice/manual.c PROPERTIES
  COMPILE_DEFINITIONS "MANUAL_FILE=\"${manual}\""
  OBJECT_DEPENDS "${manual}")

add_executable(tactus_program ${cli_sources})
target_link_libraries(tactus_program PRIVATE tactus_app tactus)
set_target_properties(tactus_program PROPERTIES OUTPUT_NAME tactus RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The program finds its default scene beside itself.
add_custom_target(tactus_scenes
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/scenes" "${PROJECT_BINARY_DIR}/scenes"
  VERBATIM)
add_dependencies(tactus_program tactus_scenes)
