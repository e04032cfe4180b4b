/* The attributes and types of dialects: structured ones, text and opaque bytes. */
#include "ir/text/entry_syntax.h"
#include "ir/text/print/internal.h"

/* Shows what can be shown of a value that has no spelling. The parser refuses this. */
static void print_opaque(irk_printer *printer, const irk_node *node) {
    printer->tables->has_unreadable = true;
    irk_print_text(printer, irk_node_is_type(node) ? "!irkit.opaque<" : "#irkit.opaque<");
    irk_print_quoted(printer, irk_node_dialect(printer->module, node));
    irk_print_text(printer, ", ");
    if (!node->definition) {
        irk_print_text(printer, "\"0x");
        irk_print_hex(printer, node->bytes);
        irk_print_text(printer, "\">");
        return;
    }
    irk_print_string(printer, node->definition->mnemonic);
    for (uint32_t i = 0; i < node->child_count; i++) {
        irk_print_text(printer, ", ");
        irk_print_parameter(printer, node, i);
    }
    irk_print_char(printer, '>');
}

/* A NUL would be taken for the start of a mark. */
static void print_written(irk_printer *printer, irk_string text) {
    while (text.size && printer->tables->uses_marks && memchr(text.data, '\0', text.size)) {
        irk_print_string(printer, irk_string_split(&text, '\0'));
        irk_print_text(printer, "\\00");
    }
    irk_print_string(printer, text);
}

/* Each entry of a file numbers its distinct attributes from 0, so they are numbered again. Other parts stay
 * as they are written, unless they may get an alias. */
static void print_part(irk_printer *printer, const irk_node *node, uint32_t position, bool may_alias) {
    irk_printer_tables *tables = printer->tables;
    const irk_node *part = irk_node_child(printer->module, node, position);
    if (!tables->uses_marks || !(may_alias || (part->holds & (IRK_HOLDS_DISTINCT | IRK_HOLDS_RESOURCE)))) {
        print_written(printer, irk_text_of_part(node, position));
    } else if (may_alias) {
        irk_print_entry(printer, part->id, IRK_TYPE_NEVER);
    } else {
        irk_print_node(printer, part, IRK_TYPE_NEVER);
    }
}

/* Where the ` : type` of an attribute starts, or else its end. */
static const char *trailer_of(const irk_node *node) {
    const char *end = irk_string_end(node->bytes);
    const char *trailer =
        irk_string_starts_with(node->bytes, "#") ? irk_spelling_end(node->bytes.data, end) : NULL;
    return trailer && irk_string_starts_with(irk_between(trailer, end), " : ") ? trailer : end;
}

/* mlir-opt keeps the text of a dialect that it does not know as it is, so aliases may stand
 * there only in the trailing type. */
static void print_text(irk_printer *printer, const irk_node *node, const char *start, const char *end) {
    irk_module *module = printer->module;
    const char *trailer = trailer_of(node);
    bool is_known =
        node->child_count &&
        irk_dialect_facts_of(module->context, irk_node_dialect(module, node)).axis == &irk_mlir_axis;
    for (uint32_t i = 0; i < node->child_count && irk_text_of_part(node, i).data < end; i++) {
        irk_string part = irk_text_of_part(node, i);
        print_written(printer, irk_between(start, part.data));
        print_part(printer, node, i, is_known || part.data > trailer);
        start = irk_string_end(part);
    }
    print_written(printer, irk_between(start, end));
}

/* What follows the name of a text node that is spelled `#dialect.mnemonic<...>`; empty for any other. */
static irk_string body_of_text(const irk_node *node) {
    irk_string mnemonic = irk_node_mnemonic(node);
    const char *body = irk_string_end(mnemonic);
    bool has_body = mnemonic.size && mnemonic.data[-1] == '.' && body < trailer_of(node);
    return has_body ? irk_between(body, trailer_of(node)) : IRK_LITERAL("");
}

static void print_text_node(irk_printer *printer, const irk_node *node, irk_type_policy policy) {
    irk_string body = policy == IRK_BODY_ALONE ? body_of_text(node) : IRK_LITERAL("");
    print_text(printer, node, body.size ? body.data : node->bytes.data,
               policy < IRK_TYPE_NEVER ? irk_string_end(node->bytes) : trailer_of(node));
}

/* Only a body that is empty or in angle brackets can stand behind a dot. Any other goes into `#dialect<...>`.
 */
static bool print_whole(irk_printer *printer, const irk_node *node) {
    irk_buffer *out = &printer->out;
    size_t dot = out->size + 1 + node->definition->dialect.size;
    irk_print_string(printer, node->definition->name);
    size_t body = out->size;
    bool is_spelled = irk_print_structured_body(printer, node);
    if (out->failed || out->size == body || (out->data[body] == '<' && out->data[out->size - 1] == '>')) {
        return is_spelled;
    }
    out->data[dot] = '<';
    if (irk_continues_identifier(out->data[body])) {
        irk_print_char(printer, ' ');
        memmove(out->data + body + 1, out->data + body, out->size - body - 1);
        out->data[body] = ' ';
    }
    irk_print_char(printer, '>');
    return is_spelled;
}

static bool print_structured(irk_printer *printer, const irk_node *node, irk_type_policy policy) {
    size_t start = printer->out.size;
    if (policy >= IRK_WITHOUT_DIALECT) {
        irk_print_string(printer, policy == IRK_BODY_ALONE ? IRK_LITERAL("") : node->definition->mnemonic);
        bool is_spelled = irk_print_structured_body(printer, node);
        if (!is_spelled || printer->out.size > start) {
            return is_spelled;
        }
    }
    bool is_spelled = print_whole(printer, node);
    irk_type type = irk_attribute_type(printer->module, (irk_attribute){node->id});
    if (type.id && policy < IRK_TYPE_NEVER) {
        irk_print_text(printer, " : ");
        irk_print_type(printer, type);
    }
    return is_spelled;
}

void irk_print_dialect_node(irk_printer *printer, const irk_node *node, irk_type_policy policy) {
    size_t size = printer->out.size;
    uint32_t visit_count = printer->tables->visits.count;
    if (irk_node_is_text(node)) {
        print_text_node(printer, node, policy);
    } else if (!node->definition || !print_structured(printer, node, policy)) {
        printer->out.size = size;
        printer->tables->visits.count = visit_count;
        print_opaque(printer, node);
    }
}

static bool is_of(irk_module *module, const irk_node *node, irk_string dialect) {
    return irk_node_mnemonic(node).size && irk_string_equal(irk_node_dialect(module, node), dialect);
}

bool irk_print_entry_body(irk_printer *printer, const irk_entry_definition *definition, irk_entry entry) {
    const irk_node *node = irk_resolve(printer->module, entry);
    bool is_its_text = !node->definition && is_of(printer->module, node, definition->dialect) &&
                       irk_string_equal(irk_node_mnemonic(node), definition->mnemonic);
    irk_print_entry(printer, entry,
                    node->definition == definition || is_its_text ? IRK_BODY_ALONE : IRK_TYPE_ALWAYS);
    return !is_its_text || node->bytes.data[definition->dialect.size + 1] == '.';
}

void irk_print_short(irk_printer *printer, irk_string dialect, irk_entry entry) {
    const irk_node *node = irk_resolve(printer->module, entry);
    irk_print_entry(printer, entry,
                    node->definition && is_of(printer->module, node, dialect) ? IRK_WITHOUT_DIALECT
                                                                              : IRK_TYPE_ALWAYS);
}
