#include "ir/text/format/form.h"

static const irk_op_hooks forms[] = {
    {"cast", .result_names = "cast"},
    {"collapse_shape", .result_names = "collapsed"},
    {"concat", .result_names = "concat"},
    {"dim", .result_names = "dim"},
    {"expand_shape", .result_names = "expanded"},
    {"extract", .result_names = "extracted"},
    {"extract_slice", .result_names = "extracted_slice"},
    {"from_elements", .result_names = "from_elements"},
    {"gather", .result_names = "gather"},
    {"generate", .result_names = "generated"},
    {"insert", .result_names = "inserted"},
    {"insert_slice", .result_names = "inserted_slice"},
    {"pad", .result_names = "padded"},
    {"rank", .result_names = "rank"},
    {"reshape", .result_names = "reshape"},
    {"scatter", .result_names = "scatter"},
    {"splat", .result_names = "splat"},
};

const irk_hook_table irk_tensor_syntax = {IRK_OP_HOOKS(forms)};
