/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "ir/analysis/structured.h"
#include "ir/entries/spelling.h"

#define MEMOIZED_MAPS "linalg.memoized_indexing_maps"

/* The ops that have `indexing_maps` now, each with the older ones that it stands for. */
static const char *const families[][3] = {
    {"linalg.matmul", "linalg.matmul_transpose_a", "linalg.matmul_transpose_b"},
    {"linalg.batch_matmul", "linalg.batch_matmul_transpose_a", "linalg.batch_matmul_transpose_b"},
    {"linalg.batch_reduce_matmul"},
};

/* The `m` and `r` that each case of `fmr` stands for. */
static const int64_t winograd_sizes[][2] = {{2, 3}, {4, 3}, {2, 5}};

static const char *const *family_of(const irk_draft *draft) {
    size_t family = 0;
    while (family + 1 < IRK_COUNT_OF(families) && !irk_string_starts_with(draft->name, families[family][0])) {
        family++;
    }
    return families[family];
}

static irk_attribute usual_maps(const irk_draft *draft, const irk_op_definition *row) {
    return irk_maps_of_letters(draft->module, row->facts->structured, (irk_attribute){0}, (irk_attribute){0});
}

static void outputs_down(irk_draft *draft) {
    if (!irk_array_integer(draft->module, irk_draft_get(draft, "operandSegmentSizes"), 1)) {
        irk_draft_refuse(draft, "in %s it needs an output", IRK_NEXT_VERSION(draft));
    }
}

static bool has_operand_of(const irk_draft *draft, irk_entry_kind kind) {
    for (uint32_t i = 0; i < irk_op_operand_count(draft->op) && draft->row->facts->structured; i++) {
        if (irk_type_kind(draft->module, irk_op_operand_type(draft->op, i)) == kind) {
            return true;
        }
    }
    return false;
}

static void operands_up(irk_draft *draft) {
    if (has_operand_of(draft, IRK_TYPE_TENSOR) && has_operand_of(draft, IRK_TYPE_MEMREF)) {
        irk_draft_refuse(draft, "in %s it cannot have both tensors and memrefs", IRK_NEXT_VERSION(draft));
    }
}

static void operands_down(irk_draft *draft) {
    if (has_operand_of(draft, IRK_TYPE_VECTOR)) {
        irk_draft_refuse(draft, "%s does not take a vector for one element", IRK_NEXT_VERSION(draft));
    }
}

static void unsigned_up(irk_draft *draft) {
    draft->name = IRK_LITERAL("linalg.matmul");
    irk_draft_set(draft, "cast", irk_attribute_of_text(draft->module, "#linalg.type_fn<cast_unsigned>"));
}

static void maps_up(irk_draft *draft) {
    irk_attribute maps = usual_maps(draft, draft->row);
    irk_attribute memoized = irk_draft_get(draft, MEMOIZED_MAPS);
    if (irk_draft_get(draft, "indexing_maps").id ||
        (memoized.id && !irk_attribute_equal(draft->module, memoized, maps))) {
        irk_draft_refuse(draft, "it has maps that its name does not imply in %s", IRK_THIS_VERSION(draft));
        return;
    }
    if (irk_draft_get(draft, "cast").id && !irk_row_slot(draft->row, IRK_LITERAL("cast"))) {
        irk_draft_refuse(draft, "its body does not follow its 'cast', as it would in %s",
                         IRK_NEXT_VERSION(draft));
        return;
    }
    irk_draft_set(draft, MEMOIZED_MAPS, (irk_attribute){0});
    irk_draft_set(draft, "indexing_maps", maps);
}

static void transposed_up(irk_draft *draft) {
    maps_up(draft);
    draft->name = irk_string_of(family_of(draft)[0]);
}

static void default_maps_down(irk_draft *draft) {
    if (!irk_draft_get(draft, "indexing_maps").id) {
        irk_draft_set(draft, "indexing_maps", usual_maps(draft, draft->row));
    }
}

/* The op takes the name that implies its maps. */
static void maps_down(irk_draft *draft) {
    default_maps_down(draft);
    irk_attribute maps = irk_draft_get(draft, "indexing_maps");
    const char *const *names = family_of(draft);
    for (size_t i = 0; i < IRK_COUNT_OF(families[0]) && names[i]; i++) {
        const irk_op_definition *row =
            irk_definition_find(draft->module->context, irk_string_of(names[i]), draft->next_version);
        if (row && irk_attribute_equal(draft->module, maps, usual_maps(draft, row))) {
            draft->name = row->name;
            irk_draft_set(draft, "indexing_maps", (irk_attribute){0});
            irk_draft_set(draft, MEMOIZED_MAPS, maps);
            return;
        }
    }
    irk_draft_refuse(draft, "%s has no named op with these 'indexing_maps'", IRK_NEXT_VERSION(draft));
}

