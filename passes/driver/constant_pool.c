#include "passes/driver/constant_pool.h"

#include "ir/ops/properties.h"
#include "passes/driver/bodies.h"

static bool is_gathered(const irk_constant_pool *pool, irk_op op) {
    return op.index < pool->is_gathered.count && pool->is_gathered.items[op.index];
}

static void note_changed(void *user, irk_op op) {
    irk_constant_pool *pool = user;
    if (op.body == irk_body_inside(pool->root) && is_gathered(pool, op)) {
        pool->is_gathered.items[op.index] = false;
    }
}

static void note_inserted(void *user, irk_op op) {
    irk_constant_pool *pool = user;
    note_changed(pool, op);
    pool->is_interrupted |= is_gathered(pool, irk_op_next(op)) && !irk_op_has_trait(op, IRK_TRAIT_CONSTANT);
}

void irk_constant_pool_attach(irk_constant_pool *pool, irk_op root) {
    pool->root = root;
    pool->listener = (irk_listener){
        .user = pool, .inserted = note_inserted, .modified = note_changed, .erasing = note_changed};
    irk_body_add_listener(irk_body_inside(root), &pool->listener);
}

void irk_constant_pool_detach(irk_constant_pool *pool) {
    irk_body_remove_listener(irk_body_inside(pool->root), &pool->listener);
    irk_map_free(irk_op_context(pool->root), &pool->ops_by_hash);
    pool->is_gathered.count = 0;
    pool->is_interrupted = false;
}

void irk_constant_pool_free(irk_context *context, irk_constant_pool *pool) {
    irk_vector_free(context, &pool->is_gathered);
}

typedef struct {
    uint32_t block;
    uint32_t kind;
    irk_entry value;
    irk_entry type;
} constant_key;

static constant_key key_of(irk_op constant, irk_block home) {
    irk_module *module = irk_op_module(constant);
    irk_entry value = irk_op_properties(constant)->id;
    return (constant_key){home.index, irk_op_row_of(constant)->kind,
                          value ? value : irk_attribute_node(module, irk_op_row_of(constant)->attributes)->id,
                          irk_type_node(module, irk_op_result_type(constant, 0))->id};
}

static irk_block home_of(const irk_constant_pool *pool, irk_op op) {
    for (irk_op parent = irk_op_parent(op);
         !IRK_SAME(parent, pool->root) && irk_op_kind_of(parent)->definition; parent = irk_op_parent(op)) {
        op = parent;
    }
    return irk_region_first_block(irk_block_region(irk_op_block(op)));
}

static void settle(irk_constant_pool *pool, irk_op constant, irk_block home) {
    irk_op previous = irk_op_previous(constant);
    bool is_in_place = IRK_SAME(irk_op_block(constant), home) &&
                       (!previous.index || (is_gathered(pool, previous) && !pool->is_interrupted));
    if (!is_in_place) {
        irk_op_move(constant, irk_at_start(home), NULL);
    }
    if (constant.index < pool->is_gathered.count ||
        irk_vector_resize(irk_op_context(constant), &pool->is_gathered, constant.body->rows.ops.count)) {
        pool->is_gathered.items[constant.index] = true;
    }
}

void irk_constant_pool_gather(irk_constant_pool *pool, irk_op constant) {
    if (is_gathered(pool, constant) || irk_op_result_count(constant) != 1 || irk_op_operand_count(constant)) {
        return;
    }
    irk_block home = home_of(pool, constant);
    constant_key key = key_of(constant, home);
    uint64_t hash =
        irk_hash_mix(irk_hash_mix(0, irk_pair(key.block, key.kind)), irk_pair(key.value, key.type)) >> 1U;
    irk_op known = {constant.body, (uint32_t)irk_map_get(&pool->ops_by_hash, hash)};
    constant_key known_key =
        is_gathered(pool, known) ? key_of(known, irk_op_block(known)) : (constant_key){0};
    if (memcmp(&key, &known_key, sizeof key) != 0) {
        irk_map_set(irk_op_context(constant), &pool->ops_by_hash, hash, constant.index);
        settle(pool, constant, home);
        return;
    }
    if (pool->is_interrupted) {
        settle(pool, known, home);
    }
    irk_value value = irk_op_result(known, 0);
    irk_op_replace(constant, &value, 1);
}
