#include "ir/text/syntax.h"

bool irk_op_syntax_prepare(irk_module *module, irk_arena *arena, const irk_op_kind *kind,
                           irk_op_syntax *syntax) {
    (void)module;
    (void)arena;
    (void)kind;
    (void)syntax;
    return true;
}

irk_entry irk_parse_dialect_entry(irk_parser *parser, irk_string dialect, irk_string mnemonic, bool is_type) {
    const irk_dialect *found = irk_dialect_find(parser->context, dialect);
    if (!found || !found->syntax || !found->syntax->parse_entry) {
        return 0;
    }
    return found->syntax->parse_entry(parser, mnemonic, is_type);
}
