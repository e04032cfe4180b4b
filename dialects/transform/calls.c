#include "dialects/transform/calls.h"

#include "dialects/transform/script.h"

static irk_type signature_of(irk_op sequence) {
    return irk_attribute_type(irk_op_module(sequence), irk_op_attribute(sequence, "function_type"));
}

/* Some of the types of a sequence's signature, or of an op. */
typedef struct {
    irk_op op;
    irk_type (*type_at)(irk_op op, uint32_t position);
    uint32_t first;
    const char *role;
} type_list;

static irk_type input_type(irk_op sequence, uint32_t position) {
    return irk_type_input(irk_op_module(sequence), signature_of(sequence), position);
}

static irk_type output_type(irk_op sequence, uint32_t position) {
    return irk_type_result(irk_op_module(sequence), signature_of(sequence), position);
}

typedef enum {
    SAME_TYPES,
    SAME_KINDS,
} likeness;

static irk_status verify_alike(irk_op op, type_list left, type_list right, likeness wanted) {
    irk_module *module = irk_op_module(op);
    for (uint32_t i = 0;; i++) {
        irk_type one = left.type_at(left.op, left.first + i);
        irk_type other = right.type_at(right.op, right.first + i);
        if (!one.id || !other.id) {
            return one.id == other.id ? IRK_OK
                                      : irk_op_error(op, IRK_INVALID, "the %s and the %s differ in number",
                                                     left.role, right.role);
        }
        if (wanted == SAME_TYPES
                ? !irk_type_equal(module, one, other)
                : irk_handle_type_of(module, one).kind != irk_handle_type_of(module, other).kind) {
            return irk_op_error(op, IRK_INVALID, "the %s and the %s differ in type at #%u", left.role,
                                right.role, i);
        }
    }
}

/* The arguments of a sequence that is declared or called must say what happens to them. */
static irk_status verify_marks(irk_op op, irk_op sequence, bool are_required) {
    for (uint32_t i = 0; input_type(sequence, i).id; i++) {
        bool is_consumed = irk_script_argument_is_marked(sequence, i, "transform.consumed");
        bool is_read = irk_script_argument_is_marked(sequence, i, "transform.readonly");
        if (is_consumed == is_read && (is_read || are_required)) {
            return irk_op_error(
                op, IRK_INVALID,
                "argument #%u of @%.*s must be marked either transform.readonly or transform.consumed", i,
                IRK_SPELL(irk_symbol_name(sequence)));
        }
    }
    return IRK_OK;
}

static irk_status verify_sequence_body(irk_op op, irk_block body) {
    irk_op yield = irk_block_last_op(body);
    if (!irk_op_is(yield, "transform.yield")) {
        return irk_op_error(op, IRK_INVALID, "expected 'transform.yield' as terminator");
    }
    for (uint32_t i = 0; i < irk_block_argument_count(body); i++) {
        if (irk_script_argument_is_marked(op, i, "transform.readonly") &&
            irk_script_consumes_argument(irk_block_argument(body, i))) {
            return irk_op_error(op, IRK_INVALID,
                                "argument #%u is consumed in the body but is not marked as such", i);
        }
    }
    return verify_alike(yield, (type_list){yield, irk_op_operand_type, 0, "operands"},
                        (type_list){op, output_type, 0, "sequence's results"}, SAME_TYPES);
}

irk_status irk_verify_named_sequence(irk_op op) {
    irk_op table = {op.body, 0};
    for (irk_op outer = irk_op_parent(op); outer.index; outer = irk_op_parent(outer)) {
        if (irk_op_has_trait(outer, IRK_TRAIT_TRANSFORM)) {
            return irk_op_error(op, IRK_INVALID, "cannot be defined inside another transform op");
        }
        table = !table.index && irk_op_is_symbol_table(outer) ? outer : table;
    }
    if (table.index && !irk_script_flag(table, "transform.with_named_sequence")) {
        return irk_op_error(
            op, IRK_INVALID,
            "expects the parent symbol table to have the 'transform.with_named_sequence' attribute");
    }
    irk_block body = irk_op_entry_block(op, 0);
    irk_status status = verify_marks(op, op, !body.index);
    return status == IRK_OK && body.index ? verify_sequence_body(op, body) : status;
}

static irk_status find_callee(irk_op op, irk_symbol_tables *tables, irk_attribute reference, irk_op *callee) {
    *callee = irk_symbol_lookup_from(tables, op, reference);
    if (!irk_op_is(*callee, "transform.named_sequence")) {
        return irk_op_error(op, IRK_INVALID, "@%.*s does not reference a named transform sequence",
                            IRK_SPELL(irk_attribute_string(irk_op_module(op), reference)));
    }
    return verify_marks(op, *callee, true);
}

irk_status irk_verify_include(irk_op op, irk_symbol_tables *tables) {
    irk_op callee;
    if (find_callee(op, tables, irk_op_attribute(op, "target"), &callee) ||
        verify_alike(op, (type_list){op, irk_op_operand_type, 0, "operands"},
                     (type_list){callee, input_type, 0, "callee's arguments"}, SAME_TYPES)) {
        return IRK_INVALID;
    }
    return verify_alike(op, (type_list){op, irk_op_result_type, 0, "results"},
                        (type_list){callee, output_type, 0, "callee's results"}, SAME_KINDS);
}