/* For ops whose bodies differ between two releases only in how they convert the first input. */
static void require_uncast_input(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_type input = irk_op_operand_type(draft->op, 0);
    irk_type output = irk_op_operand_type(draft->op, irk_op_operand_count(draft->op) - 1);
    if (!irk_type_equal(module, irk_structured_element(module, input),
                        irk_structured_element(module, output))) {
        irk_draft_refuse(draft, "%s does not convert its first input to the output's element type as %s does",
                         IRK_NEXT_VERSION(draft), IRK_THIS_VERSION(draft));
    }
}

static void winograd_up(irk_draft *draft) {
    irk_module *module = draft->module;
    for (size_t i = 0; i < IRK_COUNT_OF(winograd_sizes); i++) {
        if (irk_attribute_integer(module, irk_draft_get(draft, "m")) == winograd_sizes[i][0] &&
            irk_attribute_integer(module, irk_draft_get(draft, "r")) == winograd_sizes[i][1]) {
            irk_draft_set(draft, "m", (irk_attribute){0});
            irk_draft_set(draft, "r", (irk_attribute){0});
            irk_draft_set(
                draft, "fmr",
                irk_integer_attribute(module, irk_integer_type(module, 32, IRK_SIGNLESS), (int64_t)i));
            return;
        }
    }
    irk_draft_refuse(draft, "%s has no 'fmr' for its 'm' and 'r'", IRK_NEXT_VERSION(draft));
}

static void winograd_down(irk_draft *draft) {
    irk_module *module = draft->module;
    uint64_t number = (uint64_t)irk_attribute_integer(module, irk_draft_get(draft, "fmr"));
    if (number >= IRK_COUNT_OF(winograd_sizes)) {
        irk_draft_refuse(draft, "its 'fmr' is no known case");
        return;
    }
    irk_type type = irk_integer_type(module, 64, IRK_SIGNLESS);
    irk_draft_set(draft, "fmr", (irk_attribute){0});
    irk_draft_set(draft, "m", irk_integer_attribute(module, type, winograd_sizes[number][0]));
    irk_draft_set(draft, "r", irk_integer_attribute(module, type, winograd_sizes[number][1]));
}

/* The body of a `map` that has the output's argument already is of 22, whatever else the producer allows. */
static void map_up(irk_draft *draft) {
    irk_block body = irk_op_entry_block(draft->op, 0);
    uint32_t count = irk_op_operand_count(draft->op);
    if (body.index && irk_block_argument_count(body) + 1 == count) {
        irk_type type = irk_structured_element(draft->module, irk_op_operand_type(draft->op, count - 1));
        irk_block_add_argument(body, type, irk_op_location(draft->op));
    }
}

static void map_down(irk_draft *draft) {
    irk_draft_look_around(draft);
    irk_block body = irk_op_entry_block(draft->op, 0);
    uint32_t count = irk_op_operand_count(draft->op);
    if (!body.index || !count || irk_block_argument_count(body) != count) {
        return;
    }
    if (irk_value_is_used(irk_block_argument(body, count - 1))) {
        irk_draft_refuse(draft, "in %s its body cannot read the output", IRK_NEXT_VERSION(draft));
    } else {
        irk_block_erase_argument(body, count - 1);
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(default_maps_down),
    IRK_RESTRUCTURING(map_down),
    IRK_RESTRUCTURING(map_up),
    IRK_RESTRUCTURING(maps_down),
    IRK_RESTRUCTURING(maps_up),
    IRK_RESTRUCTURING(operands_down),
    IRK_RESTRUCTURING(operands_up),
    IRK_RESTRUCTURING(outputs_down),
    IRK_RESTRUCTURING(require_uncast_input),
    IRK_RESTRUCTURING(transposed_up),
    IRK_RESTRUCTURING(unsigned_up),
    IRK_RESTRUCTURING(winograd_down),
    IRK_RESTRUCTURING(winograd_up),
};

const irk_hook_table irk_linalg_releases = {IRK_RESTRUCTURINGS(functions)};
