/* Sealing and opening is the identity, a changed entry is noticed, and any bytes are safe to open. */
#include "bytecode/cache/entry.h"
#include "fuzz/drivers/harnesses/harness.h"

#define NAME "00112233445566778899aabbccddeeff"

static void check_sealing(fuzz_run *run, irk_string artifact) {
    irk_buffer entry = {.context = run->context};
    irk_buffer opened = {.context = run->context};
    if (irk_cache_entry_seal(NAME, artifact, &entry) == IRK_OK) {
        fuzz_expect(run,
                    irk_cache_entry_check(NAME, irk_buffer_string(&entry)) == IRK_ENTRY_SOUND &&
                        irk_cache_entry_open(irk_buffer_string(&entry), &opened) == IRK_OK &&
                        irk_string_equal(irk_buffer_string(&opened), artifact),
                    "an entry opens to its artifact");
        irk_digest chance = irk_digest_of(artifact);
        entry.data[(size_t)(chance.bytes[0] << 8U | chance.bytes[1]) % entry.size] ^=
            (char)(chance.bytes[2] | 1U);
        fuzz_expect(run, irk_cache_entry_check(NAME, irk_buffer_string(&entry)) == IRK_ENTRY_DAMAGED,
                    "a change is noticed");
    }
    irk_buffer_free(&entry);
    irk_buffer_free(&opened);
}

void fuzz_one(fuzz_run *run, irk_string input) {
    check_sealing(run, input);
    /* A fuzzer cannot guess a checksum, but a faulty writer could seal anything. */
    irk_buffer opened = {.context = run->context};
    irk_cache_entry_check(NAME, input);
    irk_cache_entry_open(input, &opened);
    irk_buffer_free(&opened);
}
