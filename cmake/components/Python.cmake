# The Python package, laid out in python/irkit of the build folder; what a wheel takes of it; and its tests.

if(NOT IRKIT_PYTHON)
  return()
endif()

set(package_source "${PROJECT_SOURCE_DIR}/tools/python/irkit")
set(python_path "${PROJECT_BINARY_DIR}/python")

file(GLOB python_sources CONFIGURE_DEPENDS tools/python/*.c)
add_library(irkit_python MODULE ${python_sources})
set_target_properties(irkit_python PROPERTIES PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so
                                              LIBRARY_OUTPUT_DIRECTORY "${python_path}/irkit")
target_compile_definitions(irkit_python PRIVATE Py_LIMITED_API=0x030B0000 PY_SSIZE_T_CLEAN)
target_link_libraries(irkit_python PRIVATE irkit_core Python::Module)
target_link_options(irkit_python PRIVATE LINKER:--exclude-libs,ALL)

file(GLOB package_files CONFIGURE_DEPENDS RELATIVE "${package_source}" "${package_source}/*.py*"
     "${package_source}/py.typed")
foreach(name IN LISTS package_files)
  configure_file("${package_source}/${name}" "${python_path}/irkit/${name}" COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS irkit_python LIBRARY DESTINATION irkit COMPONENT wheel)
  install(TARGETS irkit RUNTIME DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT wheel)
endif()

if(NOT IRKIT_TESTS)
  return()
endif()

# Runs test/python/<name>.py with the Python of an environment that ./dev.sh test installs. The two environments have
# different versions of Python, which tries the stable ABI.
function(irkit_python_test name environment)
  add_test(NAME python_${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/test/python"
           COMMAND "${PROJECT_SOURCE_DIR}/build-tools/${environment}/bin/python" -m unittest ${name})
  set_tests_properties(python_${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "PYTHONPATH=${python_path};PYTHONDONTWRITEBYTECODE=1;${sanitizer_variables}"
                       ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_BINARY_DIR}")
endfunction()

if(IRKIT_SANITIZE MATCHES address)
  # The interpreter is not instrumented, and does not free all that it has when it ends.
  execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libasan.so OUTPUT_VARIABLE runtime
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(sanitizer_variables "LD_PRELOAD=${runtime}" ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc)
endif()
foreach(name jobs handles weights cache misuse)
  irkit_python_test(${name} scikit-build-core)
endforeach()

if(NOT IRKIT_SANITIZE)
  irkit_python_test(recipes jax)
  irkit_python_test(docs jax)
  foreach(way wheel git)
    add_test(NAME python_pip_${way} COMMAND "${PROJECT_SOURCE_DIR}/test/python/pip.sh" "${PROJECT_BINARY_DIR}" ${way})
    set_tests_properties(python_pip_${way} PROPERTIES COST 100)
  endforeach()
endif()
