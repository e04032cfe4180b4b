# Tables that are made from file names, so that adding a dialect hook, a command or a step is adding a file.

set(IRKIT_GENERATED "${PROJECT_BINARY_DIR}/generated")

# One irk_dialect for each folder in dialects/ that has a definitions.irkdef. The assembler embeds that file, and behind
# it the folder's other .irkdef files, which are written by hand. Each of the C files below defines a table of hooks.
function(irkit_dialect_registry output)
  set(hook_files verify infer fold syntax older_syntax entries)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/dialects" "dialects/*/*.c" "dialects/*/*.irkdef")
  list(TRANSFORM files REPLACE "/.*" "" OUTPUT_VARIABLE dialects)
  list(REMOVE_DUPLICATES dialects)
  list(REMOVE_ITEM dialects common)
  foreach(dialect IN LISTS dialects)
    set(folder "${PROJECT_SOURCE_DIR}/dialects/${dialect}")
    file(GLOB parts "${folder}/*.irkdef")
    list(PREPEND parts "${folder}/definitions.irkdef")
    list(REMOVE_DUPLICATES parts)
    list(APPEND embedded ${parts})
    list(JOIN parts "\") PART(\"" parts)
    string(APPEND declarations "EMBED(irk_${dialect}_definitions, PART(\"${parts}\"));\n")
    set(tables "")
    foreach(name IN LISTS hook_files)
      if("${dialect}/${name}.c" IN_LIST files)
        string(APPEND declarations "extern const struct irk_hook_table irk_${dialect}_${name};\n")
        string(APPEND tables "&irk_${dialect}_${name}, ")
      endif()
    endforeach()
    string(APPEND rows "    {\"${dialect}\", irk_${dialect}_definitions, TABLES(${tables}NULL)},\n")
  endforeach()
  # Declared in bytecode/release/changes.h.
  set(path "${PROJECT_SOURCE_DIR}/dialects/releases.irkdef")
  list(APPEND embedded "${path}")
  string(APPEND declarations "EMBED(irk_releases_file, PART(\"${path}\"));\n"
    "extern const char *const irk_release_changes_text;\n"
    "const char *const irk_release_changes_text = irk_releases_file;\n")
  # The checksum makes the source change with the embedded files, which a compiler cache cannot see.
  foreach(path IN LISTS embedded)
    file(MD5 "${path}" checksum)
    string(APPEND declarations "_Static_assert(1, \"${checksum}\");\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded})
  configure_file("${PROJECT_SOURCE_DIR}/cmake/built_in.c.in" "${IRKIT_GENERATED}/built_in.c" @ONLY)
  set_source_files_properties("${IRKIT_GENERATED}/built_in.c" PROPERTIES COMPILE_OPTIONS -fno-lto)
  set(${output} "${IRKIT_GENERATED}/built_in.c" PARENT_SCOPE)
endfunction()

# A NULL-terminated array `irk_<folder>` with `irk_<file>_<suffix>` for each file in tools/<folder>.
function(irkit_tool_registry output folder type suffix)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tools/${folder}" "tools/${folder}/*.c")
  list(TRANSFORM names REPLACE "\\.c$" "_${suffix}")
  foreach(name IN LISTS names)
    string(APPEND declarations "extern const ${type} irk_${name};\n")
    string(APPEND rows "&irk_${name}, ")
  endforeach()
  file(CONFIGURE OUTPUT "${IRKIT_GENERATED}/${folder}.c" CONTENT
    "#include \"tools/cli/command.h\"\n${declarations}const ${type} *const irk_${folder}[] = {${rows}NULL};\n")
  set(${output} "${IRKIT_GENERATED}/${folder}.c" PARENT_SCOPE)
endfunction()
