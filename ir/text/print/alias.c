/* Names and orders aliases as mlir-opt does: the least nested first, then types before attributes, then by
 * stem, then by first use. */
#include "ir/text/print/internal.h"

#include <stdlib.h>

/* An entry that has an alias or holds one. */
struct irk_alias {
    irk_string stem; /* Empty if it only holds one. */
    size_t text_offset;
    size_t text_size;
    irk_entry node;
    uint32_t number;
    uint32_t depth;
    uint32_t first_child;
    uint32_t child_count;
    bool is_type;
    bool may_follow;
    bool is_in_place; /* Its text stands for it. */
};

/* Counted from 1; 0 if it has none yet. */
static uint32_t row_of(const irk_aliases *aliases, irk_entry node) {
    uint32_t index = irk_entry_row(node);
    return index < aliases->rows_by_node->count ? aliases->rows_by_node->items[index] : 0;
}

static bool keep_row(irk_context *context, irk_aliases *aliases, const struct irk_alias *row) {
    irk_index_vector *rows_by_node = aliases->rows_by_node;
    uint32_t index = irk_entry_row(row->node);
    if ((index >= rows_by_node->count && !irk_vector_resize(context, rows_by_node, index + 1)) ||
        !irk_vector_push(context, &aliases->rows, *row)) {
        return false;
    }
    rows_by_node->items[index] = aliases->rows.count;
    return true;
}

static void make_precede(irk_aliases *aliases, uint32_t position) {
    struct irk_alias *row = &aliases->rows.items[position];
    if (row->may_follow) {
        row->may_follow = false;
        for (uint32_t i = 0; i < row->child_count; i++) {
            irk_entry child = aliases->children.items[row->first_child + i];
            make_precede(aliases, row_of(aliases, child) - 1);
        }
    }
}

/* Spells the node, for its definition and to learn which of its parts have aliases. */
static void add_row(irk_printer *printer, irk_aliases *aliases, irk_visit visit) {
    irk_visit_vector *visits = &printer->tables->visits;
    const irk_node *node = irk_resolve(printer->module, visit.node);
    size_t start = printer->out.size;
    uint32_t visit_count = visits->count;
    if (irk_expansion_enter(printer, node)) {
        irk_print_node(printer, node, IRK_TYPE_ALWAYS);
    }
    irk_expansion_leave(printer);
    struct irk_alias row = {
        .stem = irk_alias_stem(printer, node),
        .node = visit.node,
        .text_offset = aliases->texts.size,
        .text_size = printer->out.size - start,
        .first_child = aliases->children.count,
        .child_count = visits->count - visit_count,
        .is_type = irk_node_is_type(node),
        .may_follow = visit.may_follow,
        /* Other entries keep their aliases, since shared parts could make their text exponentially long. */
        .is_in_place = visit.is_aside &&
                       (node->kind == IRK_ATTRIBUTE_AFFINE_MAP || node->kind == IRK_ATTRIBUTE_INTEGER_SET)};
    if (row.stem.size) {
        irk_buffer_append(&aliases->texts, printer->out.data + start, row.text_size);
    }
    for (uint32_t i = visit_count; i < visits->count; i++) {
        irk_printer_push(printer, &aliases->children, visits->items[i].node);
    }
    printer->out.size = start;
    visits->count = visit_count;
    irk_printer_check(printer, !aliases->texts.failed && keep_row(printer->module->context, aliases, &row));
}

