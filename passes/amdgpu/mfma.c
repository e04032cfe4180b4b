#include "passes/amdgpu/mfma.h"

#include "passes/amdgpu/lanes.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    USUAL_SIDE = 16,
    /* A lane's share of a scaled MFMA's input takes this many registers if its elements have 8 bits. */
    WIDE_REGISTERS = 8,
};

typedef struct {
    int64_t side;
    int64_t depth;
} mfma_shape;

/* Reads "MxNxK" at the start of `text`. */
static bool read_shape(const char *text, mfma_shape *shape) {
    int64_t sizes[3];
    for (size_t i = 0; i < IRK_COUNT_OF(sizes); i++) {
        char *end = NULL;
        sizes[i] = strtoll(text, &end, 10);
        if (!isdigit((unsigned char)*text) || (*end != 'x' && i + 1 < IRK_COUNT_OF(sizes))) {
            return false;
        }
        text = end + 1;
    }
    *shape = (mfma_shape){sizes[0], sizes[2]};
    return true;
}

/* The attributes `m` and `k` give it, or else a part of the op's name. */
static mfma_shape shape_of(irk_op op) {
    mfma_shape shape = {irk_op_integer(op, "m", USUAL_SIDE), irk_op_integer(op, "k", USUAL_SIDE)};
    const char *dot = strchr(irk_op_name(op).data, '.');
    while (dot && !read_shape(dot + 1, &shape)) {
        dot = strchr(dot + 1, '.');
    }
    return shape;
}

static irk_mfma_inputs inputs_of(irk_op op) {
    irk_lane_shape first = irk_lane_shape_of(irk_op_operand(op, 0));
    irk_lane_shape second = irk_lane_shape_of(irk_op_operand(op, 1));
    if (first.is_float && first.bits == 64) {
        return IRK_F64_INPUTS;
    }
    if (first.is_float && first.bits == 32 && first.count == 2) {
        return IRK_XF32_INPUTS;
    }
    bool is_wide = IRK_MAX(irk_lane_registers(first), irk_lane_registers(second)) >= WIDE_REGISTERS;
    return is_wide && !(irk_op_facts_of(op)->unit_flags & IRK_UNIT_SPARSE) ? IRK_SCALED_F8_INPUTS
                                                                           : IRK_ANY_INPUTS;
}

uint32_t irk_mfma_passes(irk_op op, const irk_machine *machine) {
    mfma_shape shape = shape_of(op);
    irk_mfma_inputs inputs = inputs_of(op);
    const irk_mfma_timing *row = machine->mfma_timings;
    while (row->side && (row->side != shape.side || (row->most_depth && shape.depth > row->most_depth) ||
                         (row->inputs && row->inputs != inputs))) {
        row++;
    }
    return row->cycles / (uint32_t)irk_machine_figure(machine, IRK_ISSUE_CYCLES, IRK_EXPECTED_TIMING);
}
