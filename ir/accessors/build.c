/* Builds ops from their named parts, and infers their result types. */
#include "ir/accessors/internal.h"
#include "ir/ops/edit.h"
#include "ir/ops/require.h"

/* Appends the result types. Reports nothing. */
static irk_status infer(const irk_adaptor *adaptor, irk_type_vector *types) {
    irk_properties properties = adaptor->properties;
    irk_type_vector operand_types = {0};
    if (!irk_vector_resize(properties.module->context, &operand_types, adaptor->operand_count)) {
        return IRK_NO_MEMORY;
    }
    for (uint32_t i = 0; i < adaptor->operand_count; i++) {
        irk_value operand = adaptor->operands[i];
        bool is_own = operand.body && operand.body->module == properties.module;
        operand_types.items[i] = is_own ? irk_value_type(operand) : (irk_type){0};
    }
    irk_signature signature = {properties.module, properties.kind, operand_types.items, operand_types.count,
                               irk_properties_node(properties)};
    irk_status status = irk_infer_result_types(&signature, types);
    irk_vector_free(properties.module->context, &operand_types);
    return status;
}

static irk_status report_inference(irk_properties properties, irk_attribute location, irk_status status) {
    if (status != IRK_INVALID && status != IRK_UNSUPPORTED) {
        return status;
    }
    return irk_kind_error(properties.module, properties.kind, location, status,
                          "cannot have its result types inferred: %s",
                          status == IRK_INVALID ? "an operand or an attribute is missing or wrong"
                                                : "they do not follow from its operands and attributes");
}

irk_status irk_adaptor_infer_types(const irk_adaptor *adaptor, irk_attribute location, irk_type *types,
                                   uint32_t capacity, uint32_t *count) {
    irk_type_vector inferred = {0};
    *count = 0;
    if (irk_require_sound_properties(adaptor->properties, location) != IRK_OK) {
        return IRK_INVALID;
    }
    irk_status status = report_inference(adaptor->properties, location, infer(adaptor, &inferred));
    *count = status == IRK_OK ? inferred.count : 0;
    for (uint32_t i = 0; i < IRK_MIN(*count, capacity); i++) {
        types[i] = inferred.items[i];
    }
    irk_vector_free(adaptor->properties.module->context, &inferred);
    return status;
}

static irk_op give_up(irk_position position, irk_status status) {
    irk_module_fail(position.block.body->module, status);
    return (irk_op){position.block.body, 0};
}

irk_op irk_op_create_inferred(irk_position position, const irk_op_parts *parts) {
    irk_op_parts whole = *parts;
    whole.result_count = 0;
    if (!irk_require_position(position) || !irk_require_parts(position.block.body, &whole)) {
        return (irk_op){position.block.body, 0};
    }
    irk_module *module = position.block.body->module;
    irk_properties properties = irk_default_properties(module, parts->kind);
    irk_op_attributes attributes = irk_attributes_distribute(module, properties.kind, properties.id,
                                                             parts->attributes, parts->attribute_count);
    properties.id = attributes.properties;
    irk_adaptor adaptor = {properties, .operands = parts->operands, .operand_count = parts->operand_count};
    irk_type_vector types = {0};
    irk_status status = report_inference(properties, parts->location, infer(&adaptor, &types));
    whole.result_types = types.items;
    whole.result_count = types.count;
    irk_op op =
        status == IRK_OK ? irk_op_create_with(position, &whole, attributes) : give_up(position, status);
    irk_vector_free(module->context, &types);
    return op;
}

/* Turns named groups into the irk_op_parts that every other way of building starts from. */
typedef struct {
    irk_properties properties;
    irk_attribute location;
    const irk_op_argument *arguments;
    uint32_t argument_count;
    irk_value_vector operands;
    irk_type_vector result_types;
    irk_block_vector successors;
    uint32_t region_count;
} named_parts;

static const irk_op_argument *argument_for(const named_parts *named, irk_part_kind role, uint32_t position) {
    for (uint32_t i = 0; i < named->argument_count; i++) {
        irk_part part = irk_accessor_part(named->arguments[i].part, named->properties.kind);
        if (part.kind == role && part.position == position) {
            return &named->arguments[i];
        }
    }
    return NULL;
}

static bool append(named_parts *named, irk_part_kind role, const irk_op_argument *argument) {
    irk_context *context = named->properties.module->context;
    bool is_whole = true;
    for (uint32_t i = 0; argument && i < argument->count && is_whole; i++) {
        if (role == IRK_OPERAND_PART) {
            is_whole = irk_vector_push(context, &named->operands, argument->values[i]);
        } else if (role == IRK_RESULT_PART) {
            is_whole = irk_vector_push(context, &named->result_types, argument->types[i]);
        } else if (role == IRK_SUCCESSOR_PART) {
            is_whole = irk_vector_push(context, &named->successors, argument->blocks[i]);
        }
    }
    return is_whole;
}

