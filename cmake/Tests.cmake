# One Criterion program, test_<folder>, for each folder under test/ that holds C files.

pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

file(GLOB support_sources CONFIGURE_DEPENDS test/support/*.c)
add_library(irkit_test_support OBJECT ${support_sources})
target_link_libraries(irkit_test_support PUBLIC PkgConfig::CRITERION)
target_compile_definitions(irkit_test_support PUBLIC IRK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                     IRK_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Criterion's macros define functions that have no prototype.
target_compile_options(irkit_test_support PUBLIC -Wno-missing-prototypes)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/test" test/*.c)
list(FILTER test_sources EXCLUDE REGEX "^(support|bench|package)/")
foreach(source IN LISTS test_sources)
  cmake_path(GET source PARENT_PATH folder)
  string(REPLACE "/" "_" target "test_${folder}")
  if(NOT TARGET ${target})
    add_executable(${target})
    target_link_libraries(${target} PRIVATE irkit_test_support irkit_core)
    add_dependencies(${target} irkit)
    add_test(NAME ${target} COMMAND ${target} --timeout 120)
  endif()
  target_sources(${target} PRIVATE "test/${source}")
endforeach()

add_test(NAME layout COMMAND "${PROJECT_SOURCE_DIR}/test/layout/check.sh")

file(GLOB pages README.md CONTRIBUTING.md docs/*.md docs/manual/*.md)
add_test(NAME excerpts COMMAND "${PROJECT_SOURCE_DIR}/test/excerpts.sh" ${pages})
add_test(NAME docs COMMAND "${PROJECT_SOURCE_DIR}/test/docs.sh" $<TARGET_FILE:irkit> ${pages})
if(IRK_LLVM_LIBRARY)
  add_test(NAME differential COMMAND "${PROJECT_SOURCE_DIR}/test/fuzz/differential.sh" $<TARGET_FILE:irkit> 600 1 2)
endif()
add_test(NAME demo COMMAND "${PROJECT_SOURCE_DIR}/examples/demo.sh" $<TARGET_FILE:irkit> demo)

# The examples see the public headers and the shared library alone. Each checks itself when it has no arguments.
file(GLOB examples CONFIGURE_DEPENDS examples/*.c)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_executable(example_${name} "${source}")
  set_target_properties(example_${name} PROPERTIES INCLUDE_DIRECTORIES "")
  target_link_libraries(example_${name} PRIVATE irkit::irkit m)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()

if(PROJECT_IS_TOP_LEVEL AND NOT IRKIT_SANITIZE)
  foreach(name installed fetched compatible)
    add_test(NAME package_${name} COMMAND "${PROJECT_SOURCE_DIR}/test/package/${name}.sh" "${PROJECT_BINARY_DIR}")
  endforeach()
  # ./dev.sh test installs this Python.
  add_test(NAME jax COMMAND "${PROJECT_SOURCE_DIR}/build-tools/jax/bin/python"
                            "${PROJECT_SOURCE_DIR}/test/jax/against_jaxlib.py" $<TARGET_FILE:irkit>)
  set_tests_properties(package_fetched jax PROPERTIES COST 100)
endif()
