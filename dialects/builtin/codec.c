#include "ir/entries/builtin_codec.h"

static irk_entry decode(irk_entry_reader *reader, bool is_type) {
    return is_type ? irk_builtin_decode_type(reader) : irk_builtin_decode_attribute(reader);
}

const irk_dialect_codec irk_builtin_codec = {.decode = decode, .encode = irk_builtin_encode};
