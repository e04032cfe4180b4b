#include "test/ir/handles/world.h"

#include "irkit/memory.h"

uint32_t draw_below(world *w, uint32_t limit) {
    w->state = (w->state * 6364136223846793005ULL) + 1442695040888963407ULL;
    return (uint32_t)(((w->state >> 32U) * limit) >> 32U);
}

static bool is_wild(world *w) {
    return draw_below(w, 100) < w->wildness;
}

#define DEFINE_KEEP(name, pool)                                                                              \
    void keep_##name(world *w, const void *kept) {                                                           \
        uint32_t at = w->pool.count < POOL_SIZE ? w->pool.count++ : draw_below(w, POOL_SIZE);                \
        w->pool.items[at] = *(const irk_##name *)kept;                                                       \
    }

DEFINE_KEEP(op, ops)
DEFINE_KEEP(value, values)
DEFINE_KEEP(block, blocks)
DEFINE_KEEP(region, regions)
DEFINE_KEEP(attribute, attributes)
DEFINE_KEEP(type, types)
DEFINE_KEEP(properties, properties)

void keep_nothing(world *w, const void *kept) {
    (void)w;
    (void)kept;
}

static void learn_value(world *w, irk_value value) {
    irk_type type = irk_value_type(value);
    keep_value(w, &value);
    keep_type(w, &type);
}

static void learn_region(world *w, irk_region region) {
    keep_region(w, &region);
    for (irk_block block = irk_region_first_block(region); block.index; block = irk_block_next(block)) {
        keep_block(w, &block);
        for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
            learn_value(w, irk_block_argument(block, i));
        }
    }
}

static void learn_op(world *w, irk_op op) {
    irk_properties properties = irk_op_get_properties(op);
    irk_attribute all = irk_op_all_attributes(op);
    keep_op(w, &op);
    keep_properties(w, &properties);
    keep_attribute(w, &all);
    for (uint32_t i = 0; i < irk_attribute_count(properties.module, all); i++) {
        irk_attribute value = irk_dictionary_entry(properties.module, all, i).value;
        keep_attribute(w, &value);
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        learn_value(w, irk_op_result(op, i));
    }
    for (uint32_t i = 0; i < irk_op_region_count(op); i++) {
        learn_region(w, irk_op_region(op, i));
    }
}

void world_learn(world *w, irk_module *module) {
    irk_op root = irk_module_root(module);
    learn_region(w, irk_block_region(irk_module_top_block(module)));
    for (irk_op op = root; op.index; op = irk_walk_next_pre_order(op, root)) {
        learn_op(w, op);
    }
}

#define DRAW_FROM(pool) (w->pool.items[draw_below(w, w->pool.count)])

/* A wild handle is zeroed, none, or of any body of either module. */
#define DEFINE_DRAW(name, pool)                                                                              \
    irk_##name draw_##name(world *w) {                                                                       \
        irk_##name handle = DRAW_FROM(pool);                                                                 \
        if (is_wild(w)) {                                                                                    \
            uint32_t way = draw_below(w, 4);                                                                 \
            return (irk_##name){way ? handle.body : NULL, way > 1 ? handle.index : 0};                       \
        }                                                                                                    \
        for (int i = 0; i < 16 && (handle.body != w->focus || !handle.index); i++) {                         \
            handle = DRAW_FROM(pool);                                                                        \
        }                                                                                                    \
        return handle;                                                                                       \
    }

DEFINE_DRAW(op, ops)
DEFINE_DRAW(value, values)
DEFINE_DRAW(block, blocks)
DEFINE_DRAW(region, regions)

irk_position draw_position(world *w) {
    if (is_wild(w)) {
        return (irk_position){draw_block(w), draw_op(w)};
    }
    uint32_t way = draw_below(w, 4);
    return way < 2 ? (way ? irk_before : irk_after)(draw_op(w))
                   : (way == 2 ? irk_at_start : irk_at_end)(draw_block(w));
}

uint32_t draw_number(world *w) {
    static const uint32_t odd[] = {5, 8, 32, 64, 100, 1U << 31U, UINT32_MAX};
    return is_wild(w) ? odd[draw_below(w, IRK_COUNT_OF(odd))] : draw_below(w, 3);
}

