/* The quantized types. */
#ifndef IRK_DIALECTS_QUANT_CODEC_H
#define IRK_DIALECTS_QUANT_CODEC_H

#include "dialects/common/record.h"
#include "ir/text/parser.h"

/* Their codes. */
enum {
    IRK_QUANT_ANY = 1,
    IRK_QUANT_ANY_EXPRESSED,
    IRK_QUANT_CALIBRATED,
    IRK_QUANT_UNIFORM,
    IRK_QUANT_PER_AXIS,
    IRK_QUANT_SUB_CHANNEL,
};

enum {
    IRK_QUANT_IS_SIGNED = 1,
    IRK_QUANT_MAX_WIDTH = 32,
};

extern const irk_schemas irk_quant_schemas;

/* The range that text leaves out: all of the storage type's. */
static inline int64_t irk_quant_least(bool is_signed, uint32_t width) {
    return is_signed ? -(int64_t)(1ULL << (width - 1)) : 0;
}

static inline int64_t irk_quant_most(bool is_signed, uint32_t width) {
    return (int64_t)(1ULL << (width - is_signed)) - 1;
}

/* Leaves a sub-channel type as text. */
irk_entry irk_quant_parse(irk_parser *parser, irk_string mnemonic, bool is_type);

#endif
