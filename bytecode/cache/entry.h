/* What is stored under a key: a header in a skippable zstd frame, and then either the artifact in a zstd
 * frame, which `zstd -d` opens, or the names of its chunks. */
#ifndef IRK_BYTECODE_CACHE_ENTRY_H
#define IRK_BYTECODE_CACHE_ENTRY_H

#include "bytecode/cache/store.h"
#include "bytecode/hash/running_digest.h"
#include "ir/support/size_limits.h"

typedef enum {
    IRK_ENTRY_WHOLE = 1,
    IRK_ENTRY_CHUNKED = 2,
} irk_cache_entry_format;

/* Appends the entry to `out`, which is empty. `body` is the artifact or the names. False if memory ran out.
 */
bool irk_cache_entry_seal(irk_digest name, irk_cache_entry_format format, irk_string body, irk_buffer *out);

typedef enum {
    IRK_ENTRY_SOUND,
    IRK_ENTRY_DAMAGED, /* Or stored under another name than its own. */
    IRK_ENTRY_NEWER,   /* Of a later format: a miss, and not irkit's to delete. */
} irk_entry_state;

/* Reads an entry as it arrives. */
typedef struct {
    irk_running_digest checksum;
    irk_request request; /* For a store to serve. */
    irk_buffer received; /* In the end, the names of the chunks of a sound entry. */
    irk_sink *sink;
    void *user;

    uint32_t format; /* 0 until the header is there. */
    irk_digest stated_checksum;
    uint64_t drained_size;
    struct ZSTD_DCtx_s *decoder;
    irk_buffer decoded;
    bool is_frame_complete;
    bool is_refused;
} irk_cache_entry_reader;

/* `sink` gets the artifact of a whole entry: a small one only once it is checked, a large one as it arrives.
 * If it is NULL, nothing is decompressed. */
void irk_cache_entry_reader_start(irk_cache_entry_reader *reader, irk_context *context, irk_digest name,
                                  irk_sink *sink, void *user);

/* Judges what has arrived. A failure of the sink or a lack of memory also reads as damage. */
irk_entry_state irk_cache_entry_reader_finish(irk_cache_entry_reader *reader);

void irk_cache_entry_reader_free(irk_cache_entry_reader *reader);

/* After a sound finish: the chunks that the entry names, if any. */
static inline size_t irk_entry_chunk_count(const irk_cache_entry_reader *reader) {
    return reader->received.size / IRK_DIGEST_SIZE;
}

static inline const irk_digest *irk_entry_chunks(const irk_cache_entry_reader *reader) {
    return (const irk_digest *)reader->received.data;
}

#endif
