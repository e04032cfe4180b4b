#include "ir/text/implied_op.h"

#include "ir/text/parse/internal.h"

irk_op irk_parser_append_op(irk_parser *parser, irk_block block, irk_string name, irk_op_parts parts) {
    parts.kind = irk_parser_ok(parser) ? irk_parser_op_kind(parser, name) : NULL;
    irk_op op = parts.kind ? irk_op_create(irk_at_end(block), &parts) : (irk_op){block.body, 0};
    irk_parser_made(parser, op.index);
    return op;
}
