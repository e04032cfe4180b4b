#include "passes/amdgpu/workgroup.h"

#include "ir/entries/parameters.h"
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

static bool require_sizes(irk_workgroup *group, const int64_t *sizes, uint32_t count) {
    int64_t total = 1;
    for (uint32_t i = 0; i < IRK_COUNT_OF(group->sizes); i++) {
        int64_t size = i < count ? sizes[i] : 1;
        if (size < 1 || size > IRK_LARGEST_WORKGROUP || (group->sizes[i] && group->sizes[i] != size)) {
            return false;
        }
        group->sizes[i] = (uint32_t)size;
        total *= size;
    }
    return count > 0 && count <= IRK_COUNT_OF(group->sizes) && narrow(group, total, total);
}

static bool require_array(irk_workgroup *group, irk_module *module, irk_attribute array) {
    int64_t sizes[IRK_COUNT_OF(group->sizes)];
    for (uint32_t i = 0; i < IRK_COUNT_OF(sizes); i++) {
        sizes[i] = irk_array_integer(module, array, i);
    }
    return require_sizes(group, sizes, irk_attribute_count(module, array));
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

const irk_node *irk_translation_part(irk_op kernel, const char *name) {
    irk_module *module = irk_op_module(kernel);
    return irk_parameter_of(module, irk_attribute_node(module, irk_op_attribute(kernel, "translation_info")),
                            name);
}

static uint32_t wanted_waves(irk_op kernel) {
    irk_module *module = irk_op_module(kernel);
    irk_attribute settings = {irk_translation_part(kernel, "configuration")->id};
    irk_attribute passed = irk_dictionary_find(module, settings, IRK_LITERAL("llvm_func_attrs"));
    irk_string range =
        irk_attribute_string(module, irk_dictionary_find(module, passed, IRK_LITERAL("amdgpu-waves-per-eu")));
    int64_t in_range = count_of(irk_string_split(&range, ','));
    int64_t set =
        irk_attribute_integer(module, irk_dictionary_find(module, settings, IRK_LITERAL("waves_per_eu")));
    int64_t waves = irk_op_integer(kernel, "rocdl.waves_per_eu", IRK_MAX(in_range, set));
    return waves > 0 && waves <= IRK_LARGEST_WORKGROUP ? (uint32_t)waves : 0;
}

irk_workgroup irk_workgroup_of(irk_op kernel) {
    irk_module *module = irk_op_module(kernel);
    irk_workgroup group = {.least = 1, .most = IRK_LARGEST_WORKGROUP, .waves = wanted_waves(kernel)};
    const irk_node *sizes = irk_translation_part(kernel, "workgroup_size");
    bool is_stated = sizes->number_count;
    if (is_stated && !require_sizes(&group, sizes->numbers, sizes->number_count)) {
        group.fault = "translation_info";
    }
    for (size_t i = 0; irk_workgroup_attributes[i] && !group.fault; i++) {
        irk_attribute value = irk_op_attribute(kernel, irk_workgroup_attributes[i]);
        if (value.id && !(i < FIRST_LIMIT ? require_array : limit)(&group, module, value)) {
            group.fault = irk_workgroup_attributes[i];
        }
        is_stated = is_stated || value.id;
    }
    group.most = is_stated ? group.most : USUAL_LIMIT;
    return group;
}
