#include "ir/ops/kind_model.h"

static irk_module **model_place(irk_context *context) {
    static const char key;
    return (irk_module **)irk_context_attachment(context, &key, sizeof(irk_module *), NULL);
}

irk_module *irk_kind_model(irk_context *context) {
    irk_module **place = model_place(context);
    return place ? *place : NULL;
}

void irk_kind_model_drop(irk_context *context) {
    irk_module **place = model_place(context);
    if (place) {
        irk_module_destroy(*place);
        *place = NULL;
    }
}

void irk_kind_model_prepare(irk_context *context) {
    irk_module **place = model_place(context);
    if (place && (!*place || irk_module_status(*place) != IRK_OK)) {
        irk_kind_model_drop(context);
        *place = irk_module_create_empty(context, "");
    }
}
