#include "ir/text/entry.h"

#include "ir/type.h"

irk_entry irk_text_entry(irk_module *module, irk_string text, bool is_type, uint64_t identity) {
    irk_float_format format = IRK_F32;
    if (is_type && irk_float_format_find(text, &format)) {
        return irk_float_type(module, format).id;
    }
    return irk_intern(module,
                      &(irk_node){
                          .kind = is_type ? IRK_TYPE_TEXT : IRK_ATTRIBUTE_TEXT,
                          .identity = irk_string_contains(text, IRK_LITERAL("distinct[")) ? identity : 0,
                          .bytes = text,
                      });
}
