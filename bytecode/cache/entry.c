#include "bytecode/cache/entry.h"

#include "bytecode/format/container.h"

#include <stddef.h>
#include <zstd.h>

#define SKIPPABLE_FRAME_MAGIC 0x184D2A59U
#define SIGNATURE "IRKC"

enum {
    /* Of a whole entry, no more is held back until its checksum is known. */
    MOST_HELD_SIZE = 1 << 20,
    MOST_NAMES_SIZE = IRK_MAX_CHUNK_COUNT * IRK_DIGEST_SIZE,
};

/* Numbers are little-endian. The fields up to `format` stay as they are in later formats. */
typedef struct {
    uint32_t frame_magic;
    uint32_t frame_size;
    char signature[4];
    irk_digest checksum; /* Of all that follows it. */
    uint32_t format;
    char name[IRK_DIGEST_HEX_SIZE];
} entry_header;

_Static_assert(sizeof(entry_header) == 64, "the header is stored as it stands");

static entry_header header_for(irk_digest name, uint32_t format) {
    entry_header header = {.frame_magic = SKIPPABLE_FRAME_MAGIC,
                           .frame_size = sizeof header - offsetof(entry_header, signature),
                           .format = format};
    char hex[IRK_DIGEST_HEX_SIZE + 1];
    irk_digest_spell(name, hex);
    memcpy(header.signature, SIGNATURE, sizeof header.signature);
    memcpy(header.name, hex, sizeof header.name);
    return header;
}

static bool append_frame(irk_string artifact, irk_buffer *out) {
    irk_compressor compressor = irk_compressor_start(out->context, artifact.size, irk_buffer_sink, out);
    irk_compressor_sink(&compressor, artifact.data, artifact.size);
    return irk_compressor_finish(&compressor) == IRK_OK;
}

bool irk_cache_entry_seal(irk_digest name, irk_cache_entry_format format, irk_string body, irk_buffer *out) {
    entry_header header = header_for(name, format);
    bool is_sealed =
        irk_buffer_sink(out, &header, sizeof header) &&
        (format == IRK_ENTRY_WHOLE ? append_frame(body, out) : irk_buffer_sink(out, body.data, body.size));
    if (is_sealed) {
        header.checksum =
            irk_digest_of(irk_string_drop(irk_buffer_string(out), offsetof(entry_header, format)));
        memcpy(out->data, &header, sizeof header);
    }
    return is_sealed;
}

static bool take_header(irk_cache_entry_reader *reader) {
    irk_buffer *received = &reader->received;
    entry_header stored;
    memcpy(&stored, received->data, sizeof stored);
    irk_running_digest_sink(&reader->checksum, received->data + offsetof(entry_header, format),
                            sizeof stored - offsetof(entry_header, format));
    received->size -= sizeof stored;
    memmove(received->data, received->data + sizeof stored, received->size);
    reader->format = stored.format;
    reader->stated_checksum = stored.checksum;
    entry_header wanted = header_for(reader->request.name, stored.format);
    wanted.checksum = stored.checksum;
    return stored.format > IRK_ENTRY_CHUNKED ||
           (stored.format && memcmp(&stored, &wanted, sizeof stored) == 0);
}

static bool decompress(irk_cache_entry_reader *reader) {
    reader->decoder = reader->decoder ? reader->decoder : irk_zstd_decoder_create(reader->received.context);
    if (!reader->decoder || !irk_buffer_reserve(&reader->decoded, ZSTD_DStreamOutSize())) {
        return false;
    }
    /* zstd leaves the frame's last byte unread until all of the content is out. */
    for (ZSTD_inBuffer input = {reader->received.data, reader->received.size, 0}; input.pos < input.size;) {
        ZSTD_outBuffer output = {reader->decoded.data, reader->decoded.capacity, 0};
        size_t left =
            reader->is_frame_complete ? SIZE_MAX : ZSTD_decompressStream(reader->decoder, &output, &input);
        if (ZSTD_isError(left) || (output.pos && !reader->sink(reader->user, output.dst, output.pos))) {
            return false;
        }
        reader->is_frame_complete = !left;
    }
    return true;
}

/* Passes on, or over, what is held of an entry that is not a list of chunks. */
static bool drain(irk_cache_entry_reader *reader) {
    bool is_whole = reader->format == IRK_ENTRY_WHOLE;
    reader->drained_size += reader->received.size;
    bool is_going = is_whole ? !reader->sink || decompress(reader) : reader->drained_size <= MOST_NAMES_SIZE;
    reader->received.size = 0;
    return is_going;
}

static void add_to_checksum(irk_cache_entry_reader *reader) {
    irk_running_digest_sink(&reader->checksum, irk_buffer_string(&reader->received).data,
                            reader->received.size);
}

static bool digest_arrivals(irk_cache_entry_reader *reader) {
    if (!reader->format && reader->received.size >= sizeof(entry_header) && !take_header(reader)) {
        return false;
    }
    if (reader->format == IRK_ENTRY_CHUNKED || reader->received.size <= MOST_HELD_SIZE) {
        return reader->received.size <= MOST_NAMES_SIZE;
    }
    add_to_checksum(reader);
    return drain(reader);
}

static bool wants_more(irk_request *request) {
    irk_cache_entry_reader *reader = request->user;
    reader->is_refused = reader->is_refused || !digest_arrivals(reader);
    return !reader->is_refused;
}

void irk_cache_entry_reader_start(irk_cache_entry_reader *reader, irk_context *context, irk_digest name,
                                  irk_sink *sink, void *user) {
    *reader = (irk_cache_entry_reader){.request = {.kind = IRK_OBJECT_ENTRY,
                                                   .name = name,
                                                   .received = &reader->received,
                                                   .wants_more = wants_more,
                                                   .user = reader},
                                       .received = {.context = context},
                                       .decoded = {.context = context},
                                       .sink = sink,
                                       .user = user};
    irk_running_digest_start(&reader->checksum);
}

irk_entry_state irk_cache_entry_reader_finish(irk_cache_entry_reader *reader) {
    add_to_checksum(reader);
    irk_digest checksum = irk_running_digest_result(&reader->checksum);
    if (reader->is_refused || !reader->format ||
        memcmp(&checksum, &reader->stated_checksum, sizeof checksum) != 0) {
        return IRK_ENTRY_DAMAGED;
    }
    if (reader->format > IRK_ENTRY_CHUNKED) {
        return IRK_ENTRY_NEWER;
    }
    bool is_sound = reader->format == IRK_ENTRY_WHOLE
                        ? drain(reader) && (reader->is_frame_complete || !reader->sink)
                        : reader->received.size % IRK_DIGEST_SIZE == 0;
    return is_sound ? IRK_ENTRY_SOUND : IRK_ENTRY_DAMAGED;
}

void irk_cache_entry_reader_free(irk_cache_entry_reader *reader) {
    ZSTD_freeDCtx(reader->decoder);
    irk_buffer_free(&reader->received);
    irk_buffer_free(&reader->decoded);
}
