/* The bounds and steps of a kernel's loops. */
#include "fuzz/generate/kernel.h"

/* Releases of MLIR. */
enum {
    FIRST_WITH_INTEGER_COUNTERS = 17,
    FIRST_WITH_UNSIGNED_COUNTERS = 22,
};

irk_kernel_range irk_kernel_plain_range(irk_choices *choices) {
    static const uint32_t trips[] = {0, 1, 2, 3, 4, 4, 4, 5, 6, 6, 6, 8};
    irk_kernel_range range = {"index", 64, .is_plain = true, .trips = IRK_CHOOSE_FROM(choices, trips)};
    range.first = irk_one_in(choices, 4);
    range.step = irk_one_in(choices, 3) ? 2 + irk_choose(choices, 2) : 1;
    return range;
}

static __int128_t least_of(const irk_kernel_range *range) {
    return range->is_unsigned ? 0 : -((__int128_t)1 << (range->width - 1));
}

/* Starts at the least number, ends at the greatest, or crosses the middle, in steps of up to the whole span.
 */
static irk_kernel_range edge_range(irk_choices *choices, irk_kernel_range range) {
    static const uint32_t trips[] = {0, 0, 1, 2, 3, 4, 4, 6, 7, 12, 20};
    __int128_t span = ((__int128_t)1 << range.width) - 1;
    __int128_t least = least_of(&range);
    range.trips = IRK_CHOOSE_FROM(choices, trips);
    __int128_t widest = IRK_MIN(span / IRK_MAX(range.trips, 1), least + span);
    const __int128_t steps[] = {1, 1, IRK_MIN(3, widest), widest, (widest + 1) / 2};
    range.step = IRK_CHOOSE_FROM(choices, steps);
    __int128_t room = span - (range.trips * range.step);
    const __int128_t offsets[] = {0, room, room / 2, IRK_MIN(room, -least)};
    range.first = least + IRK_CHOOSE_FROM(choices, offsets);
    return range;
}

irk_kernel_range irk_kernel_pick_range(irk_kernel *kernel, const irk_kernel_range *like) {
    static const irk_kernel_range types[] = {{"i5", .width = 5},   {"i8", .width = 8},
                                             {"i8", .width = 8},   {"i32", .width = 32},
                                             {"i64", .width = 64}, {"index", .width = 64}};
    irk_choices *choices = kernel->choices;
    if (like ? like->is_plain : irk_one_in(choices, 2)) {
        return irk_kernel_plain_range(choices);
    }
    irk_kernel_range range = like ? *like : IRK_CHOOSE_FROM(choices, types);
    if (kernel->release < FIRST_WITH_INTEGER_COUNTERS) {
        range = types[IRK_COUNT_OF(types) - 1];
    }
    range.is_unsigned = irk_one_in(choices, 4) && kernel->release >= FIRST_WITH_UNSIGNED_COUNTERS;
    return edge_range(choices, range);
}

__int128_t irk_kernel_pick_upper_bound(irk_choices *choices, const irk_kernel_range *range) {
    if (!range->trips) {
        const __int128_t bounds[] = {range->first, least_of(range),
                                     IRK_MAX(range->first - 1, least_of(range))};
        return IRK_CHOOSE_FROM(choices, bounds);
    }
    return range->first + (range->trips * range->step) - (irk_one_in(choices, 2) ? range->step - 1 : 0);
}

void irk_kernel_write_control(irk_kernel *kernel, irk_kernel_range *range) {
    const __int128_t numbers[] = {range->first, irk_kernel_pick_upper_bound(kernel->choices, range),
                                  range->step};
    irk_name *const names[] = {&range->bounds[0], &range->bounds[1], &range->stride};
    uint32_t hidden = irk_one_in(kernel->choices, range->trips ? 3 : 1) ? irk_choose(kernel->choices, 8) : 0;
    for (uint32_t i = 0; i < IRK_COUNT_OF(names); i++) {
        *names[i] = (hidden >> i & 1U ? irk_kernel_hidden : irk_kernel_constant)(kernel, range->type,
                                                                                 (int64_t)numbers[i]);
    }
}
