/* Sealing and opening is the identity, a changed entry is noticed, and any bytes are safe to open. */
#include "bytecode/cache/chunk.h"
#include "bytecode/cache/chunker.h"
#include "bytecode/cache/entry.h"
#include "fuzz/drivers/harnesses/harness.h"

enum {
    CHECKSUM_OFFSET = 12,
    HEADER_SIZE = 64,
    PIECE_SIZE = 37,
};

static const irk_digest name = {{0x12, 0x34}};

/* Appends the artifact, or the names of the chunks, to `body`. */
static irk_entry_state open_entry(irk_string entry, irk_buffer *body) {
    irk_cache_entry_reader reader;
    irk_cache_entry_reader_start(&reader, body->context, name, irk_buffer_sink, body);
    for (bool wants_more = true; entry.size && wants_more; entry = irk_string_drop(entry, PIECE_SIZE)) {
        irk_buffer_append(&reader.received, entry.data, IRK_MIN(entry.size, (size_t)PIECE_SIZE));
        wants_more = reader.request.wants_more(&reader.request);
    }
    irk_entry_state state = irk_cache_entry_reader_finish(&reader);
    irk_buffer_append_string(body, irk_buffer_string(&reader.received));
    irk_cache_entry_reader_free(&reader);
    return state;
}

static void check_sealing(fuzz_run *run, irk_cache_entry_format format, irk_string body) {
    irk_buffer entry = {.context = run->context};
    irk_buffer opened = {.context = run->context};
    if (irk_cache_entry_seal(name, format, body, &entry)) {
        fuzz_expect(run,
                    open_entry(irk_buffer_string(&entry), &opened) == IRK_ENTRY_SOUND &&
                        irk_string_equal(irk_buffer_string(&opened), body),
                    "an entry opens to what was sealed");
        irk_digest chance = irk_digest_of(body);
        entry.data[(size_t)(chance.bytes[0] << 8U | chance.bytes[1]) % entry.size] ^=
            (char)(chance.bytes[2] | 1U);
        fuzz_expect(run, open_entry(irk_buffer_string(&entry), &opened) == IRK_ENTRY_DAMAGED,
                    "a change is noticed");
    }
    irk_buffer_free(&entry);
    irk_buffer_free(&opened);
}

/* A fuzzer cannot guess a checksum, but a faulty writer could seal anything as a frame. */
static void open_as_frame(fuzz_run *run, irk_string frame) {
    irk_buffer entry = {.context = run->context};
    irk_buffer opened = {.context = run->context};
    if (irk_cache_entry_seal(name, IRK_ENTRY_WHOLE, IRK_LITERAL(""), &entry)) {
        entry.size = HEADER_SIZE;
        irk_buffer_append_string(&entry, frame);
        irk_digest checksum =
            irk_digest_of(irk_string_drop(irk_buffer_string(&entry), CHECKSUM_OFFSET + IRK_DIGEST_SIZE));
        memcpy(entry.data + CHECKSUM_OFFSET, &checksum, sizeof checksum);
        open_entry(irk_buffer_string(&entry), &opened);
    }
    open_entry(frame, &opened);
    irk_buffer_free(&entry);
    irk_buffer_free(&opened);
}

static void check_chunk(fuzz_run *run, irk_string content) {
    irk_chunk_codec codec = {.context = run->context};
    irk_buffer stored = {.context = run->context};
    irk_buffer decoded = {.context = run->context};
    irk_string opened =
        irk_chunk_open(&codec, irk_digest_of(content), irk_chunk_pack(&codec, content, &stored), &decoded);
    fuzz_expect(run, irk_string_equal(opened, content), "a chunk opens to its content");
    fuzz_expect(run, !irk_chunk_open(&codec, name, content, &decoded).data, "a chunk has only its own name");
    irk_chunk_codec_free(&codec);
    irk_buffer_free(&stored);
    irk_buffer_free(&decoded);
}

void fuzz_one(fuzz_run *run, irk_string input) {
    check_sealing(run, IRK_ENTRY_WHOLE, input);
    check_sealing(run, IRK_ENTRY_CHUNKED,
                  (irk_string){input.data, input.size - input.size % IRK_DIGEST_SIZE});
    open_as_frame(run, input);
    check_chunk(run, (irk_string){input.data, IRK_MIN(input.size, (size_t)IRK_MAX_CHUNK_SIZE)});
}
