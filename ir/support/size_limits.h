/* Every limit on size and nesting. docs/limits.md explains them to users. */
#ifndef IRK_IR_SUPPORT_SIZE_LIMITS_H
#define IRK_IR_SUPPORT_SIZE_LIMITS_H

enum {
    /* Regions inside regions. */
    IRK_MAX_REGION_DEPTH = 1024,
    /* Attributes, types and locations inside one another. */
    IRK_MAX_ENTRY_DEPTH = 2048,
    /* Operators inside one another in an affine expression; a sum of N terms counts as N. */
    IRK_MAX_AFFINE_DEPTH = 2048,
    /* Digits of a decimal integer in text. Hexadecimal ones have no limit. */
    IRK_MAX_DECIMAL_DIGITS = 100000,
    /* N in `distinct[N]`. */
    IRK_MAX_DISTINCT_NUMBER = (1 << 28) - 1,
    /* Bytes of a dialect's attribute or type once the aliases in it are expanded. */
    IRK_MAX_EXPANDED_SIZE = 1 << 24,
    /* Rows in any one table: an id keeps two bits for its table. */
    IRK_MAX_TABLE_SIZE = (1 << 30) - 1,
    /* MLIR's own limit. */
    IRK_MAX_INTEGER_WIDTH = (1 << 24) - 1,
    /* Dialects in one file. */
    IRK_MAX_DIALECTS = 1 << 16,
    /* The alignment of a section or a resource, in bytes. */
    IRK_MAX_ALIGNMENT = 1 << 24,
    /* Property slots of one op. */
    IRK_MAX_SLOTS = 96,
    /* Parameters of one attribute or type. */
    IRK_MAX_PARAMETERS = 48,
    /* Attributes and types that are kept as text, inside the parts of one another. */
    IRK_MAX_TEXT_DEPTH = 32,
    /* Operand groups of one op; likewise for results, regions and successors. */
    IRK_MAX_GROUPS = 64,
    /* Tests inside one another in a constraint of a definition file. */
    IRK_MAX_CONSTRAINT_DEPTH = 32,
    /* The chunks of one cache entry. */
    IRK_MAX_CHUNK_COUNT = 1 << 24,
    /* The header of a safetensors file, in bytes, as in that format's own library. */
    IRK_MAX_SAFETENSORS_HEADER_SIZE = 100000000,
    /* What `compile` and `run` lower: ranks, the elements of a vector, and the bits of an integer. */
    IRK_MAX_COMPILED_RANK = 16,
    IRK_MAX_COMPILED_VECTOR_SIZE = 1 << 15,
    IRK_MAX_COMPILED_WIDTH = 4096,
    /* Ops in the body of a loop that is scheduled, before and after splitting. */
    IRK_MAX_SCHEDULED_OPS = 1 << 16,
    /* Scheduling groups that a script lists, after `repeat`. */
    IRK_MAX_SCHEDULING_GROUPS = 1 << 16,
    /* Gradients of gradients in one of JAX's flatbuffers. */
    IRK_MAX_GRADIENTS = 32,
    /* Programs inside the strings of one another. */
    IRK_MAX_EMBEDDING_DEPTH = 4,
    IRK_MAX_THREADS = 256,
};

/* What the zstd frames of one input may expand to, if the memory limit is not lower. */
#define IRK_MAX_CONTAINED_SIZE (16ULL << 30U)

#endif
