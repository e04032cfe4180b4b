#include "dialects/tosa/verify/sizes.h"

#include "ir/entries/parameters.h"

int64_t irk_tosa_broadcast(int64_t left, int64_t right) {
    return left == 1 || (left == IRK_DYNAMIC && right != 1) ? right : left;
}

int64_t irk_tosa_shape_length(irk_shape shape) {
    return irk_parameter_number(shape.module, shape.node, "rank");
}

irk_type irk_tosa_storage(irk_shape shape) {
    const irk_node *element = irk_type_node(shape.module, shape.element);
    const irk_node *storage = irk_parameter_of(shape.module, element, "storageType");
    if (storage->kind != IRK_TYPE_INTEGER) {
        return shape.element;
    }
    bool is_signed = irk_parameter_number(shape.module, element, "flags") & 1;
    return is_signed ? (irk_type){storage->id}
                     : irk_integer_type(shape.module, (uint32_t)storage->numbers[0], IRK_UNSIGNED);
}

static int64_t entry_of(const irk_tosa_windows *windows, const char *slot, uint32_t position,
                        int64_t fallback) {
    irk_attribute list =
        irk_node_attribute(windows->slots, irk_slot_find(windows->kind, irk_string_of(slot)));
    return list.id ? irk_array_integer(windows->input.module, list, position) : fallback;
}

irk_tosa_window irk_tosa_window_at(const irk_tosa_windows *windows, uint32_t position) {
    bool is_depthwise = irk_string_is(windows->kind->name, "tosa.depthwise_conv2d");
    bool is_transposed = irk_string_is(windows->kind->name, "tosa.transpose_conv2d");
    const char *padding = is_transposed ? "out_pad" : "pad";
    return (irk_tosa_window){.input = irk_tosa_size(windows->input, position + 1),
                             .kernel = entry_of(windows, "kernel", position,
                                                irk_tosa_size(windows->weight, position + !is_depthwise)),
                             .before = entry_of(windows, padding, 2 * position, 0),
                             .after = entry_of(windows, padding, (2 * position) + 1, 0),
                             .stride = entry_of(windows, "stride", position, 1),
                             .dilation = entry_of(windows, "dilation", position, 1),
                             .is_transposed = is_transposed};
}

bool irk_tosa_window_count(irk_tosa_window window, int64_t *count) {
    int64_t padding = irk_size_sum(window.before, window.after);
    int64_t last = irk_size_sum(window.input, -1);
    if (window.is_transposed) {
        *count = irk_size_sum(irk_size_product(last, window.stride), irk_size_sum(padding, window.kernel));
        return true;
    }
    int64_t reach = irk_size_product(irk_size_sum(window.kernel, -1), window.dilation);
    int64_t travel = irk_size_sum(irk_size_sum(last, padding), irk_size_product(reach, -1));
    if (travel == IRK_DYNAMIC || window.stride < 1) {
        *count = IRK_DYNAMIC;
        return true;
    }
    *count = irk_size_sum(travel / window.stride, 1);
    return travel % window.stride == 0;
}
