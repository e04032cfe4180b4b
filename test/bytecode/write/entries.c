/* The writer adds entries to a file's tables without decoding those. */
#include "ir/entries/entry.h"
#include "ir/ops/body.h"
#include "test/support/fixture.h"

static irk_string compiled(void) {
    return test_mlir_opt(test_get_file(IRK_SOURCE_DIR "/test/bytecode/write/entries.mlir"),
                         "--emit-bytecode");
}

static irk_entry entry_at(const irk_file *file, uint32_t row) {
    return row < file->attribute_count ? irk_entry_in(IRK_FILE_ATTRIBUTES, row)
                                       : irk_entry_in(IRK_FILE_TYPES, row - file->attribute_count);
}

static uint32_t entry_count(const irk_module *module) {
    return module->file.attribute_count + module->file.type_count;
}

Test(added_entries, slots_go_into_dictionaries_alike_with_nodes_and_without) {
    irk_string input = compiled();
    irk_string direct = test_write_as(test_read(input), 4, 0);
    cr_assert_str_eq(test_generic(direct), test_generic(input));
    cr_assert(irk_string_equal(test_write_as(test_read(direct), 4, IRK_WRITE_CANONICAL),
                               test_write_as(test_read(input), 4, IRK_WRITE_CANONICAL)));
}

Test(added_entries, the_output_does_not_depend_on_what_was_decoded) {
    irk_string input = compiled();
    irk_module *lazy = test_read(input);
    irk_module *eager = test_read(input);
    for (uint32_t row = 0; row < entry_count(eager); row++) {
        irk_resolve(eager, entry_at(&eager->file, row));
    }
    cr_assert(irk_string_equal(test_write_as(lazy, 4, 0), test_write_as(eager, 4, 0)));
    uint32_t decoded_count = 0;
    for (uint32_t row = 0; row < entry_count(lazy); row++) {
        decoded_count += lazy->file.decoded[row] != 0;
    }
    cr_assert_lt(decoded_count, entry_count(lazy));
}

Test(added_entries, a_value_that_the_file_has_is_not_added_again) {
    irk_string input = compiled();
    irk_module *source = test_read(input);
    for (uint32_t row = 0; row < source->file.attribute_count; row++) {
        irk_module *module = test_read(input);
        irk_attribute value = {0};
        cr_assert_eq(
            irk_attribute_import(module, source, (irk_attribute){entry_at(&source->file, row)}, &value),
            IRK_OK);
        cr_assert(irk_op_set_attribute(irk_module_root(module), IRK_LITERAL("x.new"), value));
        cr_assert_eq(entry_count(test_read(test_write(module))), entry_count(source) + 2,
                     "only the name and the dictionary are new, at row %u", row);
    }
}
