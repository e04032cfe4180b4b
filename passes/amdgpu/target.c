#include "passes/amdgpu/target.h"

#include "ir/entries/parameters.h"
#include "ir/entries/type.h"
#include "ir/ops/groups.h"

const char *const irk_target_features[IRK_TARGET_FEATURE_COUNT] = {"sramecc", "xnack"};

static size_t find_feature(irk_string name) {
    size_t feature = 0;
    while (feature < IRK_TARGET_FEATURE_COUNT && !irk_string_is(name, irk_target_features[feature])) {
        feature++;
    }
    return feature;
}

static bool is_sign(char letter) {
    return letter == '+' || letter == '-';
}

static bool set_feature(irk_gpu_target *target, size_t feature, char sign, irk_buffer *why) {
    if (target->signs[feature] && target->signs[feature] != sign) {
        irk_buffer_format(why, "the target has %s%c, and %s%c is asked for", irk_target_features[feature],
                          sign, irk_target_features[feature], target->signs[feature]);
        return false;
    }
    target->signs[feature] = sign;
    return true;
}

static bool set_machine(irk_gpu_target *target, irk_string chip, irk_buffer *why) {
    target->machine = irk_machine_find(chip);
    if (!target->machine) {
        irk_buffer_format(why, "there is no machine table for the GPU '%.*s'; there are tables for",
                          IRK_SPELL(chip));
        for (size_t i = 0; irk_machine_at(i); i++) {
            irk_buffer_format(why, "%s %s", i ? "," : "", irk_machine_at(i)->name);
        }
    }
    return target->machine != NULL;
}

bool irk_target_take_id(irk_gpu_target *target, irk_string id, irk_buffer *why) {
    irk_string rest = id;
    bool is_going = set_machine(target, irk_string_split(&rest, ':'), why);
    while (is_going && rest.size) {
        irk_string item = irk_string_split(&rest, ':');
        size_t feature = find_feature((irk_string){item.data, item.size - (item.size > 0)});
        if (feature == IRK_TARGET_FEATURE_COUNT || !is_sign(item.data[item.size - 1])) {
            irk_buffer_format(
                why, "'%.*s' in the target id '%.*s' is none of sramecc+, sramecc-, xnack+ and xnack-",
                IRK_SPELL(item), IRK_SPELL(id));
            return false;
        }
        is_going = set_feature(target, feature, item.data[item.size - 1], why);
    }
    return is_going;
}

/* Of an item in LLVM's list of features, which has the sign first. */
static size_t find_listed_feature(irk_string item) {
    return item.size && is_sign(item.data[0]) ? find_feature(irk_string_drop(item, 1))
                                              : IRK_TARGET_FEATURE_COUNT;
}

static bool take_attribute(irk_gpu_target *target, irk_module *module, irk_attribute attribute,
                           irk_buffer *why) {
    const irk_node *node = irk_attribute_node(module, attribute);
    target->stated = attribute;
    bool is_going = irk_target_take_id(target, irk_parameter_string(module, node, "chip"), why);
    for (irk_string rest = irk_parameter_string(module, node, "features"); is_going && rest.size;) {
        irk_string item = irk_string_split(&rest, ',');
        size_t feature = find_listed_feature(item);
        is_going = feature == IRK_TARGET_FEATURE_COUNT || set_feature(target, feature, item.data[0], why);
    }
    return is_going;
}

irk_string irk_target_other_feature(irk_module *module, const irk_gpu_target *target) {
    irk_string rest = irk_parameter_string(module, irk_attribute_node(module, target->stated), "features");
    while (rest.size) {
        irk_string item = irk_string_split(&rest, ',');
        bool holds_anyway =
            irk_string_is(item, "+wavefrontsize64") || irk_string_is(item, "-wavefrontsize32");
        if (item.size && !holds_anyway && find_listed_feature(item) == IRK_TARGET_FEATURE_COUNT) {
            return item;
        }
    }
    return rest;
}

