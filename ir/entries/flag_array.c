#include "ir/entries/flag_array.h"

#include "ir/entries/type.h"

irk_attribute irk_flag_array(irk_module *module, irk_string flags) {
    irk_type element = irk_integer_type(module, 1, IRK_SIGNLESS);
    int64_t count = (int64_t)flags.size;
    irk_node key = {.kind = IRK_ATTRIBUTE_DENSE_ARRAY,
                    .children = &element.id,
                    .child_count = 1,
                    .numbers = &count,
                    .number_count = 1,
                    .bytes = flags};
    return (irk_attribute){irk_intern_parts(module, &key, 0)};
}
