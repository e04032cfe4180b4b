/* The notation in which guides give parts; see irk_give. */
#include "fuzz/generate/rows/plan.h"
#include "ir/entries/spelling.h"
#include "irkit/text.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    /* Every count of alternatives up to 6 divides it. */
    ALTERNATIVE_COUNT = 60,
    MOST_NAME_SIZE = 64,
};

static void append_alternative(irk_plan *plan, irk_string list, irk_buffer *out) {
    irk_variables *variables = &plan->variables;
    if (!variables->alternative) {
        variables->alternative = 1 + irk_draw_below(&plan->sketch, ALTERNATIVE_COUNT);
    }
    uint32_t count = 1;
    for (size_t i = 0; i < list.size; i++) {
        count += list.data[i] == '|';
    }
    for (uint32_t left = variables->alternative % count; left; left--) {
        irk_string_split(&list, '|');
    }
    irk_buffer_append_string(out, irk_string_split(&list, '|'));
}

static void choose_alternatives(irk_plan *plan, irk_string text, irk_buffer *out) {
    while (text.size) {
        irk_buffer_append_string(out, irk_string_split(&text, '{'));
        if (text.size) {
            append_alternative(plan, irk_string_split(&text, '}'), out);
        }
    }
}

static void bind(irk_plan *plan, char letter, irk_type type) {
    irk_type *known = &plan->variables.types[letter - 'A'];
    *known = known->id ? *known : type;
}

static irk_type draw_shape(irk_plan *plan, irk_entry_kind kind, uint32_t least_rank, uint32_t most_rank) {
    irk_outline outline = irk_draw_outline(&plan->sketch, kind, least_rank, most_rank, 0);
    bind(plan, 'E', outline.element);
    return irk_outline_type(plan->sketch.module, &outline);
}

static irk_type draw_variable(irk_plan *plan, char letter) {
    irk_module *module = plan->sketch.module;
    irk_entry_kind kind = letter == 'F' || letter == 'G' ? IRK_TYPE_FLOAT : IRK_TYPE_INTEGER;
    irk_type element = plan->variables.types['E' - 'A'];
    const irk_node *node = irk_type_node(module, element);
    switch (letter) {
    case 'D':
    case 'E':
        return irk_draw_number_type(plan, IRK_ABSENT);
    case 'F':
    case 'I':
        /* The shape may have come from a value that the op can then take. */
        return node->kind == kind && (kind == IRK_TYPE_FLOAT || node->numbers[1] == IRK_SIGNLESS)
                   ? element
                   : irk_draw_number_type(plan, kind);
    case 'G':
    case 'J':
        return irk_draw_number_type(plan, kind);
    case 'S':
    case 'T':
        return draw_shape(plan, IRK_TYPE_TENSOR, 0, 4);
    case 'V':
    case 'L':
        return draw_shape(plan, IRK_TYPE_VECTOR, 1, letter == 'L' ? 1 : 3);
    default:
        return irk_draw_type(&plan->sketch);
    }
}

static irk_type type_variable(irk_plan *plan, char letter) {
    if (!plan->variables.types[letter - 'A'].id) {
        bind(plan, letter, draw_variable(plan, letter));
    }
    return plan->variables.types[letter - 'A'];
}

static int64_t size_variable(irk_plan *plan, char letter) {
    irk_variables *variables = &plan->variables;
    uint32_t position = (uint32_t)(letter - 'a');
    if (!(variables->known_sizes >> position & 1U)) {
        variables->sizes[position] =
            irk_draw_size(&plan->sketch, letter <= 'm' ? IRK_DRAW_STATIC | IRK_DRAW_FILLED : 0);
        variables->known_sizes |= 1U << position;
    }
    return variables->sizes[position];
}

static void append_size(int64_t size, bool is_scalable, irk_buffer *out) {
    if (size == IRK_DYNAMIC) {
        irk_buffer_append_text(out, "?");
    } else {
        irk_buffer_format(out, is_scalable ? "[%" PRId64 "]" : "%" PRId64, size);
    }
}

static void append_variable(irk_plan *plan, char letter, irk_buffer *out) {
    if (letter >= 'a') {
        append_size(size_variable(plan, letter), false, out);
        return;
    }
    irk_type type = type_variable(plan, letter);
    if (!strchr("STVL", letter)) {
        if (type.id) {
            irk_spell_entry(plan->sketch.module, type.id, out);
        }
        return;
    }
    irk_outline outline = irk_outline_of(plan->sketch.module, type);
    if (outline.kind == IRK_TYPE_UNRANKED_TENSOR || outline.kind == IRK_TYPE_UNRANKED_MEMREF) {
        irk_buffer_append_text(out, "*x");
    }
    for (uint32_t i = 0; i < outline.rank; i++) {
        append_size(outline.sizes[i], outline.scalable[i], out);
        irk_buffer_append_text(out, letter == 'L' ? "" : "x");
    }
}

