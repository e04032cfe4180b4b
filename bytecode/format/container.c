#include "bytecode/format/container.h"

#include "ir/support/context.h"
#include "ir/support/diagnostic.h"
#include "ir/support/size_limits.h"

#include <inttypes.h>

/* For the constructors that take an allocator. */
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>
#include <zstd_errors.h>

static void *allocate(void *context, size_t size) {
    return irk_reallocate(context, NULL, size, 1);
}

static void release(void *context, void *block) {
    irk_free(context, block);
}

static ZSTD_customMem memory_of(irk_context *context) {
    return (ZSTD_customMem){allocate, release, context};
}

ZSTD_CCtx *irk_zstd_encoder_create(irk_context *context) {
    return ZSTD_createCCtx_advanced(memory_of(context));
}

ZSTD_DCtx *irk_zstd_decoder_create(irk_context *context) {
    return ZSTD_createDCtx_advanced(memory_of(context));
}

bool irk_is_compressed(irk_string data) {
    return data.size >= 4 && ZSTD_isFrame(data.data, data.size);
}

typedef struct {
    irk_context *context;
    ZSTD_DCtx *stream;
    irk_string data;
    const char *name;
    uint64_t most; /* Of bytes that may come out. */
} container;

static irk_status refuse_damage(const container *frames, irk_status status, size_t offset,
                                const char *cause) {
    if (!frames->name) {
        return status;
    }
    irk_place place = {.file = irk_string_of(frames->name), .has_offset = true, .offset = offset};
    return irk_error(frames->context, status, place, "the zstd data is damaged: %s", cause);
}

static irk_status refuse_size(const container *frames) {
    if (!frames->name) {
        return IRK_NO_MEMORY;
    }
    return irk_error(frames->context, IRK_LIMIT, (irk_place){.file = irk_string_of(frames->name)},
                     "the zstd data expands past the %s of %" PRIu64 " bytes; unpack it with `zstd -d`",
                     frames->most < IRK_MAX_CONTAINED_SIZE ? "memory limit" : "limit", frames->most);
}

static irk_status count_content(const container *frames, ZSTD_outBuffer scratch, uint64_t *size) {
    ZSTD_inBuffer input = {frames->data.data, frames->data.size, 0};
    for (*size = 0; *size <= frames->most;) {
        scratch.pos = 0;
        size_t wanted = ZSTD_decompressStream(frames->stream, &scratch, &input);
        *size += scratch.pos;
        if (ZSTD_getErrorCode(wanted) == ZSTD_error_memory_allocation) {
            return IRK_NO_MEMORY;
        }
        if (ZSTD_isError(wanted)) {
            return refuse_damage(frames, IRK_MALFORMED, input.pos, ZSTD_getErrorName(wanted));
        }
        if (input.pos == input.size && (!wanted || scratch.pos < scratch.size) && *size <= frames->most) {
            return wanted ? refuse_damage(frames, IRK_TRUNCATED, input.pos, "it is cut short") : IRK_OK;
        }
    }
    return refuse_size(frames);
}

/* Decodes without keeping anything, to learn the exact size or the place of the damage. */
static irk_status examine(const container *frames, uint64_t *size) {
    ZSTD_DCtx_reset(frames->stream, ZSTD_reset_session_only);
    ZSTD_DCtx_setParameter(frames->stream, ZSTD_d_windowLogMax, ZSTD_WINDOWLOG_MAX);
    ZSTD_outBuffer scratch = {allocate(frames->context, ZSTD_DStreamOutSize()), ZSTD_DStreamOutSize(), 0};
    irk_status status = scratch.dst ? count_content(frames, scratch, size) : IRK_NO_MEMORY;
    irk_free(frames->context, scratch.dst);
    return status;
}

