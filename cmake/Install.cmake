# What `cmake --install` gives, and the Debian package that CPack makes of it.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/irkit")

install(TARGETS irkit)
install(TARGETS irkit_static irkit_shared EXPORT irkit)
install(DIRECTORY include/irkit TYPE INCLUDE)
install(EXPORT irkit NAMESPACE irkit:: FILE irkit-targets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(irkit-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/irkit-config.cmake "${PROJECT_BINARY_DIR}/irkit-config-version.cmake"
        DESTINATION "${package_folder}")

# The pkg-config file finds the prefix from its own place, so an installation can be moved.
file(RELATIVE_PATH prefix_from_pkg_config "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
configure_file(cmake/irkit.pc.in irkit.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/irkit.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

add_custom_command(OUTPUT irkit.1 COMMAND irkit --manual > irkit.1 DEPENDS irkit)
add_custom_target(irkit_manual ALL DEPENDS irkit.1)
install(FILES "${PROJECT_BINARY_DIR}/irkit.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES tools/cli/completion.sh DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME irkit)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES README.md TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The irkit project" CACHE STRING "The maintainer that the package names")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libllvm22, lld-22, libcurl4, libhiredis0.14, libzstd-dev, libtommath-dev")
set(CPACK_STRIP_FILES ON)
include(CPack)
