#include "bytecode/format/container.h"

#include "ir/support/diagnostic.h"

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

bool irk_is_compressed(irk_string data) {
    return data.size >= 4 && ZSTD_isFrame(data.data, data.size);
}

static irk_status refuse(irk_context *context, const char *name, irk_status status, size_t offset,
                         const char *cause) {
    if (!name) {
        return status;
    }
    irk_place place = {.file = irk_string_of(name), .has_offset = true, .offset = offset};
    return irk_error(context, status, place, "the zstd data is damaged: %s", cause);
}

/* The size that a frame states is not trusted: the output grows only as data arrives. */
static irk_status inflate(ZSTD_DCtx *stream, irk_string data, const char *name, irk_buffer *out) {
    ZSTD_inBuffer input = {data.data, data.size, 0};
    for (;;) {
        if (!irk_buffer_reserve(out, ZSTD_DStreamOutSize())) {
            return IRK_NO_MEMORY;
        }
        ZSTD_outBuffer output = {out->data, out->capacity, out->size};
        size_t wanted = ZSTD_decompressStream(stream, &output, &input);
        out->size = output.pos;
        if (ZSTD_getErrorCode(wanted) == ZSTD_error_memory_allocation) {
            return IRK_NO_MEMORY;
        }
        if (ZSTD_isError(wanted)) {
            return refuse(out->context, name, IRK_MALFORMED, input.pos, ZSTD_getErrorName(wanted));
        }
        if (input.pos == input.size && (!wanted || output.pos < output.size)) {
            return wanted ? refuse(out->context, name, IRK_TRUNCATED, input.pos, "it is cut short") : IRK_OK;
        }
    }
}

irk_status irk_decompress(irk_string data, const char *name, irk_buffer *out) {
    ZSTD_DCtx *stream = ZSTD_createDCtx_advanced(memory_of(out->context));
    irk_status status = stream ? inflate(stream, data, name, out) : IRK_NO_MEMORY;
    ZSTD_freeDCtx(stream);
    return status;
}

/* With valid parameters, compression fails only for lack of memory. */
static bool deflate(ZSTD_CCtx *stream, irk_string piece, ZSTD_EndDirective directive, irk_buffer *out) {
    ZSTD_inBuffer input = {piece.data, piece.size, 0};
    size_t unwritten = 1;
    while (directive == ZSTD_e_end ? unwritten > 0 : input.pos < input.size) {
        if (!irk_buffer_reserve(out, ZSTD_CStreamOutSize())) {
            return false;
        }
        ZSTD_outBuffer output = {out->data, out->capacity, out->size};
        unwritten = ZSTD_compressStream2(stream, &output, &input, directive);
        out->size = output.pos;
        if (ZSTD_isError(unwritten)) {
            return false;
        }
    }
    return true;
}

irk_status irk_compress(const irk_string *pieces, size_t count, irk_buffer *out) {
    ZSTD_CCtx *stream = ZSTD_createCCtx_advanced(memory_of(out->context));
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += pieces[i].size;
    }
    bool is_going = stream && !ZSTD_isError(ZSTD_CCtx_setParameter(stream, ZSTD_c_checksumFlag, 1)) &&
                    !ZSTD_isError(ZSTD_CCtx_setPledgedSrcSize(stream, size));
    for (size_t i = 0; i < count && is_going; i++) {
        is_going = deflate(stream, pieces[i], ZSTD_e_continue, out);
    }
    is_going = is_going && deflate(stream, IRK_LITERAL(""), ZSTD_e_end, out);
    ZSTD_freeCCtx(stream);
    return is_going ? IRK_OK : IRK_NO_MEMORY;
}
