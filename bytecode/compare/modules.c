/* Compares whole programs, and words their difference symbol by symbol. */
#include "bytecode/compare/comparison.h"

#include "bytecode/compare/constants.h"
#include "ir/entries/rewrite.h"
#include "ir/entries/upper_layers.h"
#include "ir/text/excerpt.h"
#include "irkit/escape.h"
#include "irkit/symbols.h"
#include "irkit/text.h"

typedef struct {
    irk_comparison *comparison;
    uint32_t print_flags;
    bool names_long_parts;
    irk_buffer texts[2];
    irk_buffer title;
    irk_buffer out;
    irk_hidden_constants constants[2]; /* What the texts leave out. */
    irk_excerpts *excerpts[2];
    irk_status status; /* The first failure of a print. */
} report;

static void note_status(report *wording, irk_status status) {
    wording->status = wording->status == IRK_OK ? status : wording->status;
}

static bool blocks_of_ops_match(irk_comparison *comparison, irk_block left, irk_block right) {
    irk_op other = irk_block_first_op(right);
    IRK_FOR_EACH_OP(op, left) {
        if (!other.index || !irk_ops_match(comparison, op, other)) {
            return false;
        }
        other = irk_op_next(other);
    }
    return !other.index;
}

static bool external_resources_match(const irk_resource_vector *left, const irk_resource_vector *right) {
    bool match = left->count == right->count;
    for (uint32_t i = 0; i < left->count && match; i++) {
        match = irk_resources_match(&left->items[i], &right->items[i]);
    }
    return match;
}

static void print_op(report *wording, size_t side, irk_op op) {
    if (op.index) {
        note_status(wording, irk_excerpt_op(wording->excerpts[side], op, &wording->texts[side]));
        irk_collect_constants(op, true, &wording->constants[side]);
    }
}

/* Adds the difference of the two texts, if there is one, and empties them. */
static bool add_hunks(report *wording, irk_string title) {
    size_t size = wording->out.size;
    irk_diff_lines(irk_buffer_string(&wording->texts[0]), irk_buffer_string(&wording->texts[1]), title,
                   &wording->out);
    irk_diff_constants(wording->constants, title, &wording->out);
    wording->texts[0].size = 0;
    wording->texts[1].size = 0;
    return wording->out.size > size;
}

static void append_title(irk_buffer *out, irk_op op) {
    irk_buffer_append_escaped(out, irk_op_name(op));
    irk_buffer_append_text(out, irk_symbol_name(op).size ? " @" : "");
    irk_buffer_append_escaped(out, irk_symbol_name(op));
}

/* What earlier symbols were found to share is not compared again. But what they have paired must not make
 * these differ, so a conflict counts only from a fresh start. */
static bool symbols_match(irk_comparison *comparison, irk_op left, irk_op right) {
    irk_pairing_clear(comparison->modules[0]->context, &comparison->values);
    irk_pairing_clear(comparison->modules[0]->context, &comparison->blocks);
    bool match = irk_ops_match(comparison, left, right);
    if (comparison->identities.has_conflict) {
        irk_comparison_clear(comparison);
        match = irk_ops_match(comparison, left, right);
    }
    return match;
}

static bool needs_names(const report *wording) {
    return irk_excerpts_need_names(wording->excerpts[0]) || irk_excerpts_need_names(wording->excerpts[1]);
}

/* Either may be none. */
static void report_symbol(report *wording, irk_op left, irk_op right) {
    if (needs_names(wording) ||
        (left.index && right.index && symbols_match(wording->comparison, left, right))) {
        return;
    }
    irk_op either = left.index ? left : right;
    wording->title.size = 0;
    append_title(&wording->title, either);
    print_op(wording, 0, left);
    print_op(wording, 1, right);
    if (!add_hunks(wording, irk_buffer_string(&wording->title))) {
        irk_buffer_format(&wording->out,
                          "@@ @@ %s differs in what its text does not show, such as a resource\n",
                          irk_buffer_text(&wording->title));
    }
}

