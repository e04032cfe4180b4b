/* The codes that start the binary entries of the builtin dialect. Its codec and the writer share them. */
#ifndef IRK_IR_ENTRIES_BUILTIN_CODES_H
#define IRK_IR_ENTRIES_BUILTIN_CODES_H

#include <stdbool.h>

enum {
    IRK_CODE_ARRAY,
    IRK_CODE_DICTIONARY,
    IRK_CODE_STRING,
    IRK_CODE_TYPED_STRING,
    IRK_CODE_FLAT_SYMBOL_REF,
    IRK_CODE_SYMBOL_REF,
    IRK_CODE_TYPE,
    IRK_CODE_UNIT,
    IRK_CODE_INTEGER,
    IRK_CODE_FLOAT,
    IRK_CODE_CALL_SITE_LOCATION,
    IRK_CODE_FILE_LOCATION,
    IRK_CODE_FUSED_LOCATION,
    IRK_CODE_FUSED_LOCATION_WITH_METADATA,
    IRK_CODE_NAME_LOCATION,
    IRK_CODE_UNKNOWN_LOCATION,
    IRK_CODE_DENSE_RESOURCE,
    IRK_CODE_DENSE_ARRAY,
    IRK_CODE_DENSE_ELEMENTS,
    IRK_CODE_DENSE_STRINGS,
    IRK_CODE_SPARSE_ELEMENTS,
    IRK_CODE_DISTINCT,
    IRK_CODE_RANGE_LOCATION,
    IRK_CODE_AFFINE_MAP, /* From release 23 on; the others store it as text. */
};

enum {
    IRK_CODE_INTEGER_TYPE,
    IRK_CODE_INDEX,
    IRK_CODE_FUNCTION,
    IRK_CODE_BF16, /* The floats up to f128 are in the order of irk_float_format. */
    IRK_CODE_F128 = IRK_CODE_BF16 + 5,
    IRK_CODE_COMPLEX,
    IRK_CODE_MEMREF,
    IRK_CODE_MEMREF_WITH_SPACE,
    IRK_CODE_NONE,
    IRK_CODE_TENSOR,
    IRK_CODE_TENSOR_WITH_ENCODING,
    IRK_CODE_TUPLE,
    IRK_CODE_UNRANKED_MEMREF,
    IRK_CODE_UNRANKED_MEMREF_WITH_SPACE,
    IRK_CODE_UNRANKED_TENSOR,
    IRK_CODE_VECTOR,
    IRK_CODE_SCALABLE_VECTOR,
    IRK_CODE_TF32, /* Release 23 has codes for the small floats, which the others store as text. */
};

/* The first release with each encoding. */
enum {
    IRK_RELEASE_WITH_DISTINCT = 17,
    IRK_RELEASE_WITH_SCALABLE_FLAGS = 17, /* Before, only trailing dimensions were scalable, and counted. */
    IRK_RELEASE_WITH_RANGES = 20,
};

#endif
