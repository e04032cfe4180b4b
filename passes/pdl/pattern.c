#include "passes/pdl/pattern.h"

#include "ir/entries/parameters.h"

typedef IRK_VECTOR(irk_pdl_native) native_list;

static void free_natives(irk_context *context, void *object) {
    native_list *natives = object;
    while (natives->count) {
        irk_free(context, irk_vector_pop(natives).name);
    }
    irk_vector_free(context, natives);
}

static native_list *natives_of(irk_context *context) {
    static const char key;
    return irk_context_attachment(context, &key, sizeof(native_list), free_natives);
}

static const irk_pdl_native *find_native(const native_list *natives, irk_string name) {
    for (uint32_t i = 0; natives && i < natives->count; i++) {
        if (irk_string_is(name, natives->items[i].name)) {
            return &natives->items[i];
        }
    }
    return NULL;
}

irk_status irk_pdl_register_constraint(irk_context *context, const char *name, irk_pdl_constraint *constraint,
                                       void *user) {
    native_list *natives = natives_of(context);
    if (!constraint || find_native(natives, irk_string_of(name))) {
        return irk_error(context, IRK_INVALID, (irk_place){0}, "the native constraint '%s' %s", name,
                         constraint ? "exists already" : "has no function");
    }
    irk_pdl_native native = {irk_copy_string(context, irk_string_of(name)), constraint, user};
    if (!natives || !native.name || !irk_vector_push(context, natives, native)) {
        irk_free(context, native.name);
        return IRK_NO_MEMORY;
    }
    return IRK_OK;
}

/* Binds a node for good to the attribute, the type or the types that it names. */
static irk_status bind_constant(irk_pdl_pattern *pattern, irk_pdl_node *node, const char *name) {
    irk_module *module = pattern->module;
    irk_attribute constant = irk_op_attribute(node->op, name);
    if (!constant.id) {
        return IRK_OK;
    }
    irk_status status = irk_op_module(node->op) == module
                            ? IRK_OK
                            : irk_attribute_import(module, irk_op_module(node->op), constant, &constant);
    node->is_bound = true;
    node->items =
        (irk_span){pattern->items.count, node->is_range ? irk_attribute_count(module, constant) : 1};
    for (uint32_t i = 0; i < node->items.count && status == IRK_OK; i++) {
        irk_pdl_item item = {.attribute = node->is_range ? irk_array_element(module, constant, i) : constant};
        if (node->kind == IRK_PDL_TYPE_NODE) {
            item.type = irk_attribute_type(module, item.attribute);
        }
        status = irk_vector_push(module->context, &pattern->items, item) ? IRK_OK : IRK_NO_MEMORY;
    }
    return status;
}

static irk_status describe_constraint(irk_pdl_node *node) {
    irk_string name = irk_attribute_string(irk_op_module(node->op), irk_op_attribute(node->op, "name"));
    const irk_pdl_native *native = find_native(natives_of(irk_op_context(node->op)), name);
    if (!native) {
        return irk_op_error(node->op, IRK_UNSUPPORTED, "calls '%.*s', which is not a registered constraint",
                            IRK_SPELL(name));
    }
    if (irk_op_result_count(node->op)) {
        return irk_op_error(node->op, IRK_UNSUPPORTED, "has results, which irkit's constraints cannot give");
    }
    node->native = *native;
    node->is_negated = irk_op_integer(node->op, "isNegated", false);
    return IRK_OK;
}

static irk_status describe(irk_pdl_pattern *pattern, irk_pdl_node *node) {
    irk_op op = node->op;
    irk_module *script = irk_op_module(op);
    switch (node->kind) {
    case IRK_PDL_OPERATION_NODE:
        node->name = irk_attribute_string(script, irk_op_attribute(op, "opName"));
        node->operand_count = irk_op_span(op, "operandValues").count;
        node->attribute_count = irk_op_span(op, "attributeValues").count;
        node->attribute_names = irk_op_attribute(op, "attributeValueNames");
        pattern->root = pattern->nodes.count;
        return IRK_OK;
    case IRK_PDL_RESULT_NODE:
        node->position = (uint32_t)irk_op_integer(op, "index", IRK_PDL_ALL_RESULTS);
        node->is_group = irk_op_is(op, "pdl.results");
        return IRK_OK;
    case IRK_PDL_TYPE_NODE:
        return bind_constant(pattern, node, node->is_range ? "constantTypes" : "constantType");
    case IRK_PDL_ATTRIBUTE_NODE:
        return bind_constant(pattern, node, "value");
    case IRK_PDL_CONSTRAINT_NODE:
        return describe_constraint(node);
    default:
        return IRK_OK;
    }
}

