#include "bytecode/cache/chunk.h"

#include "bytecode/cache/chunker.h"
#include "bytecode/format/container.h"

#include <zstd.h>

enum {
    COMPRESSION_LEVEL = 1,
    /* Compression must save this share. Most weights save less, and would only make hits slow. */
    LEAST_SAVING_DIVISOR = 4,
};

void irk_chunk_codec_free(irk_chunk_codec *codec) {
    ZSTD_freeCCtx(codec->encoder);
    ZSTD_freeDCtx(codec->decoder);
}

static bool may_be_chunk(irk_request *request) {
    return request->received->size <= IRK_MAX_CHUNK_SIZE;
}

irk_request irk_chunk_request(irk_digest name, irk_buffer *received) {
    return (irk_request){
        .kind = IRK_OBJECT_CHUNK, .name = name, .received = received, .wants_more = may_be_chunk};
}

irk_string irk_chunk_pack(irk_chunk_codec *codec, irk_string content, irk_buffer *room) {
    codec->encoder = codec->encoder ? codec->encoder : irk_zstd_encoder_create(codec->context);
    size_t most = content.size - content.size / LEAST_SAVING_DIVISOR;
    room->size = 0;
    if (!codec->encoder || !irk_buffer_reserve(room, most)) {
        return content;
    }
    size_t size =
        ZSTD_compressCCtx(codec->encoder, room->data, most, content.data, content.size, COMPRESSION_LEVEL);
    return ZSTD_isError(size) ? content : (irk_string){room->data, size};
}

static bool has_name(irk_string content, irk_digest name) {
    return memcmp(irk_digest_of(content).bytes, name.bytes, IRK_DIGEST_SIZE) == 0;
}

irk_string irk_chunk_open(irk_chunk_codec *codec, irk_digest name, irk_string stored, irk_buffer *room) {
    if (has_name(stored, name)) {
        return stored;
    }
    uint64_t size = ZSTD_getFrameContentSize(stored.data, stored.size);
    codec->decoder = codec->decoder ? codec->decoder : irk_zstd_decoder_create(codec->context);
    room->size = 0;
    bool is_sound = size && size <= IRK_MAX_CHUNK_SIZE && codec->decoder && irk_buffer_reserve(room, size) &&
                    ZSTD_decompressDCtx(codec->decoder, room->data, size, stored.data, stored.size) == size &&
                    has_name((irk_string){room->data, size}, name);
    return is_sound ? (irk_string){room->data, size} : (irk_string){0};
}
