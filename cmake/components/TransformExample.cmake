# The example of a client's transform op, which a test runs.
if(IRKIT_TESTS)
  add_executable(example_transform_op examples/transform_op.c)
  target_link_libraries(example_transform_op PRIVATE irkit_objects)
  add_dependencies(test_passes_transform example_transform_op)
endif()
