/* The ranges of levels that ops and types share: `1` for one level, and else `1 to 3`. */
#ifndef IRK_DIALECTS_SPARSE_TENSOR_LEVELS_H
#define IRK_DIALECTS_SPARSE_TENSOR_LEVELS_H

#include "ir/text/syntax.h"

/* The parameters of an iteration space, and of an iterator. */
enum {
    IRK_SPACE_ENCODING,
    IRK_SPACE_START,
    IRK_SPACE_END
};

typedef struct {
    int64_t start;
    int64_t end;
} irk_level_range;

irk_level_range irk_parse_level_range(irk_parser *parser);

/* False for a range that is empty. */
bool irk_print_level_range(irk_printer *printer, irk_level_range range);

#endif
