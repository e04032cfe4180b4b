# The cache beside cp and zstd, which is built on request.
if(IRKIT_TESTS)
  add_executable(irkit-bench-cache EXCLUDE_FROM_ALL test/bench/cache.c test/bench/measure.c)
  add_dependencies(irkit-bench-cache irkit)
  target_compile_definitions(irkit-bench-cache PRIVATE IRK_BINARY_DIR="${PROJECT_BINARY_DIR}")
endif()
