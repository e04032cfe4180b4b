cmake_minimum_required(VERSION 3.25)
project(irkit VERSION 0.1.0 LANGUAGES C)

option(IRKIT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(IRKIT_OPTIONAL_LIBRARIES "Use LLVM, libcurl and hiredis where they are found" ON)
option(IRKIT_WERROR "Treat warnings as errors" OFF)
set(IRKIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(XXHASH REQUIRED libxxhash)
pkg_check_modules(TOMMATH REQUIRED IMPORTED_TARGET libtommath)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

include_directories("${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}" ${XXHASH_INCLUDE_DIRS})
add_compile_definitions(_GNU_SOURCE IRK_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -fno-semantic-interposition
                    $<$<BOOL:${IRKIT_WERROR}>:-Werror>)
if(IRKIT_SANITIZE)
  add_compile_options(-fsanitize=${IRKIT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${IRKIT_SANITIZE})
endif()

include(cmake/LateLibraries.cmake)
include(cmake/Registries.cmake)
irkit_dialect_registry(dialect_registry)
irkit_tool_registry(command_registry commands irk_command command)
irkit_tool_registry(step_registry steps irk_step_group steps)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ir/*.c bytecode/*.c dialects/*.c passes/*.c tools/cache/*.c fuzz/*.c)
list(FILTER library_sources EXCLUDE REGEX "/fuzz/harnesses/[^/]*$")
add_library(irkit_objects OBJECT ${library_sources} ${dialect_registry})
target_link_libraries(irkit_objects PUBLIC PkgConfig::ZSTD PkgConfig::TOMMATH Threads::Threads m ${CMAKE_DL_LIBS})

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS tools/*.c)
list(FILTER command_sources EXCLUDE REGEX "/tools/cache/")
add_executable(irkit ${command_sources} ${command_registry} ${step_registry})
target_link_libraries(irkit PRIVATE irkit_objects PkgConfig::JANSSON)
target_link_options(irkit PRIVATE LINKER:--build-id) # Cache keys cover it.

if(IRKIT_TESTS)
  enable_testing()
  include(cmake/Tests.cmake)
endif()

file(GLOB components CONFIGURE_DEPENDS cmake/components/*.cmake)
foreach(component IN LISTS components)
  include("${component}")
endforeach()