static irk_status add_groups(named_parts *named, irk_part_kind role) {
    irk_properties *properties = &named->properties;
    const irk_op_definition *row = properties->kind->definition;
    irk_groups groups = irk_groups_of(row, role);
    int64_t sizes[IRK_MAX_GROUPS];
    for (uint32_t i = 0; i < groups.count; i++) {
        const irk_op_argument *argument = argument_for(named, role, i);
        bool is_implied = role == IRK_REGION_PART && groups.items[i].arity == IRK_SINGLE;
        uint32_t count = argument ? argument->count : is_implied;
        if (!irk_arity_allows(groups.items[i].arity, count)) {
            return irk_kind_error(properties->module, properties->kind, named->location, IRK_INVALID,
                                  "cannot be built with %u elements in '%s'", count,
                                  groups.items[i].name.data);
        }
        if (!append(named, role, argument)) {
            return IRK_NO_MEMORY;
        }
        named->region_count += role == IRK_REGION_PART ? count : 0;
        sizes[i] = count;
    }
    uint32_t slot = irk_segments_slot(row, role);
    if (slot != IRK_NO_SLOT) {
        irk_properties_set(properties, row->slots[slot].name,
                           irk_dense_array_attribute(properties->module, 32, sizes, groups.count));
    }
    return IRK_OK;
}

static irk_status add_slots(named_parts *named, bool *has_results) {
    irk_properties *properties = &named->properties;
    for (uint32_t i = 0; i < named->argument_count; i++) {
        const irk_op_argument *argument = &named->arguments[i];
        irk_part part = irk_accessor_part(argument->part, properties->kind);
        if (part.kind == IRK_NO_PART) {
            return irk_kind_error(properties->module, properties->kind, named->location, IRK_INVALID,
                                  "has no part that argument #%u names", i);
        }
        *has_results = *has_results || part.kind == IRK_RESULT_PART;
        if (part.kind == IRK_SLOT_PART) {
            if (!irk_require_attribute_value(properties->module->top, argument->attribute)) {
                return IRK_INVALID;
            }
            irk_named_attribute attribute = {irk_string_of(irk_accessor_name(argument->part)),
                                             argument->attribute};
            properties->id =
                irk_attributes_distribute(properties->module, properties->kind, properties->id, &attribute, 1)
                    .properties;
        }
    }
    return IRK_OK;
}

static bool has_single_result(const irk_op_definition *row) {
    for (uint32_t i = 0; i < row->results.count; i++) {
        if (row->results.items[i].arity == IRK_SINGLE) {
            return true;
        }
    }
    return false;
}

static irk_status add_inferred_results(named_parts *named) {
    irk_adaptor adaptor = {named->properties, .operands = named->operands.items,
                           .operand_count = named->operands.count};
    irk_status status = infer(&adaptor, &named->result_types);
    if (status == IRK_UNSUPPORTED && !has_single_result(named->properties.kind->definition)) {
        return add_groups(named, IRK_RESULT_PART);
    }
    return report_inference(named->properties, named->location, status);
}

static irk_status gather(named_parts *named) {
    static const irk_part_kind roles[] = {IRK_OPERAND_PART, IRK_REGION_PART, IRK_SUCCESSOR_PART};
    bool has_results = false;
    irk_status status = add_slots(named, &has_results);
    for (size_t i = 0; i < IRK_COUNT_OF(roles) && status == IRK_OK; i++) {
        status = add_groups(named, roles[i]);
    }
    if (status == IRK_OK) {
        status = has_results ? add_groups(named, IRK_RESULT_PART) : add_inferred_results(named);
    }
    return status == IRK_OK ? irk_properties_verify(named->properties, named->location) : status;
}

irk_op irk_op_build(irk_position position, const irk_op_kind *kind, irk_attribute location,
                    const irk_op_argument *arguments, uint32_t count) {
    if (!irk_require_position(position) ||
        !irk_require_parts(position.block.body, &(irk_op_parts){.kind = kind, .location = location})) {
        return (irk_op){position.block.body, 0};
    }
    irk_module *module = position.block.body->module;
    named_parts named = {irk_default_properties(module, kind), location, arguments, count, {0}, {0}, {0}, 0};
    irk_status status = irk_op_kind_is_defined(kind)
                            ? gather(&named)
                            : irk_kind_error(module, named.properties.kind, location, IRK_INVALID,
                                             "has no definition to build it by");
    irk_op_parts parts = {
        .kind = kind,
        .location = location,
        .operands = named.operands.items,
        .operand_count = named.operands.count,
        .result_types = named.result_types.items,
        .result_count = named.result_types.count,
        .successors = named.successors.items,
        .successor_count = named.successors.count,
        .region_count = named.region_count,
    };
    status = status == IRK_OK && !irk_require_parts(position.block.body, &parts) ? IRK_INVALID : status;
    irk_op op = status == IRK_OK ? irk_op_create_with(position, &parts,
                                                      (irk_op_attributes){.properties = named.properties.id})
                                 : give_up(position, status);
    irk_vector_free(module->context, &named.operands);
    irk_vector_free(module->context, &named.result_types);
    irk_vector_free(module->context, &named.successors);
    return op;
}
