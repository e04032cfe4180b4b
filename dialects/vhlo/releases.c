/* What changed between versions of StableHLO and takes code to say. */
#include "bytecode/release/draft.h"
#include "dialects/vhlo/values.h"

static const irk_node *element_of(irk_module *module, irk_type type) {
    return irk_parameter_of(module, irk_type_node(module, type), "elementType");
}

static void refuse_widening(irk_draft *draft) {
    irk_op op = draft->op;
    for (uint32_t i = 0; i < irk_op_result_count(op) && !draft->is_refused; i++) {
        if (element_of(draft->module, irk_op_operand_type(op, i)) !=
            element_of(draft->module, irk_op_result_type(op, i))) {
            irk_draft_refuse(draft, "its result has wider elements than its operand");
        }
    }
}

static void refuse_typed_call(irk_draft *draft) {
    irk_module *module = draft->module;
    if (irk_string_is(irk_attribute_case(module, irk_draft_get(draft, "api_version")),
                      "API_VERSION_TYPED_FFI")) {
        irk_draft_refuse(draft, "it calls through the typed FFI");
    } else if (irk_node_is(irk_attribute_node(module, irk_draft_get(draft, "backend_config")),
                           "#vhlo.dict_v1")) {
        irk_draft_refuse(draft, "its 'backend_config' is a dictionary");
    }
}

static void refuse_future_operand(irk_draft *draft) {
    for (uint32_t i = 0; i < irk_op_operand_count(draft->op) && !draft->is_refused; i++) {
        if (irk_node_is(irk_type_node(draft->module, irk_op_operand_type(draft->op, i)), "!vhlo.future_v1")) {
            irk_draft_refuse(draft, "an operand is a future");
        }
    }
}

/* The padding of a dynamic convolution is its third operand. The attribute never had an effect. */
static void drop_padding(irk_draft *draft) {
    irk_draft_set(draft, "padding", (irk_attribute){0});
}

static void add_padding(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_attribute spatial = {
        irk_vhlo_counterpart(module, IRK_FROM_VHLO, irk_draft_get(draft, "input_spatial_dimensions").id)};
    int64_t shape[] = {IRK_MAX(irk_type_element_count(module, irk_attribute_type(module, spatial)), 0), 2};
    irk_type type =
        irk_tensor_type(module, shape, 2, irk_integer_type(module, 64, IRK_SIGNLESS), (irk_attribute){0});
    int64_t zero = 0;
    irk_attribute zeros = irk_dense_elements_attribute(
        module, type, (irk_string){(const char *)&zero, shape[0] ? sizeof zero : 0});
    irk_draft_set(draft, "padding", (irk_attribute){irk_vhlo_counterpart(module, IRK_TO_VHLO, zeros.id)});
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(refuse_widening),       IRK_RESTRUCTURING(refuse_typed_call),
    IRK_RESTRUCTURING(refuse_future_operand), IRK_RESTRUCTURING(drop_padding),
    IRK_RESTRUCTURING(add_padding),
};

const irk_hook_table irk_vhlo_releases = {IRK_RESTRUCTURINGS(functions)};
