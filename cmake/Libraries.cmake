# The static and the shared library, and irkit_core, through which our own programs also reach private functions.

# The IR is read through many small accessors, so a release build optimises across files. That is done once, into one
# relocatable object, and not again in each of the many programs that link it.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT IRKIT_SANITIZE)
  set(library_objects "${PROJECT_BINARY_DIR}/irkit.o")
  target_compile_options(irkit_objects PRIVATE -flto)
  add_custom_command(
    OUTPUT "${library_objects}"
    COMMAND "${CMAKE_C_COMPILER}" -O2 -fPIC -flto=auto -flinker-output=nolto-rel --param=inline-unit-growth=100
            --param=max-inline-insns-auto=30 -r -nostdlib -o "${library_objects}" $<TARGET_OBJECTS:irkit_objects>
    COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=irk_* "${library_objects}"
    DEPENDS irkit_objects $<TARGET_OBJECTS:irkit_objects>
    COMMENT "Optimising the library across files"
    COMMAND_EXPAND_LISTS VERBATIM)
else()
  set(library_objects $<TARGET_OBJECTS:irkit_objects>)
endif()

add_library(irkit_static STATIC ${library_objects})
add_library(irkit_shared SHARED ${library_objects})
add_dependencies(irkit_shared irkit_static) # So that the two do not race to make the object.
foreach(library irkit_static irkit_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME irkit LINKER_LANGUAGE C)
  target_link_libraries(${library} PRIVATE ${library_dependencies})
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
set_target_properties(irkit_static PROPERTIES EXPORT_NAME static)
set_target_properties(irkit_shared PROPERTIES EXPORT_NAME irkit VERSION ${PROJECT_VERSION} SOVERSION 0)
add_library(irkit::static ALIAS irkit_static)
add_library(irkit::irkit ALIAS irkit_shared)

add_library(irkit_core INTERFACE)
target_link_libraries(irkit_core INTERFACE irkit_static ${library_dependencies})
