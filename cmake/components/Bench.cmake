# The benchmark, which is built on request.
if(IRKIT_TESTS)
  add_executable(irkit-bench EXCLUDE_FROM_ALL test/bench/main.c test/bench/inputs.c test/bench/measure.c
                                              test/bench/chart.c test/bench/shapes.c)
  target_link_libraries(irkit-bench PRIVATE m)
  add_dependencies(irkit-bench irkit)
  target_compile_definitions(irkit-bench PRIVATE IRK_BINARY_DIR="${PROJECT_BINARY_DIR}")
endif()