static void report_symbols(report *wording, irk_block left, irk_block right) {
    irk_context *context = wording->out.context;
    irk_string_map unpaired = {0};
    irk_comparison_clear(wording->comparison);
    IRK_FOR_EACH_OP(op, right) {
        irk_string_map_set(context, &unpaired, irk_symbol_name(op), op.index);
    }
    IRK_FOR_EACH_OP(op, left) {
        irk_string name = irk_symbol_name(op);
        if (name.size) {
            report_symbol(wording, op, (irk_op){right.body, (uint32_t)irk_string_map_get(&unpaired, name)});
            irk_string_map_set(context, &unpaired, name, 0);
        }
    }
    IRK_FOR_EACH_OP(op, right) {
        if (irk_symbol_name(op).size && irk_string_map_get(&unpaired, irk_symbol_name(op))) {
            report_symbol(wording, (irk_op){left.body, 0}, op);
        }
    }
    irk_string_map_free(context, &unpaired);
}

static irk_entry elide(irk_entry_rewriter *rewriter, const irk_node *node) {
    irk_tensor tensor;
    bool is_large = node->kind != IRK_ATTRIBUTE_DENSE_RESOURCE &&
                    irk_tensor_of(rewriter->source, node, &tensor) && !tensor.is_splat &&
                    tensor.count > IRK_DIFF_ELISION.most_elements;
    if (is_large) {
        return irk_string_attribute(rewriter->target, IRK_LITERAL("__elided__")).id;
    }
    return node->kind == IRK_ATTRIBUTE_ARRAY || node->kind == IRK_ATTRIBUTE_DICTIONARY ? 0 : node->id;
}

/* The root's own attributes and location, and the ops in it that are no symbols. */
static void print_rest(report *wording, size_t side, irk_op root) {
    irk_module *module = irk_op_module(root);
    irk_attribute attributes = irk_attributes_merge(module, irk_op_kind_of(root), irk_op_attributes_of(root));
    irk_heading heading = {.name = irk_op_name(root)};
    if (irk_attribute_count(module, attributes)) {
        irk_entry_rewriter rewriter = {.source = module, .target = module, .replace = elide};
        heading.attributes.id = irk_entry_rewrite(&rewriter, attributes.id);
        irk_entry_rewriter_free(&rewriter);
        irk_collect_constants(root, false, &wording->constants[side]);
    }
    if (wording->print_flags & IRK_PRINT_LOCATIONS) {
        heading.location = irk_op_location(root);
    }
    note_status(wording, irk_excerpt_heading(wording->excerpts[side], heading, &wording->texts[side]));
    IRK_FOR_EACH_OP(op, irk_op_entry_block(root, 0)) {
        print_op(wording, side, irk_symbol_name(op).size ? (irk_op){op.body, 0} : op);
    }
}

static void report_long_parts(report *wording) {
    for (size_t side = 0; side < 2; side++) {
        note_status(wording, irk_excerpt_long_parts(wording->excerpts[side], &wording->texts[side]));
    }
    add_hunks(wording, IRK_LITERAL("the long parts"));
}

/* For when all symbols are equal one by one. */
static void report_order(report *wording, const irk_op *roots) {
    for (size_t side = 0; side < 2; side++) {
        IRK_FOR_EACH_OP(op, irk_op_entry_block(roots[side], 0)) {
            append_title(&wording->texts[side], op);
            irk_buffer_append_byte(&wording->texts[side], '\n');
        }
    }
    add_hunks(wording, IRK_LITERAL("the order of the symbols"));
}

static void print_whole(report *wording, size_t side) {
    irk_module *module = wording->comparison->modules[side];
    note_status(wording, irk_module_print_elided(module, wording->print_flags, IRK_DIFF_ELISION,
                                                 irk_buffer_sink, &wording->texts[side]));
    IRK_FOR_EACH_OP(op, irk_module_top_block(module)) {
        irk_collect_constants(op, true, &wording->constants[side]);
    }
}

