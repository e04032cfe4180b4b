/* Code is generated for the machine's own layout, so a module may state that one and no other. */
#include "ir/support/characters.h"
#include "irkit/text.h"
#include "passes/llvm/memref.h"

#include <stdlib.h>

/* An entry of a #dlti.dl_spec, as it is spelled. */
typedef struct {
    irk_string key;
    irk_string value;
} layout_entry;

static irk_string trimmed(irk_string text) {
    while (text.size && strchr(" \t\r\n", text.data[0])) {
        text = irk_string_drop(text, 1);
    }
    while (text.size && strchr(" \t\r\n", text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

/* As irk_string_split, but it passes over strings and what stands in angle brackets. */
static irk_string split_outside_brackets(irk_string *rest, char separator) {
    const char *at = rest->data;
    const char *end = irk_string_end(*rest);
    while (at && at < end && *at != separator) {
        const char *next = *at == '<' ? irk_brackets_end(at, end) : at + 1;
        at = *at == '"' ? irk_quoted_end(at, end) : next;
    }
    irk_string first = irk_between(rest->data, at ? at : end);
    *rest = irk_string_drop(*rest, first.size + 1);
    return trimmed(first);
}

static irk_string inside_brackets(irk_string text) {
    irk_string_split(&text, '<');
    return trimmed((irk_string){text.data, text.size - (text.size > 0)});
}

static layout_entry take_entry(irk_string *list) {
    irk_string pair = split_outside_brackets(list, ',');
    bool is_long_form = irk_string_starts_with(pair, "#dlti.dl_entry");
    pair = is_long_form ? inside_brackets(pair) : pair;
    irk_string key = split_outside_brackets(&pair, is_long_form ? ',' : '=');
    return (layout_entry){key, trimmed(pair)};
}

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
static bool type_agrees(irk_lowering *state, layout_entry entry) {
    irk_type type = {0};
    irk_attribute value = {0};
    if (irk_type_parse(state->module, entry.key, &type) != IRK_OK ||
        irk_attribute_parse(state->module, entry.value, &value) != IRK_OK) {
        return false;
    }
    if (irk_type_kind(state->module, type) == IRK_TYPE_INDEX) {
        return irk_attribute_integer(state->module, value) == irk_type_width(state->module, type);
    }
    bool is_pointer = irk_string_starts_with(entry.key, "!llvm.ptr");
    irk_string space = inside_brackets(entry.key);
    LLVMTypeRef lowered =
        is_pointer ? LLVM(PointerTypeInContext)(state->context,
                                                space.size ? (uint16_t)strtoul(space.data, NULL, 10) : 0)
                   : irk_abi_type(state, type);
    return lowered && figure_of(state, value, is_pointer) == 8 * (int64_t)irk_alignment_of(state, lowered) &&
           (!is_pointer ||
            figure_of(state, value, 0) ==
                (int64_t)LLVM(SizeOfTypeInBits)(LLVM(GetModuleDataLayout)(state->target), lowered));
}

static bool entry_agrees(irk_lowering *state, layout_entry entry) {
    /* NULL where any value will do, since it only advises the optimizer. */
    static const char *const settings[][2] = {{"\"dlti.endianness\"", "\"little\""},
                                              {"\"dlti.mangling_mode\"", "\"e\""},
                                              {"\"dlti.stack_alignment\"", "128 : i64"},
                                              {"\"dlti.legal_int_widths\"", NULL}};
    for (size_t i = 0; i < IRK_COUNT_OF(settings); i++) {
        if (irk_string_is(entry.key, settings[i][0])) {
            return !settings[i][1] || irk_string_is(entry.value, settings[i][1]);
        }
    }
    return irk_string_starts_with(entry.key, "\"") ? !irk_string_starts_with(entry.key, "\"dlti.")
                                                   : type_agrees(state, entry);
}

/* MLIR finds the specification by its kind, under any name. */
static bool check_specification(irk_lowering *state, irk_op module, irk_named_attribute attribute) {
    irk_string spelling = irk_attribute_string(state->module, attribute.value);
    if (!irk_string_starts_with(spelling, "#dlti.dl_spec<") ||
        irk_attribute_kind(state->module, attribute.value) == IRK_ATTRIBUTE_STRING) {
        return true;
    }
    irk_use_named(state, module, attribute.name);
    for (irk_string list = inside_brackets(spelling); list.size;) {
        layout_entry entry = take_entry(&list);
        if (!entry_agrees(state, entry)) {
            return irk_refuse(state, module, "its data layout has %.*s = %.*s, unlike the machine's",
                              IRK_SPELL(entry.key), IRK_SPELL(entry.value));
        }
    }
    return true;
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
    irk_attribute attributes = irk_op_discardable_attributes(module);
    bool agrees = true;
    for (uint32_t i = 0; i < irk_attribute_count(state->module, attributes) && agrees; i++) {
        agrees = check_specification(state, module, irk_dictionary_entry(state->module, attributes, i));
    }
    return agrees;
}
