# Stops with one error that names all Debian packages which the build lacks. pip shows it too.

function(irkit_needs is_found package)
  if(NOT ${is_found})
    set(missing_packages "${missing_packages} ${package}" PARENT_SCOPE)
  endif()
endfunction()

set(missing_packages "")
irkit_needs(PKG_CONFIG_FOUND pkg-config)
irkit_needs(ZSTD_FOUND libzstd-dev)
irkit_needs(XXHASH_FOUND libxxhash-dev)
irkit_needs(TOMMATH_FOUND libtommath-dev)
irkit_needs(JANSSON_FOUND libjansson-dev)
if(IRKIT_PYTHON)
  irkit_needs(Python_FOUND python3-dev)
endif()
if(missing_packages)
  message(FATAL_ERROR "irkit needs packages that are not installed. On Debian or Ubuntu:\n"
                      "  sudo apt-get install${missing_packages}\n")
endif()
