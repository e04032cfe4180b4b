#include "dialects/vhlo/ops.h"

#include "ir/ops/builder.h"
#include "ir/ops/parallel.h"

#define CAST "builtin.unrealized_conversion_cast"

enum {
    /* No op of VHLO has had more versions. */
    MOST_OP_VERSIONS = 2,
    LONGEST_SHOWN_ENTRY = 200,
};

/* What ops with the same labels all become. */
typedef struct {
    const irk_op_kind *kind; /* NULL if they stay as they are. */
    irk_op_attributes labels;
} outcome;

typedef struct {
    irk_vhlo_translator values;
    irk_module *module;
    irk_vhlo_direction direction;
    uint32_t flags;
    IRK_VECTOR(outcome) outcomes;
    irk_map halves; /* Numbers the pairs of a kind and properties. */
    irk_map outcome_positions;
    irk_op_vector others; /* The ops that stay. */
    bool has_shardy;
    irk_op first_host; /* Of an attribute that may stay only beside Shardy. */
    irk_entry first_guest;
    irk_map casts;
} translation;

static bool is_of(const irk_op_kind *kind, const char *dialect) {
    return irk_string_is(kind->dialect, dialect);
}

static void refuse(translation *state, irk_op op, const char *cause, irk_string detail) {
    if (irk_module_fail(state->module, IRK_UNSUPPORTED)) {
        irk_op_error(op, IRK_UNSUPPORTED, "cannot %s: %s%.*s",
                     state->direction == IRK_TO_VHLO ? "stand in a portable artifact" : "become StableHLO",
                     cause, (int)IRK_MIN(detail.size, (size_t)LONGEST_SHOWN_ENTRY), detail.data);
    }
}

static void refuse_entry(translation *state, irk_op op, irk_entry entry) {
    irk_buffer spelling = {.context = state->module->context};
    irk_spell_entry(state->module, entry, &spelling);
    refuse(state, op, "there is no counterpart of ", irk_buffer_string(&spelling));
    irk_buffer_free(&spelling);
}

static void meet_shardy(translation *state, irk_op op) {
    state->has_shardy = true;
    if (!(state->flags & IRK_VHLO_KEEPS_SHARDY)) {
        refuse(state, op, "Shardy needs version 1.11", IRK_LITERAL(""));
    }
}

static void judge_stranger(translation *state, irk_op op) {
    irk_entry stranger = state->values.stranger;
    state->values.stranger = 0;
    if (!stranger || (state->flags & IRK_VHLO_KEEPS_OTHERS)) {
        return;
    }
    bool may_stay = irk_vhlo_may_stay(state->module, stranger);
    if (may_stay && irk_node_is_foreign(irk_resolve(state->module, stranger))) {
        meet_shardy(state, op);
    } else if (!may_stay || !(state->flags & IRK_VHLO_KEEPS_SHARDY)) {
        refuse_entry(state, op, stranger);
    }
    if (!state->first_guest) {
        state->first_host = op;
        state->first_guest = stranger;
    }
}

const irk_op_definition *irk_vhlo_row_for(irk_context *context, const irk_op_kind *plain) {
    if (!plain->definition ||
        !(is_of(plain, "stablehlo") || irk_name_list_has("func.func,func.call,func.return", plain->name))) {
        return NULL;
    }
    irk_buffer name = {.context = context};
    const irk_op_definition *row = NULL;
    for (uint32_t version = MOST_OP_VERSIONS; version && !row; version--) {
        name.size = 0;
        irk_buffer_format(&name, "vhlo%s_v%u", plain->name.data + plain->dialect.size, version);
        row = irk_definition_find(context, irk_buffer_string(&name), IRK_NEWEST_RELEASE);
    }
    irk_buffer_free(&name);
    return row;
}

