# Large libraries are not linked but loaded by the commands that need them (see ir/support/late_library.h).

# If `header` and one of the libraries `names` are there, compiles the sources in `folder` with <macro> defined as
# the name that the loader knows the library by. Further arguments are prefixes to search first.
function(irkit_late_library macro folder header names)
  find_path(${macro}_INCLUDE "${header}" HINTS ${ARGN} PATH_SUFFIXES include)
  find_library(${macro}_FILE NAMES ${names} HINTS ${ARGN} PATH_SUFFIXES lib)
  if(NOT IRKIT_OPTIONAL_LIBRARIES OR NOT ${macro}_INCLUDE OR NOT ${macro}_FILE)
    message(STATUS "Building without ${names}")
    return()
  endif()
  execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${${macro}_FILE}" OUTPUT_VARIABLE headers)
  string(REGEX MATCH "SONAME +([^\n]+)" found "${headers}")
  file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.c")
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_DEFINITIONS "${macro}=\"${CMAKE_MATCH_1}\"")
  if(NOT ${macro}_INCLUDE IN_LIST CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES)
    set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS "-isystem${${macro}_INCLUDE}")
  endif()
  set(${macro} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

irkit_late_library(IRK_CURL_LIBRARY bytecode/cache curl/curl.h curl)
irkit_late_library(IRK_HIREDIS_LIBRARY bytecode/cache hiredis/hiredis.h hiredis)
irkit_late_library(IRK_LLVM_LIBRARY passes/llvm llvm-c/Core.h LLVM-22 /usr/lib/llvm-22)
