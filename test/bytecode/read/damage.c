#include "ir/ops/body.h"
#include "test/support/fixture.h"

/* One op, "v.op", of a dialect with a version, a binary attribute and a properties blob that irkit cannot
 * read. */
static const char vendor_file[] = "ML\xEFR\x0D"
                                  "Vendor\0"
                                  "\x01\x15\x05\x03\x07\x03\x2A\x09\x03\x01\x03\x07" /* Dialects. */
                                  "\x03\x11\x05\x01\x01\x03\x0B\x03\x03\x07"         /* Entry offsets. */
                                  "\x02\x07\x63\x03\x1F"                             /* Entries. */
                                  "\x04\x0B\x05\x01\x40\x03\x01"                     /* IR. */
                                  "\x00\x23\x07\x11\x07\x05v\0op\0builtin\0"         /* Strings. */
                                  "\x08\x07\x03\x03\x01";                            /* Properties. */

enum {
    VERSION_OFFSET = 4,
    ENTRY_OFFSETS_OFFSET = 24,
    LOCATION_ENTRY_OFFSET = 38,
    IR_OFFSET = 41,
};

static irk_string vendor_bytes(void) {
    return test_keep((irk_string){vendor_file, sizeof vendor_file - 1});
}

static irk_status convert(irk_string bytes, uint32_t flags, irk_string *output) {
    irk_module *module = NULL;
    irk_buffer written = {.context = test_context()};
    irk_status status = irk_module_read(test_context(), bytes.data, bytes.size, "input", 0, &module);
    if (status == IRK_OK) {
        status = irk_module_write(module, irk_module_format(module), flags, irk_buffer_sink, &written);
    }
    cr_assert(status == IRK_OK || !written.size, "a failed write left output");
    *output = test_keep(irk_buffer_string(&written));
    irk_buffer_free(&written);
    irk_module_destroy(module);
    return status;
}

static void assert_refused(size_t offset, char byte, irk_status status, size_t error_offset,
                           const char *cause) {
    irk_string bytes = vendor_bytes();
    ((char *)bytes.data)[offset] = byte;
    irk_string output;
    cr_assert_eq(convert(bytes, 0, &output), status, "%s", test_diagnostics());
    cr_assert_eq(test_error_offset(), error_offset, "%s at %zu", test_diagnostics(),
                 (size_t)test_error_offset());
    TEST_ASSERT_CONTAINS(test_diagnostics(), cause);
}

Test(unknown_dialect, its_version_entries_and_properties_survive_an_edit) {
    irk_module *module = test_read(vendor_bytes());
    cr_assert(irk_op_set_attribute(irk_module_root(module), IRK_LITERAL("mark"), irk_unit_attribute(module)));
    irk_module *edited = test_read(test_write(module));
    cr_assert_eq(irk_attribute_kind(edited, irk_op_attribute(irk_module_root(edited), "mark")),
                 IRK_ATTRIBUTE_UNIT);
    cr_assert(irk_string_is(irk_module_producer(edited), "Vendor"));
    cr_assert(irk_string_is(edited->file.dialects.items[0].version, "\x2A"));
    cr_assert(irk_string_is(irk_resolve(edited, irk_entry_in(IRK_FILE_ATTRIBUTES, 0))->bytes, "\x63\x03"));
    cr_assert(irk_string_is(edited->file.blobs.items[irk_op_row_of(irk_module_root(edited))->properties - 1],
                            "\x01"));
}

Test(unknown_dialect, the_canonical_form_is_refused_by_name) {
    irk_string output;
    cr_assert_eq(convert(vendor_bytes(), IRK_WRITE_CANONICAL, &output), IRK_UNSUPPORTED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "the dialect 'v'");
}

Test(damage, a_newer_format_is_named) {
    assert_refused(VERSION_OFFSET, 7 << 1 | 1, IRK_UNSUPPORTED, VERSION_OFFSET, "format 7 is newer");
}

Test(damage, an_unknown_section_is_named) {
    assert_refused(ENTRY_OFFSETS_OFFSET, 9, IRK_MALFORMED, ENTRY_OFFSETS_OFFSET, "no section with the id 9");
}

Test(damage, an_index_out_of_range_is_named) {
    assert_refused(IR_OFFSET + 3, 5 << 1 | 1, IRK_MALFORMED, IR_OFFSET + 3,
                   "attribute index 5 is out of range");
}

