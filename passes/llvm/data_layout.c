/* Code is generated for the machine's own layout, so a module may state that one and no other. */
#include "ir/entries/parameters.h"
#include "ir/text/printer.h"
#include "passes/llvm/memref.h"

/* An entry of a #dlti.dl_spec. Its key is a type or a name. */
typedef struct {
    irk_attribute key;
    irk_attribute value;
} layout_entry;

/* An element of dense i64, or -1. */
static int64_t figure_of(irk_lowering *state, irk_attribute value, int64_t position) {
    const irk_node *node = irk_attribute_node(state->module, value);
    irk_type type = irk_node_type(node, 0);
    int64_t figure = -1;
    if (node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS &&
        position < irk_type_element_count(state->module, type) &&
        irk_element_size(state->module, irk_type_element(state->module, type)) == sizeof figure) {
        irk_dense_element(state->module, node, (uint64_t)position, &figure);
    }
    return figure;
}

/* A pointer has its size and then its alignment, and other types their alignment. All count bits. */
static bool type_agrees(irk_lowering *state, irk_type type, irk_attribute value) {
    const irk_node *node = irk_type_node(state->module, type);
    if (node->kind == IRK_TYPE_INDEX) {
        return irk_attribute_integer(state->module, value) == irk_type_width(state->module, type);
    }
    bool is_pointer = irk_node_is(node, "!llvm.ptr");
    LLVMTypeRef lowered =
        is_pointer ? LLVM(PointerTypeInContext)(
                         state->context, (uint16_t)irk_parameter_number(state->module, node, "addressSpace"))
                   : irk_abi_type(state, type);
    return lowered && figure_of(state, value, is_pointer) == 8 * (int64_t)irk_alignment_of(state, lowered) &&
           (!is_pointer || figure_of(state, value, 0) == irk_bit_size_of(state, lowered));
}

static bool setting_agrees(irk_lowering *state, irk_string name, irk_attribute value) {
    irk_string text = irk_attribute_string(state->module, value);
    int64_t number = irk_attribute_integer(state->module, value);
    if (irk_string_is(name, "dlti.endianness")) {
        return irk_string_is(text, "little");
    }
    if (irk_string_is(name, "dlti.mangling_mode")) {
        return irk_string_is(text, "e");
    }
    if (irk_string_is(name, "dlti.stack_alignment")) {
        return number == (state->is_for_gpu ? 32 : 128);
    }
    if (irk_string_is(name, "dlti.alloca_memory_space")) {
        return number == (state->is_for_gpu ? IRK_PRIVATE_POINTER : 0);
    }
    if (irk_string_is(name, "dlti.global_memory_space")) {
        return number == (state->is_for_gpu ? IRK_GLOBAL_POINTER : 0);
    }
    /* The legal widths only advise the optimizer. */
    return irk_string_is(name, "dlti.legal_int_widths") || !irk_string_starts_with(name, "dlti.");
}

static bool check_entry(irk_lowering *state, irk_op holder, layout_entry entry, bool is_index_only) {
    irk_module *module = state->module;
    irk_type type = irk_attribute_type(module, entry.key);
    bool is_setting = irk_attribute_kind(module, entry.key) == IRK_ATTRIBUTE_STRING;
    if ((is_index_only && irk_type_kind(module, type) != IRK_TYPE_INDEX) ||
        (is_setting ? setting_agrees(state, irk_attribute_string(module, entry.key), entry.value)
                    : type_agrees(state, type, entry.value))) {
        return true;
    }
    irk_buffer spelling = {.context = module->context};
    irk_spell_entry(module, entry.key.id, &spelling);
    irk_buffer_append_text(&spelling, " = ");
    irk_spell_entry(module, entry.value.id, &spelling);
    irk_refuse(state, holder, "its data layout has %s, unlike the machine's", irk_buffer_text(&spelling));
    irk_buffer_free(&spelling);
    return false;
}

/* MLIR finds a specification by its kind, under any name. */
static bool check_specification(irk_lowering *state, irk_op holder, irk_named_attribute attribute,
                                bool is_index_only) {
    irk_module *module = state->module;
    const irk_node *node = irk_attribute_node(module, attribute.value);
    if (!irk_node_is(node, "#dlti.dl_spec")) {
        const irk_entry_definition *meant = irk_definition_of_text(module, node);
        return !meant || !irk_string_is(meant->name, "#dlti.dl_spec") ||
               irk_refuse(state, holder, "irkit cannot read its data layout");
    }
    if (!is_index_only) {
        irk_use_named(state, holder, attribute.name);
    }
    const irk_node *entries = irk_parameter_of(module, node, "entries");
    bool agrees = true;
    for (uint32_t i = 0; i < entries->child_count && agrees; i++) {
        const irk_node *pair = irk_node_child(module, entries, i);
        layout_entry entry = {{irk_parameter_of(module, pair, "key")->id},
                              {irk_parameter_of(module, pair, "value")->id}};
        agrees = check_entry(state, holder, entry, is_index_only);
    }
    return agrees;
}

static bool check_specifications(irk_lowering *state, irk_op holder, bool is_index_only) {
    irk_attribute attributes = irk_op_discardable_attributes(holder);
    bool agrees = true;
    for (uint32_t i = 0; i < irk_attribute_count(state->module, attributes) && agrees; i++) {
        agrees = check_specification(state, holder, irk_dictionary_entry(state->module, attributes, i),
                                     is_index_only);
    }
    return agrees;
}

/* Whether the two triples have one architecture and system, whatever their vendors. */
static bool is_same_platform(irk_string stated, irk_string own) {
    irk_string architecture = irk_string_split(&own, '-');
    irk_string_split(&own, '-');
    return irk_string_equal(irk_string_split(&stated, '-'), architecture) && irk_string_contains(stated, own);
}

bool irk_check_data_layout(irk_lowering *state, irk_op module) {
    const char *own_triple = LLVM(GetTarget)(state->target);
    const char *own_layout = LLVM(GetDataLayoutStr)(state->target);
    irk_string triple =
        irk_attribute_string(state->module, irk_use_attribute(state, module, "llvm.target_triple"));
    irk_string layout =
        irk_attribute_string(state->module, irk_use_attribute(state, module, "llvm.data_layout"));
    if (triple.size && !is_same_platform(triple, irk_string_of(own_triple))) {
        return irk_refuse(state, module, "its 'llvm.target_triple' is not %s", own_triple);
    }
    if (layout.size && !irk_string_is(layout, own_layout)) {
        return irk_refuse(state, module, "its 'llvm.data_layout' is not \"%s\"", own_layout);
    }
    /* The modules further out are about the host, but their width of `index` holds inside too. */
    bool agrees = check_specifications(state, module, false);
    for (irk_op outer = irk_op_parent(module); outer.index && agrees; outer = irk_op_parent(outer)) {
        agrees = check_specifications(state, outer, true);
    }
    return agrees;
}
