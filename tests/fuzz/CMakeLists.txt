# docs/fuzzing.md describes the targets. The ordinary tests run them too, on their seeds and a few mutations.
add_library(fuzz_targets STATIC model_target.c humanoid_targets.c scan_target.c world_targets.c)
target_link_libraries(fuzz_targets PUBLIC $<TARGET_NAME_IF_EXISTS:tactus_app> tactus_internal)
target_compile_definitions(fuzz_targets PUBLIC SEEDS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/seeds")
target_compile_options(fuzz_targets PRIVATE ${TACTUS_COLD_OPTIONS})
target_link_libraries(fuzz.mutations PRIVATE fuzz_targets)
if(TACTUS_APP)
  target_sources(fuzz_targets PRIVATE words_target.c stream_target.c)
  add_library(socket_target OBJECT socket_target.c)
  target_link_libraries(socket_target PUBLIC fuzz_targets)
  target_link_options(socket_target INTERFACE LINKER:--wrap=http_identify)
  target_link_libraries(fuzz.mutations PRIVATE socket_target)
  target_compile_definitions(fuzz.mutations PRIVATE HAVE_APP)
  target_link_libraries(voice.listener PRIVATE fuzz_targets)
  target_link_libraries(mind.completion PRIVATE fuzz_targets)
endif()

if(NOT TACTUS_FUZZ)
  return()
endif()

# Tracing comparisons finds a reader's magic words. In the simulation it would only double the time.
file(GLOB_RECURSE simulation "${PROJECT_SOURCE_DIR}/src/*.c")
list(FILTER simulation EXCLUDE REGEX "/src/import/")
set_property(SOURCE ${simulation} TARGET_DIRECTORY tactus_objects APPEND
             PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)

add_library(fuzz_mutator STATIC json_mutator.c)
target_link_libraries(fuzz_mutator PUBLIC fuzz_targets)
target_compile_options(fuzz_mutator PRIVATE -fno-sanitize=fuzzer-no-link)

foreach(name model avatar bvh vrma stored_clip scan scene input save command words socket stream)
  # One function tells the two formats of clips apart, and each grows its own corpus.
  string(REGEX REPLACE "^(bvh|vrma)$" clip function ${name})
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL fuzz.c)
  target_compile_definitions(fuzz_${name} PRIVATE TARGET=try_${function})
  target_compile_options(fuzz_${name} PRIVATE -fno-sanitize=fuzzer-no-link)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_mutator)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
target_link_libraries(fuzz_socket PRIVATE $<TARGET_NAME_IF_EXISTS:socket_target>)
