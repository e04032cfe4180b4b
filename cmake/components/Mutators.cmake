# The hooks for libFuzzer and AFL++. They are libraries of their own, since libirkit exports only irk_ symbols.

add_library(irkit_libfuzzer STATIC fuzz/drivers/plugin/libfuzzer.c)
set_target_properties(irkit_libfuzzer PROPERTIES OUTPUT_NAME irkit-libfuzzer EXPORT_NAME libfuzzer)
target_link_libraries(irkit_libfuzzer PUBLIC irkit_shared)
# libFuzzer's reference is weak, and would not take the hooks out of the archive.
target_link_options(irkit_libfuzzer INTERFACE LINKER:-u,LLVMFuzzerCustomMutator)
add_library(irkit::libfuzzer ALIAS irkit_libfuzzer)

add_library(irkit_afl MODULE fuzz/drivers/plugin/afl.c)
set_target_properties(irkit_afl PROPERTIES OUTPUT_NAME irkit-afl)
target_link_libraries(irkit_afl PRIVATE irkit_core)
target_link_options(irkit_afl PRIVATE LINKER:--exclude-libs,ALL)

if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS irkit_libfuzzer EXPORT irkit)
  install(TARGETS irkit_afl LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
endif()

if(NOT IRKIT_TESTS)
  return()
endif()

target_sources(test_fuzz PRIVATE fuzz/drivers/plugin/libfuzzer.c)
add_dependencies(test_fuzz irkit_afl)

add_executable(irkit-bench-mutants EXCLUDE_FROM_ALL test/bench/mutants.c)
target_link_libraries(irkit-bench-mutants PRIVATE irkit_core)

if(IRKIT_SANITIZE MATCHES fuzzer)
  add_executable(example_harness examples/fuzzing/harness.c)
  set_target_properties(example_harness PROPERTIES INCLUDE_DIRECTORIES "")
  target_link_libraries(example_harness PRIVATE irkit::libfuzzer)
  target_link_options(example_harness PRIVATE -fsanitize=fuzzer)
  # From no seeds, nearly every run must be a valid program.
  add_test(NAME example_harness COMMAND sh -c "log=$(\"$0\" -seed=1 -runs=550 -max_len=8192 2>&1) &&
           echo \"$log\" | grep 'compiled 500 programs'" $<TARGET_FILE:example_harness>)
endif()
