/* The compressed form of a file: plain zstd frames, which `zstd -d` opens. */
#ifndef IRK_BYTECODE_FORMAT_CONTAINER_H
#define IRK_BYTECODE_FORMAT_CONTAINER_H

#include "irkit/buffer.h"

bool irk_is_compressed(irk_string data);

/* Appends the content of all frames in `data` to `out`. Errors are reported for the file `name`; none is if
 * that is NULL. */
irk_status irk_decompress(irk_string data, const char *name, irk_buffer *out);

/* zstd's contexts on the context's allocator; NULL if memory ran out. */
struct ZSTD_CCtx_s *irk_zstd_encoder_create(irk_context *context);
struct ZSTD_DCtx_s *irk_zstd_decoder_create(irk_context *context);

/* Makes one frame, with its size and a checksum, and hands it on as it grows. */
typedef struct {
    struct ZSTD_CCtx_s *stream;
    irk_buffer room;
    irk_sink *sink;
    void *user;
    irk_status status;
} irk_compressor;

/* `size` bytes must follow. Memory can run out only before `sink` is first called. */
irk_compressor irk_compressor_start(irk_context *context, uint64_t size, irk_sink *sink, void *user);

/* An irk_sink whose `user` is a compressor. */
bool irk_compressor_sink(void *compressor, const void *data, size_t size);

/* Ends the frame unless something has failed, and frees the compressor. */
irk_status irk_compressor_finish(irk_compressor *compressor);

#endif