static bool find_node_kind(irk_op op, irk_pdl_node_kind *kind) {
    static const struct {
        const char *name;
        irk_pdl_node_kind kind;
    } kinds[] = {
        {"pdl.operation", IRK_PDL_OPERATION_NODE},
        {"pdl.operand", IRK_PDL_OPERAND_NODE},
        {"pdl.operands", IRK_PDL_OPERAND_NODE},
        {"pdl.result", IRK_PDL_RESULT_NODE},
        {"pdl.results", IRK_PDL_RESULT_NODE},
        {"pdl.type", IRK_PDL_TYPE_NODE},
        {"pdl.types", IRK_PDL_TYPE_NODE},
        {"pdl.attribute", IRK_PDL_ATTRIBUTE_NODE},
        {"pdl.apply_native_constraint", IRK_PDL_CONSTRAINT_NODE},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(kinds); i++) {
        if (irk_op_is(op, kinds[i].name)) {
            *kind = kinds[i].kind;
            return true;
        }
    }
    return false;
}

static irk_status add_node(irk_pdl_pattern *pattern, irk_op op, irk_map *numbers) {
    irk_context *context = pattern->module->context;
    const irk_node *type = irk_type_node(irk_op_module(op), irk_op_result_type(op, 0));
    irk_pdl_node node = {.op = op,
                         .is_range = irk_node_is(type, "!pdl.range"),
                         .inputs = {pattern->inputs.count, irk_op_operand_count(op)}};
    if (!find_node_kind(op, &node.kind) || !irk_op_kind_of(op)->definition) {
        return irk_op_error(op, IRK_UNSUPPORTED, "cannot be matched");
    }
    if (pattern->nodes.count == IRK_MAX_REGION_DEPTH) {
        return irk_op_error(op, IRK_LIMIT, "is past the %d ops that a pattern may have",
                            IRK_MAX_REGION_DEPTH);
    }
    for (uint32_t i = 0; i < node.inputs.count; i++) {
        uint32_t number = (uint32_t)irk_map_get(numbers, irk_op_operand(op, i).index);
        if (!number) {
            return irk_op_error(op, IRK_INVALID, "operand #%u is not defined earlier in the pattern", i);
        }
        if (!irk_vector_push(context, &pattern->inputs, number - 1)) {
            return IRK_NO_MEMORY;
        }
    }
    irk_status status = describe(pattern, &node);
    if (status == IRK_OK &&
        !(irk_vector_push(context, &pattern->nodes, node) &&
          irk_map_set(context, numbers, irk_op_result(op, 0).index, pattern->nodes.count))) {
        return IRK_NO_MEMORY;
    }
    return status;
}

static irk_status find_root(irk_pdl_pattern *pattern, irk_op rewrite, const irk_map *numbers) {
    irk_string rewriter = irk_attribute_string(irk_op_module(rewrite), irk_op_attribute(rewrite, "name"));
    if (!irk_string_is(rewriter, "transform.dialect")) {
        return irk_op_error(
            rewrite, IRK_UNSUPPORTED,
            "must be `with \"transform.dialect\"`: patterns only match here, and never rewrite");
    }
    /* Without a stated root it is the last operation, which no other can use. */
    irk_value root = irk_op_named_value(rewrite, "root", 0);
    pattern->root = root.index ? (uint32_t)irk_map_get(numbers, root.index) - 1 : pattern->root;
    if (pattern->root >= pattern->nodes.count ||
        pattern->nodes.items[pattern->root].kind != IRK_PDL_OPERATION_NODE) {
        return irk_op_error(rewrite, IRK_INVALID, "has no pdl.operation as its root");
    }
    return IRK_OK;
}

irk_status irk_pdl_pattern_prepare(irk_pdl_pattern *pattern, irk_op op, irk_module *payload) {
    irk_op rewrite = irk_block_last_op(irk_op_entry_block(op, 0));
    irk_map numbers = {0};
    irk_status status = IRK_OK;
    pattern->module = payload;
    IRK_FOR_EACH_OP(inner, irk_op_block(rewrite)) {
        if (status == IRK_OK && !IRK_SAME(inner, rewrite)) {
            status = add_node(pattern, inner, &numbers);
        }
    }
    status = status == IRK_OK ? find_root(pattern, rewrite, &numbers) : status;
    irk_map_free(payload->context, &numbers);
    return status;
}

void irk_pdl_pattern_free(irk_pdl_pattern *pattern) {
    void *vectors[] = {&pattern->nodes, &pattern->inputs, &pattern->root_kinds,
                       &pattern->items, &pattern->bound,  &pattern->arguments};
    for (size_t i = 0; i < IRK_COUNT_OF(vectors); i++) {
        irk_vector_free(pattern->module->context, vectors[i]);
    }
}