/* Finds room enough for the content. Where a frame states no size, its number of blocks bounds it. */
static irk_status measure(const container *frames, uint64_t *size) {
    uint64_t stated = ZSTD_findDecompressedSize(frames->data.data, frames->data.size);
    if (stated < ZSTD_CONTENTSIZE_ERROR && stated > frames->most) {
        return refuse_size(frames);
    }
    *size = ZSTD_decompressBound(frames->data.data, frames->data.size);
    /* The bound is loose for a writer that flushed often, so it must not take much of the budget. */
    return stated < ZSTD_CONTENTSIZE_ERROR || *size <= frames->most / 8 ? IRK_OK : examine(frames, size);
}

/* In one call, zstd needs no window besides the output, however large a one the frame asks for. */
static irk_status inflate(const container *frames, irk_buffer *out) {
    uint64_t size = 0;
    irk_status status = measure(frames, &size);
    if (status != IRK_OK || !irk_buffer_reserve(out, size + 1)) {
        return status == IRK_OK ? IRK_NO_MEMORY : status;
    }
    size_t written = ZSTD_decompressDCtx(frames->stream, out->data + out->size, size, frames->data.data,
                                         frames->data.size);
    if (ZSTD_isError(written)) {
        status = examine(frames, &size);
        return status == IRK_OK ? refuse_damage(frames, IRK_MALFORMED, 0, ZSTD_getErrorName(written))
                                : status;
    }
    out->size += written;
    return IRK_OK;
}

irk_status irk_decompress(irk_string data, const char *name, irk_buffer *out) {
    irk_context *context = out->context;
    container frames = {context, irk_zstd_decoder_create(context), data, name,
                        IRK_MIN((uint64_t)IRK_MAX_CONTAINED_SIZE, (uint64_t)context->memory_limit)};
    irk_status status = frames.stream ? inflate(&frames, out) : IRK_NO_MEMORY;
    ZSTD_freeDCtx(frames.stream);
    return status;
}

irk_compressor irk_compressor_start(irk_context *context, uint64_t size, irk_sink *sink, void *user) {
    irk_compressor compressor = {irk_zstd_encoder_create(context), {.context = context}, sink, user, IRK_OK};
    bool is_ready = compressor.stream && irk_buffer_reserve(&compressor.room, ZSTD_CStreamOutSize()) &&
                    !ZSTD_isError(ZSTD_CCtx_setParameter(compressor.stream, ZSTD_c_checksumFlag, 1)) &&
                    !ZSTD_isError(ZSTD_CCtx_setPledgedSrcSize(compressor.stream, size));
    compressor.status = is_ready ? IRK_OK : IRK_NO_MEMORY;
    return compressor;
}

/* With valid parameters, compression fails only for lack of memory. */
static bool deflate(irk_compressor *compressor, irk_string piece, ZSTD_EndDirective directive) {
    ZSTD_inBuffer input = {piece.data, piece.size, 0};
    size_t unwritten = 1;
    while (compressor->status == IRK_OK &&
           (directive == ZSTD_e_end ? unwritten > 0 : input.pos < input.size)) {
        ZSTD_outBuffer output = {compressor->room.data, compressor->room.capacity, 0};
        unwritten = ZSTD_compressStream2(compressor->stream, &output, &input, directive);
        if (ZSTD_isError(unwritten)) {
            compressor->status = IRK_NO_MEMORY;
        } else if (output.pos && !compressor->sink(compressor->user, output.dst, output.pos)) {
            compressor->status = IRK_IO;
        }
    }
    return compressor->status == IRK_OK;
}

bool irk_compressor_sink(void *compressor, const void *data, size_t size) {
    return deflate(compressor, (irk_string){data, size}, ZSTD_e_continue);
}

irk_status irk_compressor_finish(irk_compressor *compressor) {
    deflate(compressor, IRK_LITERAL(""), ZSTD_e_end);
    ZSTD_freeCCtx(compressor->stream);
    irk_buffer_free(&compressor->room);
    return compressor->status;
}
