/* What the parts of an entry need when it is written as text, and so has no references into the file's
 * tables. */
#include "bytecode/write/writer.h"

/* MLIR parses each entry that is stored as text on its own, so a `distinct` that is also elsewhere becomes
 * two. */
static void report_split(irk_writer *writer, const irk_node *holder) {
    irk_buffer cause = {.context = writer->context};
    irk_buffer_format(&cause,
                      "release %u stores an attribute of the dialect '%.*s' as text, where a `distinct` that "
                      "it shares with another attribute becomes two",
                      irk_module_likely_release(writer->module),
                      IRK_SPELL(irk_node_dialect(writer->module, holder)));
    irk_writer_report_loss(writer, (irk_place){.file = irk_string_of(writer->module->name)},
                           irk_buffer_text(&cause));
    irk_buffer_free(&cause);
}

/* Notes that `holder` has the part. False if it needs no further look. */
static bool claim(irk_writer *writer, const irk_node *holder, const irk_node *part) {
    irk_entry earlier = (irk_entry)irk_map_get(&writer->holders, part->id);
    if (earlier == holder->id || !irk_map_set(writer->context, &writer->holders, part->id, holder->id)) {
        return false;
    }
    if (earlier && part->kind == IRK_ATTRIBUTE_DISTINCT && !writer->has_split_distinct) {
        writer->has_split_distinct = true;
        report_split(writer, holder == part ? irk_resolve(writer->module, earlier) : holder);
    }
    if (part->kind == IRK_ATTRIBUTE_DENSE_RESOURCE) {
        irk_number_resource(writer, (uint32_t)part->numbers[0]);
    }
    return true;
}

void irk_note_written_entry(irk_writer *writer, const irk_node *node, bool is_text) {
    if (!is_text) {
        (void)(node->kind == IRK_ATTRIBUTE_DISTINCT && claim(writer, node, node));
        return;
    }
    irk_index_vector pending = {0};
    bool is_going = irk_vector_push(writer->context, &pending, node->id);
    while (is_going && pending.count) {
        const irk_node *part = irk_resolve(writer->module, irk_vector_pop(&pending));
        if ((part->holds & (IRK_HOLDS_DISTINCT | IRK_HOLDS_RESOURCE)) && claim(writer, node, part)) {
            for (uint32_t i = 0; i < part->child_count && is_going; i++) {
                is_going = irk_vector_push(writer->context, &pending, part->children[i]);
            }
        }
    }
    irk_vector_free(writer->context, &pending);
}
