/* What all entries can be asked. */
#include "ir/entries/entry.h"

#include "ir/support/characters.h"

uint64_t irk_new_identity(irk_module *module) {
    pthread_mutex_lock(&module->lock);
    uint64_t count = ++module->identities_created;
    pthread_mutex_unlock(&module->lock);
    return count + UINT32_MAX; /* An entry of the file has its id as its identity. */
}

/* What follows the sigil of `#dialect.mnemonic...` or `#dialect<mnemonic...>`, up to the end of the dialect.
 */
static irk_string dialect_of_text(irk_string text) {
    if (!irk_string_starts_with(text, "#") && !irk_string_starts_with(text, "!")) {
        return IRK_LITERAL("");
    }
    irk_string name = irk_between(text.data + 1, irk_suffix_end(text.data, irk_string_end(text)));
    return irk_string_split(&name, '.');
}

irk_string irk_node_dialect(irk_module *module, const irk_node *node) {
    if (node->definition) {
        return node->definition->dialect;
    }
    if (irk_node_is_opaque(node)) {
        const irk_file *file = &module->file;
        return file->dialects
            .items[file->entries[irk_file_entry_row(file, (irk_entry)node->identity)].dialect]
            .name;
    }
    irk_string dialect = dialect_of_text(irk_node_is_text(node) ? node->bytes : IRK_LITERAL(""));
    return dialect.size ? dialect : IRK_LITERAL("builtin");
}

irk_string irk_node_mnemonic(const irk_node *node) {
    if (!irk_node_is_text(node)) {
        return node->definition ? node->definition->mnemonic : IRK_LITERAL("");
    }
    irk_string rest = irk_string_drop(node->bytes, dialect_of_text(node->bytes).size + 2);
    return irk_between(rest.data, irk_identifier_end(rest.data, irk_string_end(rest)));
}

irk_entry_kind irk_attribute_kind(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    return irk_node_is_attribute(node) ? (irk_entry_kind)node->kind : IRK_ABSENT;
}

irk_entry_kind irk_type_kind(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    return irk_node_is_type(node) ? (irk_entry_kind)node->kind : IRK_ABSENT;
}

static bool entries_equal(irk_module *module, irk_entry left, irk_entry right) {
    return left == right || irk_resolve(module, left) == irk_resolve(module, right);
}

bool irk_attribute_equal(irk_module *module, irk_attribute left, irk_attribute right) {
    return entries_equal(module, left.id, right.id);
}

bool irk_type_equal(irk_module *module, irk_type left, irk_type right) {
    return entries_equal(module, left.id, right.id);
}
