/* Floats of every format, as they lie in memory, to and from the host's double. */
#include "ir/number/float.h"
#include "ir/number/float_layout.h"
#include "irkit/constant.h"

#include <string.h>

static size_t size_of(irk_float_format format) {
    return (irk_float_layout_of(format)->width + 7U) / 8;
}

static bool convert(irk_float_format to, void *target, irk_float_format from, const void *source) {
    if ((uint32_t)to >= IRK_FLOAT_FORMAT_COUNT || (uint32_t)from >= IRK_FLOAT_FORMAT_COUNT) {
        return false;
    }
    irk_uint128 bits = 0;
    memcpy(&bits, source, size_of(from));
    bits &= ~(irk_uint128)0 >> (128U - irk_float_layout_of(from)->width);
    if (to != from && irk_float_encode(to, irk_float_decode(from, bits), &bits) == IRK_NOT_ENCODED) {
        return false;
    }
    memcpy(target, &bits, size_of(to));
    return true;
}

double irk_float_load(irk_float_format format, const void *bytes) {
    double value = 0;
    convert(IRK_F64, &value, format, bytes);
    return value;
}

bool irk_float_store(irk_float_format format, double value, void *bytes) {
    return convert(format, bytes, IRK_F64, &value);
}
