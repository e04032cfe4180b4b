#include "passes/amdgpu/workgroup.h"

#include "ir/entries/attribute.h"
#include "ir/ops/groups.h"

enum {
    USUAL_LIMIT = 256, /* What MLIR gives a kernel that states nothing. */
    FIRST_LIMIT = 3,   /* In the list below. Those before it hold three sizes. */
};

const char *const irk_workgroup_attributes[] = {
    "known_block_size",           "gpu.known_block_size",
    "rocdl.reqd_work_group_size", "rocdl.max_flat_work_group_size",
    "rocdl.flat_work_group_size", NULL};

static bool narrow(irk_workgroup *group, int64_t least, int64_t most) {
    if (least < 1 || least > most || most > IRK_LARGEST_WORKGROUP || least > group->most ||
        most < group->least) {
        return false;
    }
    group->least = IRK_MAX(group->least, (uint32_t)least);
    group->most = IRK_MIN(group->most, (uint32_t)most);
    return true;
}

static bool require_sizes(irk_workgroup *group, irk_module *module, irk_attribute sizes) {
    int64_t total = 1;
    for (uint32_t i = 0; i < IRK_COUNT_OF(group->sizes); i++) {
        int64_t size = i < irk_attribute_count(module, sizes) ? irk_array_integer(module, sizes, i) : 1;
        if (size < 1 || size > IRK_LARGEST_WORKGROUP || (group->sizes[i] && group->sizes[i] != size)) {
            return false;
        }
        group->sizes[i] = (uint32_t)size;
        total *= size;
    }
    uint32_t count = irk_attribute_count(module, sizes);
    return count > 0 && count <= IRK_COUNT_OF(group->sizes) && narrow(group, total, total);
}

/* 0 unless it is a small decimal number. */
static int64_t count_of(irk_string digits) {
    int64_t count = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (digits.data[i] == ' ') {
            continue;
        }
        if (digits.data[i] < '0' || digits.data[i] > '9' || count > IRK_LARGEST_WORKGROUP) {
            return 0;
        }
        count = 10 * count + (digits.data[i] - '0');
    }
    return count;
}

/* A limit is a number, or a string such as "1,256". */
static bool limit(irk_workgroup *group, irk_module *module, irk_attribute value) {
    if (irk_attribute_kind(module, value) != IRK_ATTRIBUTE_STRING) {
        return narrow(group, 1, irk_attribute_integer(module, value));
    }
    irk_string most = irk_attribute_string(module, value);
    irk_string least = irk_string_split(&most, ',');
    return narrow(group, count_of(least), count_of(most));
}

irk_workgroup irk_workgroup_of(irk_op kernel) {
    irk_module *module = irk_op_module(kernel);
    irk_workgroup group = {.least = 1, .most = IRK_LARGEST_WORKGROUP};
    bool is_stated = false;
    for (size_t i = 0; irk_workgroup_attributes[i] && !group.fault; i++) {
        irk_attribute value = irk_op_attribute(kernel, irk_workgroup_attributes[i]);
        if (value.id && !(i < FIRST_LIMIT ? require_sizes : limit)(&group, module, value)) {
            group.fault = irk_workgroup_attributes[i];
        }
        is_stated = is_stated || value.id;
    }
    group.most = is_stated ? group.most : USUAL_LIMIT;
    return group;
}
