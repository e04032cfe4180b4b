#include "bytecode/write/patches.h"

enum {
    STEP_SIZE = 1 << 22,
    PACKED_SIZE = 1 << 15,
};

bool irk_patches_add(irk_context *context, irk_patches *patches, irk_entry node, irk_patch patch) {
    return patch.replacement && irk_vector_push(context, &patches->items, patch) &&
           irk_map_set(context, &patches->positions, node, patches->items.count);
}

const irk_patch *irk_patches_find(const irk_patches *patches, irk_entry node) {
    uint64_t position = patches ? irk_map_get(&patches->positions, node) : 0;
    return position ? &patches->items.items[position - 1] : NULL;
}

void irk_patches_free(irk_context *context, irk_patches *patches) {
    irk_map_free(context, &patches->positions);
    irk_vector_free(context, &patches->items);
}

void irk_patches_release(const irk_patches *patches, irk_string bytes) {
    if (patches && patches->release) {
        patches->release(patches->user, bytes.data, bytes.size);
    }
}

static bool send_packed(irk_string booleans, irk_sink *sink, void *user) {
    bool is_going = true;
    for (; booleans.size && is_going; booleans = irk_string_drop(booleans, 8 * PACKED_SIZE)) {
        uint8_t bits[PACKED_SIZE];
        size_t count = IRK_MIN(booleans.size, 8 * sizeof bits);
        memset(bits, 0, (count + 7) / 8);
        for (size_t i = 0; i < count; i++) {
            bits[i / 8] |= (uint8_t)((unsigned)(booleans.data[i] != 0) << (i % 8));
        }
        is_going = sink(user, bits, (count + 7) / 8);
    }
    return is_going;
}

bool irk_piece_send(irk_piece piece, const irk_patches *patches, irk_sink *sink, void *user) {
    size_t most = patches ? STEP_SIZE : SIZE_MAX;
    bool is_going = true;
    for (irk_string rest = piece.bytes; rest.size && is_going; rest = irk_string_drop(rest, most)) {
        irk_string step = {rest.data, IRK_MIN(rest.size, most)};
        is_going = piece.packs ? send_packed(step, sink, user) : sink(user, step.data, step.size);
        irk_patches_release(patches, step);
    }
    return is_going;
}
