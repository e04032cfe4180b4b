/* The classes Region and Block. */
#include "tools/python/handle.h"

static void read_blocks(irk_py_call *call) {
    IRK_FOR_EACH_BLOCK(block, IRK_PY_AS(irk_region, call->subject)) {
        irk_py_add_block(&call->answer, block);
    }
}

static void read_arguments(irk_py_call *call) {
    irk_block block = IRK_PY_AS(irk_block, call->subject);
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        irk_py_add_value(&call->answer, irk_block_argument(block, i));
    }
}

static void read_ops(irk_py_call *call) {
    IRK_FOR_EACH_OP(op, IRK_PY_AS(irk_block, call->subject)) {
        irk_py_add_op(&call->answer, op);
    }
}

static PyGetSetDef region_properties[] = {
    IRK_PY_PROPERTY("blocks", IRK_PY_LIST, read_blocks, "Its blocks, the entry first."),
    {0},
};

static PyGetSetDef block_properties[] = {
    IRK_PY_PROPERTY("arguments", IRK_PY_LIST, read_arguments, "The values that it takes."),
    IRK_PY_PROPERTY("ops", IRK_PY_LIST, read_ops, "The ops directly inside it."),
    {0},
};

const PyType_Spec irk_py_region_spec =
    IRK_PY_HANDLE_SPEC("Region", IRK_PY_BODY_SLOTS, {Py_tp_getset, region_properties});

const PyType_Spec irk_py_block_spec =
    IRK_PY_HANDLE_SPEC("Block", IRK_PY_BODY_SLOTS, {Py_tp_getset, block_properties});
