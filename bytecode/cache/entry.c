#include "bytecode/cache/entry.h"

#include "bytecode/format/container.h"

#include <stddef.h>

#define SKIPPABLE_FRAME_MAGIC 0x184D2A59U
#define SIGNATURE "IRKC"

enum {
    ENTRY_FORMAT = 1,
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

static entry_header header_for(const char *name) {
    entry_header header = {.frame_magic = SKIPPABLE_FRAME_MAGIC,
                           .frame_size = sizeof header - offsetof(entry_header, signature),
                           .format = ENTRY_FORMAT};
    memcpy(header.signature, SIGNATURE, sizeof header.signature);
    memcpy(header.name, name, sizeof header.name);
    return header;
}

static irk_digest checksum_of(irk_string entry) {
    return irk_digest_of(irk_string_drop(entry, offsetof(entry_header, format)));
}

irk_status irk_cache_entry_seal(const char *name, irk_string artifact, irk_buffer *out) {
    entry_header header = header_for(name);
    irk_buffer_append(out, &header, sizeof header);
    irk_status status = out->failed ? IRK_NO_MEMORY : irk_compress(&artifact, 1, out);
    if (status == IRK_OK) {
        header.checksum = checksum_of(irk_buffer_string(out));
        memcpy(out->data, &header, sizeof header);
    }
    return status;
}

irk_entry_state irk_cache_entry_check(const char *name, irk_string entry) {
    entry_header stored;
    if (entry.size < sizeof stored) {
        return IRK_ENTRY_DAMAGED;
    }
    memcpy(&stored, entry.data, sizeof stored);
    entry_header wanted = header_for(name);
    wanted.checksum = checksum_of(entry);
    if (memcmp(&stored, &wanted, sizeof stored) == 0) {
        return IRK_ENTRY_SOUND;
    }
    bool is_whole = memcmp(&stored.checksum, &wanted.checksum, sizeof stored.checksum) == 0;
    return is_whole && stored.format > ENTRY_FORMAT ? IRK_ENTRY_NEWER : IRK_ENTRY_DAMAGED;
}

irk_status irk_cache_entry_open(irk_string entry, irk_buffer *out) {
    return irk_decompress(irk_string_drop(entry, sizeof(entry_header)), NULL, out);
}