/* 0 if the text, with its variables put in, is no attribute or type. */
static irk_entry read_entry(irk_plan *plan, irk_string text, bool is_type) {
    irk_module *module = plan->sketch.module;
    if (is_type && text.size == 2 && text.data[0] == '$') {
        return type_variable(plan, text.data[1]).id;
    }
    irk_buffer filled = {.context = module->context};
    while (text.size) {
        irk_buffer_append_string(&filled, irk_string_split(&text, '$'));
        if (text.size) {
            append_variable(plan, text.data[0], &filled);
            text = irk_string_drop(text, 1);
        }
    }
    irk_type type = {0};
    irk_attribute attribute = {0};
    irk_string whole = irk_string_of(irk_buffer_text(&filled));
    is_type ? irk_type_parse(module, whole, &type) : irk_attribute_parse(module, whole, &attribute);
    irk_buffer_free(&filled);
    return is_type ? type.id : attribute.id;
}

irk_type irk_sketch_type(irk_sketch *sketch, const char *text) {
    irk_buffer chosen = {.context = sketch->module->context};
    choose_alternatives(irk_plan_of(sketch), irk_string_of(text), &chosen);
    irk_type type = {read_entry(irk_plan_of(sketch), irk_buffer_string(&chosen), true)};
    irk_buffer_free(&chosen);
    return type;
}

static void give_drawn(irk_plan *plan, irk_part part) {
    const irk_group *group = irk_part_group(plan->sketch.row, part);
    if (part.kind == IRK_SLOT_PART) {
        plan->slots[part.position] =
            irk_plan_draw_slot(plan, &plan->sketch.row->slots[part.position], (irk_type){0});
        return;
    }
    irk_type type = group && group->arity != IRK_VARIADIC ? irk_plan_type(plan, part, 0) : (irk_type){0};
    type = type.id ? type : irk_plan_draw_member(plan, part);
    irk_outline outline = irk_outline_of(plan->sketch.module, type);
    bind(plan, 'A', type);
    bind(plan, 'E', outline.element);
    if (outline.kind) {
        bind(plan, outline.kind == IRK_TYPE_VECTOR ? 'V' : 'S', type);
    }
}

static uint32_t count_dimensions(irk_plan *plan, irk_string other, bool only_dynamic) {
    const irk_node *node =
        irk_type_node(plan->sketch.module, irk_plan_type(plan, irk_plan_part(plan, other), 0));
    uint32_t count = 0;
    for (uint32_t i = 0; irk_node_is_ranked(node) && i < node->number_count; i++) {
        count += !only_dynamic || node->numbers[i] == IRK_DYNAMIC;
    }
    return count;
}

static void give_one(irk_plan *plan, irk_string text) {
    irk_sketch *sketch = &plan->sketch;
    irk_string word = irk_string_split(&text, ' ');
    irk_string sign = irk_string_split(&text, ' ');
    irk_part part = irk_plan_part(plan, word);
    char name[MOST_NAME_SIZE];
    (void)snprintf(name, sizeof name, "%.*s", IRK_SPELL(word));
    if (!sign.size) {
        give_drawn(plan, part);
    } else if (sign.data[0] == ':') {
        irk_give_type(sketch, name, (irk_type){read_entry(plan, text, true)});
    } else if (sign.data[0] == '=') {
        irk_attribute value = {read_entry(plan, text, false)};
        (part.kind == IRK_OPERAND_PART ? irk_give_constant : irk_give_attribute)(sketch, name, value);
    } else {
        irk_give_indices(sketch, name, count_dimensions(plan, text, sign.data[0] == '?'));
    }
}

void irk_give(irk_sketch *sketch, const char *parts) {
    irk_plan *plan = irk_plan_of(sketch);
    irk_buffer chosen = {.context = sketch->module->context};
    choose_alternatives(plan, irk_string_of(parts), &chosen);
    for (irk_string rest = irk_buffer_string(&chosen); rest.size && irk_plan_require(plan, !chosen.failed);) {
        irk_string item = irk_string_split(&rest, ';');
        item = irk_string_drop(item, irk_string_starts_with(item, " "));
        if (item.size) {
            give_one(plan, item);
        }
    }
    irk_buffer_free(&chosen);
}

void irk_give_formatted(irk_sketch *sketch, const char *format, ...) {
    irk_buffer parts = {.context = sketch->module->context};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&parts, format, arguments);
    va_end(arguments);
    irk_give(sketch, irk_buffer_text(&parts));
    irk_buffer_free(&parts);
}
