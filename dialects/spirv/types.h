/* The parts of spirv's types. */
#ifndef IRK_DIALECTS_SPIRV_TYPES_H
#define IRK_DIALECTS_SPIRV_TYPES_H

#include "ir/entries/parameters.h"

/* The parameters of `!spirv.struct`. */
enum {
    IRK_SPIRV_MEMBERS,
    IRK_SPIRV_OFFSETS,
    IRK_SPIRV_MEMBER_DECORATIONS,
    IRK_SPIRV_DECORATIONS,
    IRK_SPIRV_NAME,
    IRK_SPIRV_RECURSIVE,
};

irk_type irk_spirv_pointer(irk_module *module, irk_type pointee, int64_t storage_class);

/* None if the type is no pointer. */
irk_type irk_spirv_pointee(irk_module *module, irk_type pointer);

/* The type at a position in a vector, an array, a matrix, a tensor or a struct; none if it has no such
 * position. */
irk_type irk_spirv_member(irk_module *module, irk_type composite, int64_t position);

#endif
