/* A canonical loop's name has, from the outside in, `_rN` for a region of an op that has several, `_sN` for
 * one of several ops with regions side by side, and `_dN` for a depth in a nest of loops. */
#include "dialects/omp/syntax.h"

#define LOOP "omp.canonical_loop"

/* Past these a name goes without its place, so that naming all loops takes linear time. */
enum {
    MOST_LEVELS = 32,
    MOST_STEPS = 4096,
};

/* The loop, or an op around it. */
typedef struct {
    uint32_t region;   /* The position of the region that it is in. */
    uint32_t position; /* Among the ops with regions in there. */
    uint32_t depth;    /* How many loops are around it, with nothing else to tell apart on the way. */
    bool has_other_regions;
    bool has_siblings;
    bool is_loop;
} level;

static level level_of(irk_op op, uint32_t *steps) {
    irk_op parent = irk_op_parent(op);
    irk_region region = irk_block_region(irk_op_block(op));
    level found = {.is_loop = irk_op_is(op, LOOP),
                   .has_other_regions =
                       irk_op_region_count(parent) > 1 && !irk_op_has_trait(parent, IRK_TRAIT_ISOLATED)};
    for (irk_region other = irk_op_region(parent, 0); !IRK_SAME(other, region) && ++*steps < MOST_STEPS;
         other = irk_region_next(other)) {
        found.region++;
    }
    uint32_t count = 0;
    for (irk_block block = irk_region_first_block(region); block.index && ++*steps < MOST_STEPS;
         block = irk_block_next(block)) {
        for (irk_op other = irk_block_first_op(block); other.index && ++*steps < MOST_STEPS;
             other = irk_op_next(other)) {
            found.position = IRK_SAME(other, op) ? count : found.position;
            count += irk_op_region_count(other) != 0;
        }
    }
    found.has_siblings = count > 1;
    return found;
}

/* Lists them from the loop outwards, as far as names are seen. Returns their number, or 0 past a limit. */
static uint32_t list_levels(irk_op loop, level *levels) {
    uint32_t count = 0;
    uint32_t steps = 0;
    for (irk_op op = loop; irk_op_parent(op).index && !irk_op_has_trait(op, IRK_TRAIT_ISOLATED);
         op = irk_op_parent(op)) {
        if (count == MOST_LEVELS) {
            return 0;
        }
        levels[count++] = level_of(op, &steps);
    }
    for (uint32_t i = count, depth = 0; i-- > 0;) {
        levels[i].depth = levels[i].has_other_regions || levels[i].has_siblings ? 0 : depth;
        depth = levels[i].depth + levels[i].is_loop;
    }
    return steps < MOST_STEPS ? count : 0;
}

static void append_place(irk_buffer *name, irk_op loop) {
    level levels[MOST_LEVELS];
    uint32_t count = list_levels(loop, levels);
    for (uint32_t i = count; i-- > 0;) {
        level at = levels[i];
        bool is_told_apart = i + 1 == count || at.has_other_regions || (i && levels[i - 1].depth);
        if (at.has_other_regions) {
            irk_buffer_format(name, "_r%u", at.region);
        }
        if (at.has_siblings || (at.is_loop && !is_told_apart)) {
            irk_buffer_format(name, at.depth ? "_d%u" : "_s%u", at.depth ? at.depth : at.position);
        }
    }
}

static void give_name(irk_printer *printer, irk_value value, irk_buffer *name) {
    printer->out.failed |= name->failed;
    irk_name_value(printer, value, irk_buffer_string(name));
    irk_buffer_free(name);
}

void irk_omp_name_variable(irk_printer *printer, irk_region body) {
    irk_buffer name = {.context = printer->module->context};
    irk_buffer_append_text(&name, "iv");
    append_place(&name, irk_region_parent(body));
    give_name(printer, irk_block_argument(irk_region_first_block(body), 0), &name);
}

/* Appends a name if the op generates the loop of this handle. */
static void append_generated(irk_buffer *name, irk_op op, irk_value handle, uint32_t *steps) {
    if (irk_op_is(op, LOOP) && IRK_SAME(irk_op_operand(op, 1), handle)) {
        irk_buffer_append_text(name, "canonloop");
        append_place(name, op);
    }
    uint32_t count =
        irk_op_is(op, "omp.tile") ? irk_op_part_span(op, (irk_part){IRK_OPERAND_PART, 0}).count : 0;
    for (uint32_t i = 0; i < count && !name->size && ++*steps < MOST_STEPS; i++) {
        if (IRK_SAME(irk_op_operand(op, i), handle)) {
            bool is_grid = i < count / 2;
            irk_buffer_format(name, is_grid ? "grid%u" : "intratile%u", 1 + i - (is_grid ? 0 : count / 2));
        }
    }
}

/* It walks on from the handle, because asking for uses changes a body that other threads may be printing. */
void irk_omp_name_handle(irk_printer *printer, irk_op op) {
    irk_buffer name = {.context = printer->module->context};
    irk_value handle = irk_op_result(op, 0);
    irk_op root = irk_op_parent(op);
    uint32_t steps = 0;
    for (; root.index && op.index && !name.size && ++steps < MOST_STEPS;
         op = irk_walk_next_pre_order(op, root)) {
        append_generated(&name, op, handle, &steps);
    }
    irk_buffer_append_text(&name, name.size ? "" : "cli");
    give_name(printer, handle, &name);
}