/* Empty for a target of another kind. */
static irk_string chip_of(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    irk_string id =
        irk_node_is(node, "#rocdl.target") ? irk_parameter_string(module, node, "chip") : IRK_LITERAL("");
    return irk_string_split(&id, ':');
}

static void explain_conflict(const irk_gpu_target *target, irk_module *module, irk_attribute list,
                             irk_buffer *why) {
    irk_buffer_append_text(why, "its module is for ");
    for (uint32_t i = 0; i < irk_attribute_count(module, list); i++) {
        irk_string chip = chip_of(module, irk_array_element(module, list, i));
        irk_buffer_append_text(why, i ? " and " : "");
        irk_buffer_append_string(why, chip.size ? chip : IRK_LITERAL("another kind of GPU"));
    }
    if (target->machine) {
        irk_buffer_format(why, ", not for %s", target->machine->name);
    } else {
        irk_buffer_append_text(why, "; name one AMDGPU of its targets with --mcpu");
    }
}

bool irk_target_take_module(irk_gpu_target *target, irk_op op, irk_buffer *why) {
    irk_module *module = irk_op_module(op);
    while (op.index && !irk_op_is(op, "gpu.module")) {
        op = irk_op_parent(op);
    }
    irk_attribute list = op.index ? irk_op_attribute(op, "targets") : (irk_attribute){0};
    uint32_t count = irk_attribute_count(module, list);
    uint32_t amdgpu_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        amdgpu_count += chip_of(module, irk_array_element(module, list, i)).size > 0;
    }
    size_t explained = why->size;
    for (uint32_t i = 0; i < count; i++) {
        irk_attribute attribute = irk_array_element(module, list, i);
        irk_string chip = chip_of(module, attribute);
        if (target->machine ? irk_string_is(chip, target->machine->name) : chip.size && amdgpu_count == 1) {
            irk_gpu_target narrowed = *target;
            why->size = explained;
            if (take_attribute(&narrowed, module, attribute, why)) {
                *target = narrowed;
                return true;
            }
        }
    }
    if (count && why->size == explained) {
        explain_conflict(target, module, list, why);
    }
    return !count;
}

static bool takes_type(const irk_machine *machine, irk_module *module, irk_type type, irk_buffer *why) {
    const irk_node *element = irk_type_node(module, irk_type_element(module, type));
    if (element->kind != IRK_TYPE_FLOAT || irk_type_width(module, (irk_type){element->id}) != 8) {
        return true;
    }
    irk_float_format format = (irk_float_format)element->numbers[0];
    uint32_t needed = (format == IRK_F8E4M3FNUZ || format == IRK_F8E5M2FNUZ ? IRK_HAS_FNUZ_FLOATS : 0) |
                      (format == IRK_F8E4M3FN || format == IRK_F8E5M2 ? IRK_HAS_OCP_FLOATS : 0);
    if (format == IRK_F8E8M0FNU || (machine->features & needed)) {
        return true; /* The first is a scale. */
    }
    irk_buffer_format(why, "%s has no %s", machine->name, irk_float_layout_of(format)->name);
    if (machine->features & (IRK_HAS_FNUZ_FLOATS | IRK_HAS_OCP_FLOATS)) {
        irk_buffer_format(why, "; its 8-bit floats are %s",
                          machine->features & IRK_HAS_OCP_FLOATS ? "f8E4M3FN and f8E5M2"
                                                                 : "f8E4M3FNUZ and f8E5M2FNUZ");
    }
    return false;
}

bool irk_machine_takes_floats(const irk_machine *machine, irk_op op, irk_buffer *why) {
    bool takes = true;
    for (uint32_t i = 0; i < irk_op_operand_count(op) && takes; i++) {
        takes = takes_type(machine, irk_op_module(op), irk_op_operand_type(op, i), why);
    }
    for (uint32_t i = 0; i < irk_op_result_count(op) && takes; i++) {
        takes = takes_type(machine, irk_op_module(op), irk_op_result_type(op, i), why);
    }
    return takes;
}