int64_t draw_integer(world *w) {
    static const int64_t odd[] = {0, -1, -7, INT64_MAX, IRK_DYNAMIC};
    return is_wild(w) ? odd[draw_below(w, IRK_COUNT_OF(odd))] : 1 + draw_below(w, 3);
}

const char *draw_text(world *w) {
    static const char *const texts[] = {"",
                                        "value",
                                        "predicate",
                                        "sym_name",
                                        "main",
                                        "declared",
                                        "inner",
                                        "lhs",
                                        "nnan",
                                        "fastmath",
                                        "builtin",
                                        "blob",
                                        "x.new",
                                        "arith.addi",
                                        "func.func",
                                        "scf.for",
                                        "cf.br",
                                        "builtin.module",
                                        "operandSegmentSizes",
                                        "#arith.fastmath",
                                        "!llvm.ptr",
                                        "!llvm.array",
                                        "addressSpace",
                                        "numElements",
                                        "elementType"};
    return texts[draw_below(w, IRK_COUNT_OF(texts))];
}

irk_module *draw_module(world *w) {
    return is_wild(w) ? w->other : w->module;
}

/* Of the other sort, or any row of any table, in or just out of range. */
static uint32_t draw_wild_id(world *w) {
    switch (draw_below(w, 5)) {
    case 0:
        return DRAW_FROM(attributes).id;
    case 1:
        return DRAW_FROM(types).id;
    case 2:
        return draw_below(w, UINT32_MAX);
    default:
        return draw_below(w, 4) << 30U | draw_below(w, 200);
    }
}

irk_attribute draw_attribute(world *w) {
    return is_wild(w) ? (irk_attribute){draw_wild_id(w)} : DRAW_FROM(attributes);
}

irk_attribute draw_location(world *w) {
    return is_wild(w) ? draw_attribute(w) : irk_op_location(draw_op(w));
}

irk_type draw_type(world *w) {
    return is_wild(w) ? (irk_type){draw_wild_id(w)} : DRAW_FROM(types);
}

const irk_op_kind *draw_kind(world *w) {
    if (is_wild(w)) {
        return draw_below(w, 4) ? irk_module_op_kind(draw_module(w), irk_string_of(draw_text(w))) : NULL;
    }
    return irk_op_get_properties(draw_op(w)).kind;
}

irk_properties draw_properties(world *w) {
    if (is_wild(w)) {
        return draw_below(w, 4) ? (irk_properties){draw_module(w), draw_kind(w), draw_wild_id(w)}
                                : (irk_properties){0};
    }
    return DRAW_FROM(properties);
}

irk_accessor draw_accessor(world *w) {
    irk_accessor accessor = {draw_module(w), draw_kind(w), (irk_part_kind)draw_below(w, 6), draw_number(w)};
    if (is_wild(w)) {
        return draw_below(w, 4) ? accessor : (irk_accessor){0};
    }
    return irk_accessor_at(accessor.module, accessor.kind, accessor.role, accessor.position);
}

irk_resource draw_resource(world *w) {
    irk_resource resource = {irk_string_of("builtin"),   irk_string_of("blob"), IRK_RESOURCE_BLOB, true, 4,
                             irk_string_of(draw_text(w))};
    if (is_wild(w)) {
        resource.group = irk_string_of(draw_text(w));
        resource.key = irk_string_of(draw_text(w));
        resource.kind = (irk_resource_kind)draw_below(w, 4);
        resource.has_value = draw_below(w, 2);
        resource.alignment = draw_number(w);
    }
    return resource;
}

irk_tensor *draw_tensor(world *w, irk_tensor *tensor) {
    for (int i = 0; i < 16 && !irk_attribute_tensor(draw_module(w), draw_attribute(w), tensor); i++) {
    }
    return tensor;
}

irk_affine *draw_affine(world *w, irk_affine *map, irk_affine_term *terms, irk_affine_result *results) {
    for (uint32_t i = 0; i < LIST_SIZE; i++) {
        terms[i] = (irk_affine_term){draw_below(w, i < 2 ? 3 : 9), draw_number(w), draw_number(w)};
        results[i] = (irk_affine_result){draw_number(w), draw_below(w, 2)};
    }
    *map = (irk_affine){draw_number(w), draw_number(w), draw_below(w, LIST_SIZE), LIST_SIZE, results, terms};
    return map;
}
