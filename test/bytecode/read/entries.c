/* Plain entries are checked by their bytes; the decoder is the judge of that. */
#include "bytecode/read/entries.h"
#include "ir/ops/body.h"
#include "test/support/fixture.h"

static const char program[] =
    "\"x.a\"() {s = \"text\", t = \"typed\" : i8, n = [1, 2.0]} : () -> () loc(\"name\"(\"file\":1:2))\n"
    "\"x.b\"() : () -> () loc(callsite(\"file\":3:4 to 5:6 at fused[\"one\", \"file\":300:70000]))\n"
    "\"x.c\"() : () -> () loc(fused<\"note\">[\"file\":7, unknown])\n";

static irk_status decode_all(irk_module *module) {
    for (uint32_t row = 0; row < module->file.attribute_count + module->file.type_count; row++) {
        irk_resolve(module, irk_file_entry_at(&module->file, row));
    }
    return irk_module_status(module);
}

static irk_status write_older_format(irk_module *module) {
    irk_buffer out = {.context = test_context()};
    irk_status status = irk_module_write(module, 4, 0, irk_buffer_sink, &out);
    irk_buffer_free(&out);
    return status;
}

static bool passes(irk_string bytes, irk_status (*check)(irk_module *)) {
    irk_module *module = NULL;
    bool is_sound = irk_module_read(test_context(), bytes.data, bytes.size, "input", 0, &module) == IRK_OK &&
                    check(module) == IRK_OK;
    irk_module_destroy(module);
    return is_sound;
}

Test(entry_check, refuses_what_the_decoder_refuses) {
    irk_string bytes = test_mlir_opt(irk_string_of(program), "--emit-bytecode");
    const irk_file *file = &test_read(bytes)->file;
    size_t start = file->entries[0].offset;
    size_t end = file->entries[file->attribute_count + file->type_count].offset;
    size_t refusal_count = 0;
    for (size_t bit = 8 * start; bit < 8 * end; bit++) {
        irk_string flipped = test_keep(bytes);
        ((uint8_t *)flipped.data)[bit / 8] ^= (uint8_t)(1U << bit % 8);
        bool is_sound = passes(flipped, decode_all);
        cr_assert_eq(passes(flipped, irk_check_entries), is_sound, "bit %zu", bit);
        cr_assert(is_sound || !passes(flipped, write_older_format), "bit %zu", bit);
        refusal_count += !is_sound;
    }
    cr_assert(refusal_count > end - start && refusal_count < 8 * (end - start));
}