static void report_difference(report *wording) {
    irk_module *const *modules = wording->comparison->modules;
    irk_op roots[] = {irk_module_root(modules[0]), irk_module_root(modules[1])};
    size_t header_size = wording->out.size;
    if (irk_op_is(roots[0], "builtin.module") && irk_op_is(roots[1], "builtin.module")) {
        for (size_t side = 0; side < 2; side++) {
            irk_block block = irk_op_entry_block(roots[side], 0);
            wording->excerpts[side] =
                irk_excerpts_create(block.index ? block : irk_op_block(roots[side]), wording->print_flags,
                                    IRK_DIFF_ELISION, wording->names_long_parts);
            print_rest(wording, side, roots[side]);
        }
        add_hunks(wording, IRK_LITERAL("outside the symbols"));
        report_symbols(wording, irk_op_entry_block(roots[0], 0), irk_op_entry_block(roots[1], 0));
        report_long_parts(wording);
        if (wording->out.size == header_size) {
            report_order(wording, roots);
        }
    } else {
        print_whole(wording, 0);
        print_whole(wording, 1);
        add_hunks(wording, IRK_LITERAL("the whole program"));
    }
    if (wording->out.size == header_size) {
        irk_buffer_append_text(
            &wording->out,
            "@@ @@ the programs differ in resources, or in which `distinct` attributes they share\n");
    }
}

/* Starts again if long parts need names, since both sides and all symbols must show them alike. */
static void word_report(report *wording) {
    size_t header_size = wording->out.size;
    report_difference(wording);
    if (needs_names(wording)) {
        irk_excerpts_destroy(wording->excerpts[0]);
        irk_excerpts_destroy(wording->excerpts[1]);
        wording->out.size = header_size;
        wording->names_long_parts = true;
        report_difference(wording);
    }
}

static irk_status write_report(irk_comparison *comparison, irk_sink *sink, void *user) {
    irk_buffer empty = {.context = comparison->modules[0]->context};
    report wording = {.comparison = comparison,
                      .print_flags = comparison->flags & IRK_COMPARE_LOCATIONS ? IRK_PRINT_LOCATIONS : 0U,
                      .texts = {empty, empty},
                      .title = empty,
                      .out = empty};
    for (size_t side = 0; side < 2; side++) {
        irk_buffer_append_text(&wording.out, side ? "+++ " : "--- ");
        irk_buffer_append_escaped(&wording.out, irk_string_of(comparison->modules[side]->name));
        irk_buffer_append_byte(&wording.out, '\n');
    }
    word_report(&wording);
    note_status(&wording, irk_comparison_status(comparison));
    irk_status status = wording.status;
    if (status == IRK_OK && !sink(user, wording.out.data, wording.out.size)) {
        status = IRK_IO;
    }
    irk_buffer *buffers[] = {&wording.texts[0], &wording.texts[1], &wording.title, &wording.out};
    for (size_t i = 0; i < IRK_COUNT_OF(buffers); i++) {
        irk_buffer_free(buffers[i]);
    }
    for (size_t side = 0; side < 2; side++) {
        irk_hidden_constants_free(empty.context, &wording.constants[side]);
        irk_excerpts_destroy(wording.excerpts[side]);
    }
    return status;
}

static irk_status compare(irk_module *left, irk_module *right, uint32_t flags, irk_sink *sink, void *user,
                          bool *is_equal) {
    irk_comparison comparison = {.modules = {left, right}, .flags = flags};
    *is_equal = blocks_of_ops_match(&comparison, irk_module_top_block(left), irk_module_top_block(right)) &&
                external_resources_match(&left->external_resources, &right->external_resources);
    irk_status status = irk_comparison_status(&comparison);
    if (status == IRK_OK && !*is_equal && sink) {
        status = write_report(&comparison, sink, user);
    }
    if (comparison.met_unreadable) {
        irk_report(
            left->context, IRK_WARNING, (irk_place){.file = irk_string_of(left->name)},
            "attributes or properties that irkit cannot decode count as different, because the two files "
            "number their tables differently");
    }
    irk_comparison_clear(&comparison);
    return status;
}

irk_status irk_module_compare(irk_module *left, irk_module *right, uint32_t flags, irk_sink *sink, void *user,
                              bool *is_equal) {
    irk_module *normal_left = left->context->upper->normal_form(left, flags & IRK_COMPARE_LOCATIONS);
    irk_module *normal_right = right->context->upper->normal_form(right, flags & IRK_COMPARE_LOCATIONS);
    irk_status status = compare(normal_left ? normal_left : left, normal_right ? normal_right : right, flags,
                                sink, user, is_equal);
    irk_module_destroy(normal_left);
    irk_module_destroy(normal_right);
    return status;
}
