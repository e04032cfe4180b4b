#include "irkit/summary.h"

#include "bytecode/read/reader.h"
#include "ir/ops/parallel.h"
#include "irkit/symbols.h"
#include "passes/module/verdicts.h"

#include <stdlib.h>

static int most_first(const void *left, const void *right) {
    const irk_tally *first = left;
    const irk_tally *second = right;
    if (first->count != second->count) {
        return first->count > second->count ? -1 : 1;
    }
    return irk_string_compare(first->name, second->name);
}

typedef struct {
    irk_context *context;
    irk_tally_vector *tallies;
    irk_string_map positions; /* Counted from 1. */
} counter;

static void add(counter *counts, irk_string name, uint64_t count) {
    uint64_t position = irk_string_map_get(&counts->positions, name);
    if (position) {
        counts->tallies->items[position - 1].count += count;
    } else if (irk_vector_push(counts->context, counts->tallies, (irk_tally){name, count})) {
        irk_string_map_set(counts->context, &counts->positions, name, counts->tallies->count);
    }
}

static void finish(counter *counts) {
    if (counts->tallies->count) {
        qsort(counts->tallies->items, counts->tallies->count, sizeof(irk_tally), most_first);
    }
    irk_string_map_free(counts->context, &counts->positions);
}

/* Several kinds may have one name. */
static void count_names(irk_module *module, const uint64_t *kind_counts, irk_summary *summary) {
    counter ops = {.context = module->context, .tallies = &summary->ops};
    counter dialects = {.context = module->context, .tallies = &summary->dialects};
    for (uint32_t kind = 0; kind < irk_registry_count(&module->kinds); kind++) {
        irk_string name = irk_op_kind_at(module, kind)->name;
        if (kind_counts[kind]) {
            summary->op_count += kind_counts[kind];
            add(&ops, name, kind_counts[kind]);
            add(&dialects, irk_string_split(&name, '.'), kind_counts[kind]);
        }
    }
    for (uint32_t i = 0; i < module->file.dialects.count; i++) {
        add(&dialects, module->file.dialects.items[i].name, 0);
    }
    finish(&ops);
    finish(&dialects);
}

static bool is_function(irk_op op) {
    return irk_op_entry_block(op, 0).index && !irk_op_has_trait(op, IRK_TRAIT_SYMBOL_TABLE) &&
           irk_symbol_name(op).size;
}

static void count_function(irk_op function, uint64_t *kind_counts, irk_summary *summary) {
    const irk_body *body = irk_op_inner_body(function);
    irk_function_summary facts = {irk_symbol_name(function), irk_op_name(function), 0,
                                  body ? body->source.size : 0};
    IRK_WALK_PRE_ORDER(op, function) {
        kind_counts[irk_op_row_of(op)->kind]++;
        facts.op_count++;
    }
    (void)irk_vector_push(summary->context, &summary->functions, facts);
}

static void count_under(irk_op root, uint64_t *kind_counts, irk_summary *summary) {
    for (irk_op op = root; op.index;) {
        if (is_function(op)) {
            count_function(op, kind_counts, summary);
            op = irk_walk_skip(op, root);
        } else {
            kind_counts[irk_op_row_of(op)->kind]++;
            op = irk_walk_next_pre_order(op, root);
        }
    }
}

static irk_status count_ops(irk_module *module, irk_summary *summary) {
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        irk_load_all(root);
    }
    uint64_t *kind_counts =
        irk_allocate(module->context, irk_registry_count(&module->kinds), sizeof *kind_counts);
    if (irk_module_status(module) == IRK_OK) {
        IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
            count_under(root, kind_counts, summary);
        }
        count_names(module, kind_counts, summary);
    }
    irk_free(module->context, kind_counts);
    return irk_module_status(module);
}

static void keep_tally_names(irk_module *module, irk_tally_vector *tallies) {
    for (uint32_t i = 0; i < tallies->count; i++) {
        tallies->items[i].name = irk_module_keep_string(module, tallies->items[i].name);
    }
}

/* Makes the names live as long as `module`. */
static irk_status keep_names(irk_module *module, irk_summary *summary) {
    keep_tally_names(module, &summary->ops);
    keep_tally_names(module, &summary->dialects);
    for (uint32_t i = 0; i < summary->functions.count; i++) {
        irk_function_summary *function = &summary->functions.items[i];
        function->name = irk_module_keep_string(module, function->name);
        function->op_name = irk_module_keep_string(module, function->op_name);
    }
    return irk_module_status(module);
}

static void measure_sections(irk_module *module, irk_summary *summary) {
    irk_sections sections;
    irk_read_error error;
    if (!module->file.data || !irk_find_sections(module, &sections, &error)) {
        return;
    }
    irk_tally rest = {IRK_LITERAL("headers and padding"), module->file.size};
    for (irk_section section = 0; section < IRK_SECTION_COUNT; section++) {
        if (sections.of[section].file) {
            irk_tally size = {irk_string_of(irk_section_name(section)),
                              irk_cursor_left(&sections.of[section])};
            (void)irk_vector_push(module->context, &summary->sections, size);
            rest.count -= size.count;
        }
    }
    (void)irk_vector_push(module->context, &summary->sections, rest);
}

irk_status irk_summarize(irk_module *module, irk_summary *summary) {
    *summary = (irk_summary){.context = module->context, .was_compressed = module->was_compressed};
    for (irk_releases left = module->provenance.candidates; left; left &= left - 1) {
        (void)irk_vector_push(module->context, &summary->candidate_releases, irk_oldest_of(left));
    }
    measure_sections(module, summary);
    irk_module *copy = NULL;
    irk_status status = irk_copy_for_verdicts(module, &copy);
    if (status == IRK_OK) {
        /* The copy is decoded in any case, and the file's module need not be. */
        status = count_ops(irk_module_is_bytecode(module) ? copy : module, summary);
        status = status == IRK_OK ? keep_names(module, summary) : status;
    }
    status = status == IRK_OK ? irk_find_verdicts(module, copy, summary) : status;
    irk_module_destroy(copy);
    return status;
}

void irk_summary_free(irk_summary *summary) {
    irk_context *context = summary->context;
    for (uint32_t i = 0; i < summary->releases.count; i++) {
        irk_free(context, summary->releases.items[i].reason);
    }
    irk_free(context, summary->stablehlo.oldest);
    irk_free(context, summary->stablehlo.reason);
    void *vectors[] = {&summary->candidate_releases, &summary->ops,       &summary->dialects,
                       &summary->sections,           &summary->functions, &summary->releases};
    for (size_t i = 0; i < IRK_COUNT_OF(vectors); i++) {
        irk_vector_free(context, vectors[i]);
    }
    *summary = (irk_summary){.context = context};
}
