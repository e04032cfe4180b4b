#include "ir/entries/rewrite.h"

#include "ir/entries/spelling.h"

/* Gathers the results for a node's children, and queues those that have none yet. */
static bool gather_children(irk_entry_rewriter *rewriter, const irk_node *node) {
    irk_context *context = rewriter->target->context;
    if (!irk_vector_resize(context, &rewriter->children, node->child_count)) {
        return false;
    }
    for (uint32_t i = node->child_count; i-- > 0;) {
        irk_entry child = node->children[i];
        rewriter->children.items[i] = (irk_entry)irk_map_get(&rewriter->results, child);
        if (child && !rewriter->children.items[i] && !irk_vector_push(context, &rewriter->pending, child)) {
            return false;
        }
    }
    return true;
}

/* Between modules every id changes, but only a `distinct` and a resource may get another spelling. */
static bool changes_spelling(const irk_entry_rewriter *rewriter, const irk_node *old, irk_entry part) {
    return rewriter->source == rewriter->target ? old->id != part
                                                : old->holds & (IRK_HOLDS_DISTINCT | IRK_HOLDS_RESOURCE);
}

/* Spells the new parts of a text node in place of the old ones, and leaves all else as it is written. */
static bool respell(irk_entry_rewriter *rewriter, const irk_node *node, irk_node *key) {
    irk_buffer *text = &rewriter->text;
    *text =
        (irk_buffer){.context = rewriter->target->context, .data = text->data, .capacity = text->capacity};
    if (!irk_vector_resize(text->context, &rewriter->spans, node->number_count)) {
        return false;
    }
    for (uint32_t i = 0; i < node->child_count; i++) {
        irk_buffer_append_string(text, irk_text_before_part(node, i));
        size_t start = text->size;
        if (changes_spelling(rewriter, irk_node_child(rewriter->source, node, i), key->children[i])) {
            irk_spell_without_type(rewriter->target, (irk_attribute){key->children[i]}, text);
        } else {
            irk_buffer_append_string(text, irk_text_of_part(node, i));
        }
        rewriter->spans.items[2 * i] = (int64_t)start;
        rewriter->spans.items[(2 * i) + 1] = (int64_t)(text->size - start);
    }
    irk_buffer_append_string(text, irk_text_before_part(node, node->child_count));
    key->numbers = rewriter->spans.items;
    key->bytes = irk_buffer_string(text);
    return !text->failed;
}

static irk_entry rebuild(irk_entry_rewriter *rewriter, const irk_node *node) {
    irk_node key = {.kind = node->kind,
                    .holds = node->holds,
                    .id = node->id,
                    .definition = node->definition,
                    .identity = node->identity,
                    .children = rewriter->children.items,
                    .child_count = node->child_count,
                    .numbers = node->numbers,
                    .number_count = node->number_count,
                    .bytes = node->bytes};
    if (irk_node_is_text(node) && node->child_count && !respell(rewriter, node, &key)) {
        return 0;
    }
    return rewriter->rebuild ? rewriter->rebuild(rewriter, &key) : irk_intern(rewriter->target, &key);
}

static bool rewrite_next(irk_entry_rewriter *rewriter) {
    uint32_t pending_count = rewriter->pending.count;
    const irk_node *node = irk_resolve(rewriter->source, *irk_vector_last(&rewriter->pending));
    irk_entry result = (irk_entry)irk_map_get(&rewriter->results, node->id);
    if (!result && rewriter->replace) {
        result = rewriter->replace(rewriter, node);
    }
    if (!result) {
        if (!gather_children(rewriter, node)) {
            return false;
        }
        if (rewriter->pending.count > pending_count) {
            return true;
        }
        result = rebuild(rewriter, node);
    }
    rewriter->pending.count--;
    return result && irk_map_set(rewriter->target->context, &rewriter->results, node->id, result);
}

irk_entry irk_entry_rewrite(irk_entry_rewriter *rewriter, irk_entry entry) {
    irk_entry node = irk_resolve(rewriter->source, entry)->id;
    rewriter->pending.count = 0;
    bool is_going = node && irk_vector_push(rewriter->target->context, &rewriter->pending, node);
    while (is_going && rewriter->pending.count) {
        is_going = rewrite_next(rewriter);
    }
    return is_going ? (irk_entry)irk_map_get(&rewriter->results, node) : 0;
}

void irk_entry_rewriter_free(irk_entry_rewriter *rewriter) {
    irk_context *context = rewriter->target->context;
    irk_map_free(context, &rewriter->results);
    irk_vector_free(context, &rewriter->pending);
    irk_vector_free(context, &rewriter->children);
    irk_vector_free(context, &rewriter->spans);
    irk_free(context, rewriter->text.data);
}