Test(damage, a_count_is_checked_before_anything_is_allocated) {
    irk_context_set_memory_limit(test_context(), 1U << 20U);
    assert_refused(IR_OFFSET, (char)(120 << 1 | 1), IRK_TRUNCATED, IR_OFFSET,
                   "60 ops cannot fit in the 4 bytes");
}

Test(damage, a_damaged_entry_fails_the_module_when_it_is_first_used) {
    irk_string bytes = vendor_bytes();
    ((char *)bytes.data)[LOCATION_ENTRY_OFFSET] = 11 << 1 | 1; /* A file location with no parts. */
    irk_module *module = test_read(bytes);
    cr_assert_eq(irk_attribute_kind(module, irk_op_location(irk_module_root(module))), IRK_ABSENT);
    cr_assert_eq(irk_module_status(module), IRK_TRUNCATED);
    cr_assert_eq(test_error_offset(), LOCATION_ENTRY_OFFSET + 1);
}

Test(damage, an_entry_that_contains_itself_is_refused) {
    irk_module *module = test_compile("module attributes {x.a = [[]]} {}");
    const irk_node *outer = irk_attribute_node(module, irk_op_attribute(irk_module_root(module), "x.a"));
    uint32_t row = irk_entry_row(outer->origin);
    irk_string bytes = test_keep((irk_string){(const char *)module->file.data, module->file.size});
    ((char *)bytes.data)[module->file.entries[row].offset + 2] = (char)(2 * row + 1);
    irk_module *circular = test_read(bytes);
    cr_assert_eq(irk_op_attribute(irk_module_root(circular), "x.a").id, 0);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "contains itself");
}

static irk_string sample(void) {
    return test_mlir_opt(
        IRK_LITERAL("func.func @f(%a: i32) -> i32 { cf.br ^b(%a : i32)\n"
                    "^b(%x: i32): %y = arith.addi %x, %a {n = [1.0, dense<1> : vector<2xi8>]} : i32\n"
                    "return %y : i32 }"),
        "--emit-bytecode");
}

Test(damage, every_cut_is_refused_with_an_offset) {
    irk_string whole = sample();
    for (size_t size = strlen("ML\xEFR"); size < whole.size; size++) {
        irk_string output;
        cr_assert_neq(convert(test_keep((irk_string){whole.data, size}), 0, &output), IRK_OK, "cut at %zu",
                      size);
        cr_assert_leq(test_error_offset(), size);
    }
}

Test(damage, a_flipped_bit_is_refused_or_gives_a_file_that_reads_back) {
    irk_string whole = sample();
    for (size_t bit = 0; bit < 8 * whole.size; bit++) {
        irk_string flipped = test_keep(whole);
        ((uint8_t *)flipped.data)[bit / 8] ^= (uint8_t)(1U << bit % 8);
        irk_string output;
        if (convert(flipped, IRK_WRITE_CANONICAL, &output) == IRK_OK) {
            cr_assert_eq(convert(output, 0, &output), IRK_OK, "bit %zu", bit);
        }
    }
}

Test(damage, a_flipped_bit_in_a_compressed_file_never_changes_the_program) {
    irk_string whole = sample();
    irk_string packed;
    cr_assert_eq(convert(whole, IRK_WRITE_COMPRESSED, &packed), IRK_OK);
    for (size_t bit = 0; bit < 8 * packed.size; bit += 3) {
        irk_string flipped = test_keep(packed);
        ((uint8_t *)flipped.data)[bit / 8] ^= (uint8_t)(1U << bit % 8);
        irk_string output;
        cr_assert(convert(flipped, 0, &output) != IRK_OK || irk_string_equal(output, whole), "bit %zu", bit);
    }
}

Test(damage, a_body_that_is_only_copied_is_checked_too) {
    irk_string bytes = sample();
    irk_module *module = test_read(bytes);
    size_t offset =
        (size_t)((const uint8_t *)test_find(module, "cf.br").body->source.data - module->file.data);
    ((char *)bytes.data)[offset + 1] += 2; /* One more value than the region defines. */
    irk_string output;
    cr_assert_eq(convert(bytes, 0, &output), IRK_MALFORMED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "defines fewer values than it declares");
}
