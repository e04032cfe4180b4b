/* Finds and spells the entries that get aliases. */
#include "ir/text/print/internal.h"

enum {
    ROWS_PER_BATCH = 1024,
    MOST_BATCHES = 64,
};

/* Counted from 1; 0 if it has none yet. */
static uint32_t row_of(const irk_aliases *aliases, irk_entry node) {
    uint32_t index = irk_entry_row(node);
    return index < aliases->rows_by_node->count ? aliases->rows_by_node->items[index] : 0;
}

static void add_row(irk_printer *printer, irk_aliases *aliases, irk_entry node) {
    irk_index_vector *rows_by_node = aliases->rows_by_node;
    const irk_module *module = printer->module;
    uint32_t index = irk_entry_row(node);
    if (!row_of(aliases, node) &&
        irk_printer_check(printer, index < rows_by_node->count ||
                                       irk_vector_resize(module->context, rows_by_node,
                                                         irk_registry_count(&module->nodes))) &&
        irk_printer_push(printer, &aliases->rows, (struct irk_alias){.node = node})) {
        rows_by_node->items[index] = aliases->rows.count;
    }
}

/* Rows whose texts and children are counted from the batch's own until it is taken in. */
typedef struct {
    struct irk_alias *rows;
    uint32_t count;
    irk_buffer texts;
    irk_visit_vector children;
} batch;

/* Spells the node, for its definition and to learn which of its parts have aliases. */
static void spell_row(irk_printer *printer, struct irk_alias *row) {
    const irk_node *node = irk_resolve(printer->module, row->node);
    row->text_offset = printer->out.size;
    row->first_child = printer->tables->visits.count;
    if (irk_expansion_enter(printer, node)) {
        irk_print_node(printer, node, IRK_TYPE_ALWAYS);
    }
    irk_expansion_leave(printer);
    row->stem = irk_alias_stem(printer, node);
    printer->out.size = row->stem.size ? printer->out.size : row->text_offset;
    row->text_size = printer->out.size - row->text_offset;
    row->child_count = printer->tables->visits.count - row->first_child;
    row->is_type = irk_node_is_type(node);
    row->is_affine = node->kind == IRK_ATTRIBUTE_AFFINE_MAP || node->kind == IRK_ATTRIBUTE_INTEGER_SET;
}

static void spell_batch(irk_printer *printer, void *batches, uint32_t task) {
    batch *work = (batch *)batches + task;
    irk_buffer out = printer->out;
    irk_visit_vector visits = printer->tables->visits;
    printer->out = work->texts;
    printer->tables->visits = work->children;
    for (uint32_t i = 0; i < work->count && !printer->out.failed; i++) {
        spell_row(printer, &work->rows[i]);
    }
    work->texts = printer->out;
    work->children = printer->tables->visits;
    printer->out = out;
    printer->tables->visits = visits;
}

static void take_batch(irk_printer *printer, irk_aliases *aliases, batch *work) {
    for (uint32_t i = 0; i < work->count; i++) {
        work->rows[i].text_offset += aliases->texts.size;
        work->rows[i].first_child += aliases->children.count;
    }
    irk_buffer_append_string(&aliases->texts, irk_buffer_string(&work->texts));
    irk_printer_check(printer, !work->texts.failed && !aliases->texts.failed);
    for (uint32_t i = 0; i < work->children.count; i++) {
        irk_printer_push(printer, &aliases->children, work->children.items[i].node);
    }
    irk_buffer_free(&work->texts);
    irk_vector_free(printer->module->context, &work->children);
}

/* Spells some rows from `first` on, adds rows for their parts, and returns where it stopped. */
static uint32_t spell_rows(irk_printer *printer, irk_aliases *aliases, uint32_t first) {
    batch batches[MOST_BATCHES];
    uint32_t count = 0;
    for (; count < MOST_BATCHES && first < aliases->rows.count; first += batches[count++].count) {
        batches[count] = (batch){.rows = &aliases->rows.items[first],
                                 .count = IRK_MIN(aliases->rows.count - first, (uint32_t)ROWS_PER_BATCH),
                                 .texts = {.context = printer->module->context}};
    }
    count > 1 ? irk_run_printers(printer, count, spell_batch, batches) : spell_batch(printer, batches, 0);
    uint32_t first_child = aliases->children.count;
    for (uint32_t i = 0; i < count; i++) {
        take_batch(printer, aliases, &batches[i]);
    }
    for (uint32_t i = first_child; i < aliases->children.count; i++) {
        add_row(printer, aliases, aliases->children.items[i]);
    }
    return first;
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

/* Lists the aliases in the order of their first use, and returns the entry's depth. The recursion is at most
 * IRK_MAX_ENTRY_DEPTH deep. */
static uint32_t take_visit(irk_printer *printer, irk_aliases *aliases, irk_visit visit) {
    uint32_t position = row_of(aliases, visit.node) - 1;
    struct irk_alias *row = &aliases->rows.items[position];
    if (row->depth) {
        if (!visit.may_follow) {
            make_precede(aliases, position);
        }
        return row->depth;
    }
    row->may_follow = visit.may_follow;
    /* Other entries keep their aliases, since shared parts could make their text exponentially long. */
    row->is_in_place = visit.is_aside && row->is_affine;
    if (row->stem.size && !row->is_in_place) {
        irk_printer_push(printer, &aliases->order, position);
    }
    uint32_t depth = 0;
    for (uint32_t i = 0; i < row->child_count; i++) {
        irk_visit child = {aliases->children.items[row->first_child + i], visit.may_follow, visit.is_aside};
        uint32_t child_depth = take_visit(printer, aliases, child);
        depth = IRK_MAX(depth, child_depth);
    }
    row->depth = depth + 1;
    return row->depth;
}

static void take_visits(irk_printer *printer, irk_aliases *aliases, bool are_aside) {
    for (uint32_t i = 0; i < printer->tables->visits.count && !printer->out.failed; i++) {
        if (printer->tables->visits.items[i].is_aside == are_aside) {
            take_visit(printer, aliases, printer->tables->visits.items[i]);
        }
    }
}

void irk_aliases_collect(irk_printer *printer, irk_aliases *aliases) {
    aliases->texts.context = printer->module->context;
    aliases->rows_by_node = &printer->tables->alias_rows;
    for (uint32_t i = 0; i < printer->tables->visits.count; i++) {
        add_row(printer, aliases, printer->tables->visits.items[i].node);
    }
    for (uint32_t done = 0; done < aliases->rows.count && !printer->out.failed;) {
        done = spell_rows(printer, aliases, done);
    }
    take_visits(printer, aliases, false);
    take_visits(printer, aliases, true);
    irk_printer_check(printer, irk_aliases_sort(printer->module->context, aliases));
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