/* Returns the entry's depth. The recursion is at most IRK_MAX_ENTRY_DEPTH deep. */
static uint32_t take_visit(irk_printer *printer, irk_aliases *aliases, irk_visit visit) {
    uint32_t known = row_of(aliases, visit.node);
    if (printer->out.failed) {
        return 0;
    }
    if (known) {
        if (!visit.may_follow) {
            make_precede(aliases, known - 1);
        }
        return aliases->rows.items[known - 1].depth;
    }
    uint32_t position = aliases->rows.count;
    add_row(printer, aliases, visit);
    if (printer->out.failed) {
        return 0;
    }
    struct irk_alias row = aliases->rows.items[position];
    uint32_t depth = 0;
    for (uint32_t i = 0; i < row.child_count; i++) {
        irk_visit child = {aliases->children.items[row.first_child + i], visit.may_follow, visit.is_aside};
        uint32_t child_depth = take_visit(printer, aliases, child);
        depth = IRK_MAX(depth, child_depth);
    }
    aliases->rows.items[position].depth = depth + 1;
    return depth + 1;
}

static int compare_rows(const void *left_position, const void *right_position, void *user) {
    const irk_aliases *aliases = user;
    const struct irk_alias *left = &aliases->rows.items[*(const uint32_t *)left_position];
    const struct irk_alias *right = &aliases->rows.items[*(const uint32_t *)right_position];
    if (left->depth != right->depth) {
        return left->depth < right->depth ? -1 : 1;
    }
    if (left->is_type != right->is_type) {
        return right->is_type - left->is_type;
    }
    int order = left->stem.data == right->stem.data ? 0 : irk_string_compare(left->stem, right->stem);
    return order ? order : (left > right) - (left < right);
}

static void take_visits(irk_printer *printer, irk_aliases *aliases, bool are_aside) {
    for (uint32_t i = 0; i < printer->tables->visits.count; i++) {
        if (printer->tables->visits.items[i].is_aside == are_aside) {
            take_visit(printer, aliases, printer->tables->visits.items[i]);
        }
    }
}

void irk_aliases_collect(irk_printer *printer, irk_aliases *aliases) {
    irk_context *context = printer->module->context;
    aliases->texts.context = context;
    aliases->rows_by_node = &printer->tables->alias_rows;
    take_visits(printer, aliases, false);
    take_visits(printer, aliases, true);
    for (uint32_t i = 0; i < aliases->rows.count; i++) {
        if (aliases->rows.items[i].stem.size && !aliases->rows.items[i].is_in_place) {
            irk_printer_push(printer, &aliases->order, i);
        }
    }
    if (aliases->order.count) {
        qsort_r(aliases->order.items, aliases->order.count, sizeof *aliases->order.items, compare_rows,
                aliases);
    }
    irk_string_map counts = {0};
    for (uint32_t i = 0; i < aliases->order.count && !printer->out.failed; i++) {
        struct irk_alias *row = &aliases->rows.items[aliases->order.items[i]];
        row->number = (uint32_t)irk_string_map_get(&counts, row->stem);
        irk_printer_check(printer, irk_string_map_set(context, &counts, row->stem, row->number + 1ULL));
    }
    irk_string_map_free(context, &counts);
}

static irk_alias_spelling spelling_of(const irk_aliases *aliases, const struct irk_alias *row) {
    char sigil = row->is_type ? '!' : '#';
    return (irk_alias_spelling){.sigil = (char)(row->is_in_place ? '\0' : sigil),
                                .stem = row->stem,
                                .number = row->number,
                                .text = {aliases->texts.data + row->text_offset, row->text_size},
                                .may_follow = row->may_follow};
}

irk_alias_spelling irk_alias_at(const irk_aliases *aliases, uint32_t position) {
    return spelling_of(aliases, &aliases->rows.items[aliases->order.items[position]]);
}

irk_alias_spelling irk_alias_of(const irk_aliases *aliases, irk_entry node) {
    return spelling_of(aliases, &aliases->rows.items[row_of(aliases, node) - 1]);
}

void irk_aliases_free(irk_context *context, irk_aliases *aliases) {
    for (uint32_t i = 0; i < aliases->rows.count; i++) {
        aliases->rows_by_node->items[irk_entry_row(aliases->rows.items[i].node)] = 0;
    }
    irk_vector_free(context, &aliases->rows);
    irk_vector_free(context, &aliases->children);
    irk_vector_free(context, &aliases->order);
    irk_buffer_free(&aliases->texts);
}
