# Gives irkit::irkit, the shared library, and irkit::static, which needs the development files of zstd and libtommath.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(ZSTD QUIET IMPORTED_TARGET libzstd)
  pkg_check_modules(TOMMATH QUIET IMPORTED_TARGET libtommath)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/irkit-targets.cmake")
