/* How values lie in a lane's registers, and the ops that only pick elements from their operands. */
#ifndef IRK_PASSES_AMDGPU_LANES_H
#define IRK_PASSES_AMDGPU_LANES_H

#include "ir/ops/builder.h"

enum {
    IRK_REGISTER_BITS = 32,
    /* No wave has the registers for a longer vector, so it is not followed element by element. */
    IRK_LONGEST_VECTOR = 1024,
};

typedef struct {
    uint32_t count; /* 1 for a scalar; 0 if it is no number, nor a fixed vector of few enough. */
    uint32_t bits;  /* Of an element. */
    uint32_t rank;  /* 0 for a scalar. */
    bool is_vector;
    bool is_float;
} irk_lane_shape;

irk_lane_shape irk_lane_shape_of(irk_value value);
irk_lane_shape irk_lane_shape_of_type(irk_module *module, irk_type type);

static inline uint32_t irk_lane_registers(irk_lane_shape shape) {
    return (shape.count * shape.bits + IRK_REGISTER_BITS - 1) / IRK_REGISTER_BITS;
}

/* One element of a value, counted in memory order. */
typedef struct {
    irk_value value;
    uint32_t position;
} irk_lane_element;

/* An op whose result is made of elements of its operands, at places known in advance. */
typedef struct {
    irk_op op;
    enum {
        IRK_NO_GATHER,
        IRK_GATHER_RUN, /* Consecutive elements from `first` on. */
        IRK_GATHER_SPLAT,
        IRK_GATHER_OPERANDS,
        IRK_GATHER_SHUFFLE,
        IRK_GATHER_INSERT, /* The second operand, with the first in it from `first` on. */
    } kind;
    uint32_t first;
    uint32_t source_count; /* The elements of the first operand. */
    irk_attribute mask;
} irk_gather;

/* Its kind is IRK_NO_GATHER for any other op. */
irk_gather irk_gather_of(irk_op op);

/* Where an element of the result comes from. Its value is none if the element is poison. */
irk_lane_element irk_gather_source(const irk_gather *gather, uint32_t position);

#endif
