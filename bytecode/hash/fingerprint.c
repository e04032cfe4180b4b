/* A hash of all that a module's output can keep of it. */
#include "bytecode/format/format.h"
#include "bytecode/hash/hasher.h"

irk_status irk_module_fingerprint(irk_module *module, uint32_t flags, irk_hash *hash) {
    irk_hasher hasher = irk_hasher_start(module, flags | IRK_HASH_SPELLING);
    irk_buffer parts = {.context = module->context};
    irk_write_digest(&parts, irk_hash_module(&hasher));
    irk_write_blob(&parts, module->producer);
    irk_write_varint(&parts, module->format);
    irk_write_digest(&parts, irk_digest_of(module->envelope));
    irk_digest_spell(irk_digest_of(irk_buffer_string(&parts)), hash->hex);
    hash->follows_content = !hasher.met_opaque;
    irk_buffer_free(&parts);
    irk_hasher_free(&hasher);
    return irk_module_status(module);
}
