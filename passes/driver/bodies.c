#include "passes/driver/bodies.h"

irk_status irk_for_each_body(irk_op root, irk_body_task *task, void *user) {
    irk_op_vector ops = {0};
    irk_status status = task(user, root, 0);
    bool is_listed = status == IRK_OK && irk_list_isolated(root, &ops);
    for (uint32_t done = 0; is_listed && status == IRK_OK && done < ops.count;) {
        uint32_t end = ops.count;
        status = irk_for_each_isolated(ops.items + done, end - done, task, user);
        for (; done < end && is_listed; done++) {
            is_listed = irk_list_inner_bodies(ops.items[done], &ops);
        }
    }
    irk_vector_free(irk_op_context(root), &ops);
    return status == IRK_OK ? irk_module_status(irk_op_module(root)) : status;
}
