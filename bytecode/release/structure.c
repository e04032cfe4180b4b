#include "bytecode/release/structure.h"

#define NAMED(function) {#function, function}

static const struct {
    const char *name;
    irk_restructuring *function;
} restructurings[] = {
    NAMED(irk_affine_for_down),
    NAMED(irk_affine_for_up),
    NAMED(irk_assume_alignment_down),
    NAMED(irk_assume_alignment_up),
    NAMED(irk_constructor_data_down),
    NAMED(irk_constructor_data_up),
    NAMED(irk_debug_expression_down),
    NAMED(irk_debug_expression_up),
    NAMED(irk_draft_erase),
    NAMED(irk_element_access_up),
    NAMED(irk_expand_shape_down),
    NAMED(irk_expand_shape_up),
    NAMED(irk_forall_down),
    NAMED(irk_forall_up),
    NAMED(irk_gpu_module_down),
    NAMED(irk_in_bounds_down),
    NAMED(irk_in_bounds_up),
    NAMED(irk_reduce_down),
    NAMED(irk_reduce_up),
    NAMED(irk_refuse_metadata_symbols),
    NAMED(irk_refuse_peel),
    NAMED(irk_result_number_down),
    NAMED(irk_result_number_up),
    NAMED(irk_swap_operands),
    NAMED(irk_valid_bytes_down),
    NAMED(irk_valid_bytes_up),
    NAMED(irk_variadic_call_down),
    NAMED(irk_variadic_call_up),
    NAMED(irk_warp_yield_down),
    NAMED(irk_warp_yield_up),
    NAMED(irk_wmma_up),
    NAMED(irk_yield_up),
    NAMED(irk_zero_down),
};

irk_restructuring *irk_restructuring_find(irk_string name) {
    for (size_t i = 0; i < IRK_COUNT_OF(restructurings); i++) {
        if (irk_string_is(name, restructurings[i].name)) {
            return restructurings[i].function;
        }
    }
    return NULL;
}
