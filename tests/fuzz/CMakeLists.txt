target_sources(fuzz.mutations PRIVATE model_target.c)

if(TACTUS_FUZZ)
  add_executable(fuzz_model fuzz_model.c model_target.c)
  target_link_libraries(fuzz_model PRIVATE tactus_internal)
  target_link_options(fuzz_model PRIVATE -fsanitize=fuzzer)
endif()