static const irk_op_kind *plain_kind_for(irk_op op, bool is_in_function) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    irk_module *module = irk_op_module(op);
    if (!kind->definition) {
        return NULL;
    }
    irk_string mnemonic = {kind->name.data + strlen("vhlo."), kind->name.size - strlen("vhlo._v1")};
    bool is_func = irk_name_list_has(is_in_function ? "func,call,return" : "func,call", mnemonic);
    irk_buffer name = {.context = module->context};
    irk_buffer_format(&name, "%s.%.*s", is_func ? "func" : "stablehlo", IRK_SPELL(mnemonic));
    const irk_op_kind *plain = irk_module_op_kind(module, irk_buffer_string(&name));
    irk_buffer_free(&name);
    const irk_op_definition *newest = plain ? irk_vhlo_row_for(module->context, plain) : NULL;
    return newest && irk_string_equal(newest->name, kind->name) ? plain : NULL;
}

/* NULL if the op stays, or is refused. */
static const irk_op_kind *counterpart_of(translation *state, irk_op op, bool is_in_function) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    if (state->direction == IRK_FROM_VHLO) {
        const irk_op_kind *plain = is_of(kind, "vhlo") ? plain_kind_for(op, is_in_function) : NULL;
        if (!plain && is_of(kind, "vhlo")) {
            refuse(state, op, "irkit does not know it", IRK_LITERAL(""));
        }
        return plain;
    }
    const irk_op_definition *row = irk_vhlo_row_for(state->module->context, kind);
    return row ? irk_module_op_kind(state->module, row->name) : NULL;
}

static outcome find_outcome(translation *state, irk_op op, bool is_in_function) {
    irk_module *module = state->module;
    const irk_op_kind *from = irk_op_kind_of(op);
    const irk_op_kind *to = counterpart_of(state, op, is_in_function);
    if (!to) {
        return (outcome){0};
    }
    if (irk_op_has_opaque_properties(op)) {
        refuse(state, op, "irkit cannot read its properties", IRK_LITERAL(""));
        return (outcome){0};
    }
    irk_vhlo_rows rows = state->direction == IRK_TO_VHLO ? (irk_vhlo_rows){from->definition, to->definition}
                                                         : (irk_vhlo_rows){to->definition, from->definition};
    irk_string culprit;
    irk_attribute all =
        irk_vhlo_translate_slots(&state->values, state->direction, rows,
                                 irk_attributes_merge(module, from, irk_op_attributes_of(op)), &culprit);
    judge_stranger(state, op);
    if (culprit.data) {
        refuse(state, op, "it lacks a valid ", culprit);
    }
    return (outcome){to, irk_attributes_split(module, to, all)};
}

static outcome outcome_of(translation *state, irk_op op) {
    irk_context *context = state->module->context;
    const irk_op_row *row = irk_op_row_of(op);
    bool is_in_function =
        irk_op_has_trait(op, IRK_TRAIT_TERMINATOR) && irk_op_has_trait(irk_op_parent(op), IRK_TRAIT_FUNCTION);
    uint64_t first_key = irk_pair((2 * (uint32_t)row->kind) + is_in_function, row->properties);
    uint64_t half = irk_map_get(&state->halves, first_key);
    if (!half) {
        half = state->halves.count + 1;
        irk_map_set(context, &state->halves, first_key, half);
    }
    uint64_t key = irk_pair((uint32_t)half, row->attributes.id);
    uint64_t position = irk_map_get(&state->outcome_positions, key);
    if (position) {
        return state->outcomes.items[position - 1];
    }
    outcome found = find_outcome(state, op, is_in_function);
    if (irk_vector_push(context, &state->outcomes, found)) {
        irk_map_set(context, &state->outcome_positions, key, state->outcomes.count);
    }
    return found;
}

static void retype(translation *state, irk_value value) {
    irk_value_set_type(
        value, (irk_type){irk_vhlo_translate(&state->values, state->direction, irk_value_type(value).id)});
}

static void retype_all(translation *state, irk_op op) {
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        retype(state, irk_op_result(op, i));
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                retype(state, irk_block_argument(block, i));
            }
        }
    }
    judge_stranger(state, op);
}