static irk_status find_matcher(irk_op op, irk_symbol_tables *tables, irk_attribute reference,
                               irk_op *matcher) {
    if (find_callee(op, tables, reference, matcher)) {
        return IRK_INVALID;
    }
    for (uint32_t i = 0; input_type(*matcher, i).id; i++) {
        if (irk_script_argument_is_marked(*matcher, i, "transform.consumed")) {
            return irk_op_error(op, IRK_INVALID, "the matcher @%.*s must not consume its argument #%u",
                                IRK_SPELL(irk_symbol_name(*matcher)), i);
        }
    }
    return verify_alike(op, (type_list){op, irk_op_operand_type, 0, "operands"},
                        (type_list){*matcher, input_type, 0, "matcher's arguments"}, SAME_KINDS);
}

irk_status irk_verify_collect_matching(irk_op op, irk_symbol_tables *tables) {
    irk_op matcher;
    if (find_matcher(op, tables, irk_op_attribute(op, "matcher"), &matcher)) {
        return IRK_INVALID;
    }
    return verify_alike(op, (type_list){op, irk_op_result_type, 0, "results"},
                        (type_list){matcher, output_type, 0, "matcher's results"}, SAME_KINDS);
}

irk_status irk_verify_foreach_match(irk_op op, irk_symbol_tables *tables) {
    irk_module *module = irk_op_module(op);
    irk_attribute matchers = irk_op_attribute(op, "matchers");
    irk_attribute actions = irk_op_attribute(op, "actions");
    uint32_t count = irk_attribute_count(module, matchers);
    if (!count || count != irk_attribute_count(module, actions)) {
        return irk_op_error(op, IRK_INVALID, "expected as many matchers as actions, and at least one");
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_op matcher;
        irk_op action;
        if (find_matcher(op, tables, irk_array_element(module, matchers, i), &matcher) ||
            find_callee(op, tables, irk_array_element(module, actions, i), &action) ||
            verify_alike(op, (type_list){matcher, output_type, 0, "matcher's results"},
                         (type_list){action, input_type, 0, "action's arguments"}, SAME_KINDS) ||
            verify_alike(op, (type_list){action, output_type, 0, "action's results"},
                         (type_list){op, irk_op_result_type, 1, "forwarded results"}, SAME_KINDS)) {
            return IRK_INVALID;
        }
    }
    return IRK_OK;
}

enum {
    UNSEEN,
    ON_PATH,
    FINISHED,
};

/* A sequence, and how far the search has come in it. */
typedef struct {
    irk_op sequence;
    irk_op next;
} visit;

typedef struct {
    irk_context *context;
    irk_symbol_tables *tables;
    IRK_VECTOR(visit) path;
    irk_map marks;
} call_search;

static irk_status enter(call_search *search, irk_op sequence) {
    if (!irk_op_is(sequence, "transform.named_sequence")) {
        return IRK_OK;
    }
    uint64_t mark = irk_map_get(&search->marks, IRK_HANDLE_KEY(sequence));
    if (mark == ON_PATH) {
        return irk_op_error(sequence, IRK_INVALID,
                            "@%.*s includes itself: recursion not allowed in named sequences",
                            IRK_SPELL(irk_symbol_name(sequence)));
    }
    bool has_room = mark == FINISHED ||
                    (irk_map_set(search->context, &search->marks, IRK_HANDLE_KEY(sequence), ON_PATH) &&
                     irk_vector_push(search->context, &search->path, (visit){sequence, sequence}));
    return has_room ? IRK_OK : IRK_NO_MEMORY;
}

static irk_status search_from(call_search *search, irk_op start) {
    irk_status status = enter(search, start);
    while (status == IRK_OK && search->path.count) {
        visit *last = irk_vector_last(&search->path);
        irk_op op = last->next;
        if (!op.index) {
            irk_map_set(search->context, &search->marks, IRK_HANDLE_KEY(last->sequence), FINISHED);
            search->path.count--;
            continue;
        }
        last->next = irk_walk_next_pre_order(op, last->sequence);
        if (irk_op_is(op, "transform.include")) {
            status =
                enter(search, irk_symbol_lookup_from(search->tables, op, irk_op_attribute(op, "target")));
        }
    }
    return status;
}

irk_status irk_verify_no_recursion(irk_op table) {
    call_search search = {.context = irk_op_context(table),
                          .tables = irk_symbol_tables_create(irk_op_context(table))};
    irk_status status = search.tables ? IRK_OK : IRK_NO_MEMORY;
    IRK_FOR_EACH_OP(op, irk_op_entry_block(table, 0)) {
        status = status == IRK_OK ? search_from(&search, op) : status;
    }
    irk_symbol_tables_destroy(search.tables);
    irk_vector_free(search.context, &search.path);
    irk_map_free(search.context, &search.marks);
    return status;
}
