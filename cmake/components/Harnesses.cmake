# irkit's own libFuzzer harnesses, in a build with Clang and IRKIT_SANITIZE=address,undefined,fuzzer-no-link. As a test,
# each replays its seeds and past findings and then fuzzes briefly from a fixed seed.
if(NOT IRKIT_TESTS OR NOT IRKIT_SANITIZE MATCHES fuzzer)
  return()
endif()

add_custom_target(harnesses)
add_dependencies(harnesses example_harness)

function(irkit_harness name)
  add_executable(fuzz_${name} fuzz/drivers/harnesses/${name}.c fuzz/drivers/harnesses/harness.c)
  add_dependencies(harnesses fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE irkit_core)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  file(GLOB seeds LIST_DIRECTORIES true fuzz/drivers/seeds/${name} ${ARGN})
  add_test(NAME fuzz_${name} COMMAND sh -c "found=$(mktemp -d) && \"$0\" \"$found\" \"$@\" && rm -r \"$found\""
           $<TARGET_FILE:fuzz_${name}> -seed=1 -runs=600 -max_len=4096 -timeout=20 -verbosity=0 ${seeds})
endfunction()

irkit_harness(bytecode test/bytecode/release/cases test/dialects/records)
irkit_harness(text test/dialects/syntax/programs)
irkit_harness(definitions)
irkit_harness(flatbuffer)
irkit_harness(safetensors)
irkit_harness(cache_entry)
irkit_harness(passes test/passes/programs)
irkit_harness(transform)