static void judge_other(translation *state, irk_op op) {
    bool is_kept =
        (state->flags & IRK_VHLO_KEEPS_OTHERS) && (irk_op_operand_count(op) || !irk_op_is(op, CAST));
    if (is_of(irk_op_kind_of(op), "sdy")) {
        meet_shardy(state, op);
    } else if (!is_kept) {
        refuse(state, op, "VHLO has no such op", IRK_LITERAL(""));
    }
}

static void translate_op(translation *state, irk_op op) {
    outcome result = outcome_of(state, op);
    if (result.kind) {
        irk_op_set_kind(op, result.kind, result.labels);
    } else if (irk_op_is(op, "builtin.module") || is_of(irk_op_kind_of(op), "vhlo")) {
        return;
    } else if (irk_vector_push(state->module->context, &state->others, op) &&
               state->direction == IRK_TO_VHLO) {
        judge_other(state, op);
        return;
    }
    retype_all(state, op);
}

/* One cast for each value, where it is defined. */
static irk_value cast_of(translation *state, irk_value value, irk_type type) {
    irk_value cast = {value.body, (uint32_t)irk_map_get(&state->casts, IRK_HANDLE_KEY(value))};
    if (!cast.index) {
        irk_op source = irk_value_defining_op(value);
        irk_builder builder = {source.index ? irk_after(source) : irk_at_start(irk_value_block(value)),
                               irk_value_location(value)};
        cast = irk_build_value(&builder, CAST, (irk_op_parts){IRK_OPERANDS(value), IRK_RESULTS(type)});
        irk_map_set(state->module->context, &state->casts, IRK_HANDLE_KEY(value), cast.index);
    }
    return cast;
}

/* The ops that stay keep builtin types, so casts join them to the rest. */
static void add_casts(translation *state, irk_op root) {
    IRK_WALK_PRE_ORDER(op, root) {
        irk_vhlo_direction direction = is_of(irk_op_kind_of(op), "vhlo") ? IRK_TO_VHLO : IRK_FROM_VHLO;
        for (uint32_t i = 0; i < irk_op_operand_count(op) && !irk_op_is(op, CAST); i++) {
            irk_type type = irk_op_operand_type(op, i);
            irk_type wanted = {irk_vhlo_translate(&state->values, direction, type.id)};
            if (!irk_type_equal(state->module, type, wanted)) {
                irk_op_set_operand(op, i, cast_of(state, irk_op_operand(op, i), wanted));
            }
        }
        judge_stranger(state, op);
    }
}

static void remove_casts(const translation *state) {
    for (uint32_t i = 0; i < state->others.count; i++) {
        irk_op op = state->others.items[i];
        irk_value source = irk_op_operand(op, 0);
        if (irk_op_is(op, CAST) && irk_op_operand_count(op) == 1 && irk_op_result_count(op) == 1 &&
            !IRK_SAME(source, irk_op_result(op, 0)) &&
            irk_type_equal(state->module, irk_value_type(source), irk_op_result_type(op, 0))) {
            irk_op_replace(op, &source, 1);
        }
    }
}

static void translate_root(translation *state, irk_op root) {
    irk_load_all(root);
    state->others.count = 0;
    for (irk_op op = root; op.index && irk_module_status(state->module) == IRK_OK;
         op = irk_walk_next_pre_order(op, root)) {
        translate_op(state, op);
    }
    if (state->others.count && irk_module_status(state->module) == IRK_OK) {
        state->direction == IRK_TO_VHLO ? add_casts(state, root) : remove_casts(state);
    }
}

irk_status irk_vhlo_translate_ops(irk_module *module, irk_vhlo_direction direction, uint32_t flags) {
    translation state = {
        .values = {.module = module}, .module = module, .direction = direction, .flags = flags};
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        translate_root(&state, root);
    }
    if (state.first_guest && !state.has_shardy) {
        refuse_entry(&state, state.first_host, state.first_guest);
    }
    irk_context *context = module->context;
    irk_vhlo_translator_free(&state.values);
    irk_vector_free(context, &state.outcomes);
    irk_vector_free(context, &state.others);
    irk_map_free(context, &state.halves);
    irk_map_free(context, &state.outcome_positions);
    irk_map_free(context, &state.casts);
    return irk_module_status(module);
}
