/* Kernels: functions whose loops update memory. They are written as text, in which every value is `%vN`.
 *
 * All data is i64. Each statement mixes what it makes into a running sum, and each region yields or stores
 * its sum, so any access or trip that is lost, added or moved shows in the checksum. */
#ifndef IRK_FUZZ_GENERATE_KERNEL_H
#define IRK_FUZZ_GENERATE_KERNEL_H

#include "fuzz/generate/generator.h"

/* The type of a kernel's two buffers, which may overlap. */
#define IRK_KERNEL_BUFFER "memref<64xi64, strided<[1], offset: ?>>"

enum {
    IRK_KERNEL_VIEW_COUNT = 2,
    IRK_KERNEL_MOST_LOOPS = 3, /* Around one op. */
};

/* The N of `%vN`; 0 for none. */
typedef uint32_t irk_name;

typedef struct {
    const char *type;
    uint32_t rank;
    uint32_t extent; /* Of each dimension. */
    bool is_contiguous;
    irk_name name;
} irk_kernel_view;

/* The trips of a loop. The step after the last one still fits the type. */
typedef struct {
    const char *type;
    uint32_t width;
    bool is_unsigned;
    bool is_plain; /* The counter is a small index that is not negative. */
    __int128_t first, step;
    uint32_t trips;
    irk_name bounds[2], stride, counter;
} irk_kernel_range;

typedef struct {
    irk_choices *choices;
    uint32_t dialects;
    uint32_t number; /* Ends the names of its symbols. */
    uint32_t release;
    irk_buffer text;
    irk_name last_name;

    irk_kernel_view views[IRK_KERNEL_VIEW_COUNT];
    irk_kernel_range loops[IRK_KERNEL_MOST_LOOPS]; /* Around the next op, outermost first. */
    uint32_t loop_count;
    uint32_t branch_depth;
    bool is_dead; /* The next op never runs, though no compiler can know. */
    bool uses_scratch;
    irk_name sum;
} irk_kernel;

static inline irk_name irk_kernel_new_name(irk_kernel *kernel) {
    return ++kernel->last_name;
}

/* Writes an op with one result. */
irk_name irk_kernel_value(irk_kernel *kernel, const char *format, ...) IRK_PRINTF(2, 3);

irk_name irk_kernel_constant(irk_kernel *kernel, const char *type, int64_t number);

/* The same number, made from the argument `%zero` so that no compiler knows it. */
irk_name irk_kernel_hidden(irk_kernel *kernel, const char *type, int64_t number);

/* Mixes an i64 into the sum. */
void irk_kernel_mix(irk_kernel *kernel, irk_name value);

irk_kernel_range irk_kernel_plain_range(irk_choices *choices);

/* Plain or at the ends of its type; of the same kind and type as `like`, if that is not NULL. */
irk_kernel_range irk_kernel_pick_range(irk_kernel *kernel, const irk_kernel_range *like);
__int128_t irk_kernel_pick_upper_bound(irk_choices *choices, const irk_kernel_range *range);

/* Writes the bounds and the step, each as a constant or hidden, and notes their names. */
void irk_kernel_write_control(irk_kernel *kernel, irk_kernel_range *range);

void irk_kernel_add_statements(irk_kernel *kernel);
void irk_kernel_add_store(irk_kernel *kernel);

/* Adds a nest of loops, unless the place is too deep. */
void irk_kernel_add_nest(irk_kernel *kernel);

/* These add loops at the top of the function, the last of any kind. */
void irk_kernel_add_parallel_loops(irk_kernel *kernel, bool is_forall);
void irk_kernel_add_tensor_loop(irk_kernel *kernel);
void irk_kernel_add_loops(irk_kernel *kernel);

#endif
