#include "dialects/linalg/named_ops.h"

#include "ir/entries/affine.h"
#include "ir/entries/attribute.h"
#include "ir/entries/type.h"

enum {
    MOST_OPERANDS = 5,
};

#define MULTIPLY_ADD "2 0 cast 1 cast mul add"
#define QUANTIZED "4 0 cast 2 cast sub 1 cast 3 cast sub mul add"
#define POOL(function) "2 0 cast " function
#define POOL_UNSIGNED(function) "2 0 cast_unsigned " function
#define SCRAMBLE "1103515245:i64 to_i32 mul 12345:i64 to_i32 add "
#define RANDOM                                                                                               \
    "2147483647:i64 to_f64 column to_i32 row to_i32 2 add " SCRAMBLE "add " SCRAMBLE                         \
    "to_f64 add 1 0 sub 2.3283063999999999e-10:f64 mul mul 0 add cast"

static const irk_linalg_named_op named_ops[] = {
    {"abs", 2, "0 abs", NULL},
    {"add", 3, "0 1 add", NULL},
    {"batch_matmul", 3, MULTIPLY_ADD, "abd,adc,abc"},
    {"batch_matvec", 3, MULTIPLY_ADD, "abc,ac,ab"},
    {"batch_mmt4d", 3, MULTIPLY_ADD, "abdeg,acdfg,abcef"},
    {"batch_reduce_matmul", 3, MULTIPLY_ADD, "abd,adc,bc"},
    {"batch_vecmat", 3, MULTIPLY_ADD, "ac,acb,ab"},
    {"ceil", 2, "0 ceil", NULL},
    {"contract", 3, MULTIPLY_ADD, NULL},
    {"conv_1d", 3, MULTIPLY_ADD, "a+b,b,a"},
    {"conv_1d_ncw_fcw", 3, MULTIPLY_ADD, "adc+e,bde,abc"},
    {"conv_1d_nwc_wcf", 3, MULTIPLY_ADD, "ab+de,dec,abc"},
    {"conv_2d", 3, MULTIPLY_ADD, "a+cb+d,cd,ab"},
    {"conv_2d_nchw_fchw", 3, MULTIPLY_ADD, "aec+fd+g,befg,abcd"},
    {"conv_2d_nchw_fchw_q", 5, QUANTIZED, "aec+fd+g,befg,,,abcd"},
    {"conv_2d_ngchw_fgchw", 3, MULTIPLY_ADD, "abfd+ge+h,cbfgh,abcde"},
    {"conv_2d_ngchw_gfchw", 3, MULTIPLY_ADD, "abfd+ge+h,bcfgh,abcde"},
    {"conv_2d_ngchw_gfchw_q", 5, QUANTIZED, "abfd+ge+h,bcfgh,,,abcde"},
    {"conv_2d_nhwc_fhwc", 3, MULTIPLY_ADD, "ab+ec+fg,defg,abcd"},
    {"conv_2d_nhwc_fhwc_q", 5, QUANTIZED, "ab+ec+fg,defg,,,abcd"},
    {"conv_2d_nhwc_hwcf", 3, MULTIPLY_ADD, "ab+ec+fg,efgd,abcd"},
    {"conv_2d_nhwc_hwcf_q", 5, QUANTIZED, "ab+ec+fg,efgd,,,abcd"},
    {"conv_2d_nhwgc_gfhwc", 3, MULTIPLY_ADD, "ab+fc+gdh,defgh,abcde"},
    {"conv_2d_nhwgc_gfhwc_q", 5, QUANTIZED, "ab+fc+gdh,defgh,,,abcde"},
    {"conv_3d", 3, MULTIPLY_ADD, "a+db+ec+f,def,abc"},
    {"conv_3d_ncdhw_fcdhw", 3, MULTIPLY_ADD, "afc+gd+he+i,bfghi,abcde"},
    {"conv_3d_ndhwc_dhwcf", 3, MULTIPLY_ADD, "ab+fc+gd+hi,fghie,abcde"},
    {"conv_3d_ndhwc_dhwcf_q", 5, QUANTIZED, "ab+fc+gd+hi,fghie,,,abcde"},
    {"copy", 2, "0 cast", NULL},
    {"depthwise_conv_1d_ncw_cw", 3, MULTIPLY_ADD, "acb+d,cd,acb"},
    {"depthwise_conv_1d_nwc_wc", 3, MULTIPLY_ADD, "ab+dc,dc,abc"},
    {"depthwise_conv_1d_nwc_wcm", 3, MULTIPLY_ADD, "ab+ec,ecd,abcd"},
    {"depthwise_conv_2d_nchw_chw", 3, MULTIPLY_ADD, "adb+ec+f,def,adbc"},
    {"depthwise_conv_2d_nhwc_hwc", 3, MULTIPLY_ADD, "ab+ec+fd,efd,abcd"},
    {"depthwise_conv_2d_nhwc_hwc_q", 5, QUANTIZED, "ab+ec+fd,efd,,,abcd"},
    {"depthwise_conv_2d_nhwc_hwcm", 3, MULTIPLY_ADD, "ab+fc+gd,fgde,abcde"},
    {"depthwise_conv_2d_nhwc_hwcm_q", 5, QUANTIZED, "ab+fc+gd,fgde,,,abcde"},
    {"depthwise_conv_3d_ncdhw_cdhw", 3, MULTIPLY_ADD, "ahb+ec+fd+g,hefg,ahbcd"},
    {"depthwise_conv_3d_ndhwc_dhwc", 3, MULTIPLY_ADD, "ab+ec+fd+gh,efgh,abcdh"},
    {"depthwise_conv_3d_ndhwc_dhwcm", 3, MULTIPLY_ADD, "ab+fc+gd+hi,fghie,abcdie"},
    {"div", 3, "0 1 div", NULL},
    {"div_unsigned", 3, "0 1 div_unsigned", NULL},
    {"dot", 3, MULTIPLY_ADD, "a,a,"},
    {"erf", 2, "0 erf", NULL},
    {"exp", 2, "0 exp", NULL},
    {"fill", 2, "0", NULL},
    {"fill_rng_2d", 4, RANDOM, ",,,ab"},
    {"floor", 2, "0 floor", NULL},
    {"log", 2, "0 log", NULL},
    {"matmul", 3, MULTIPLY_ADD, "ac,cb,ab"},
    {"matvec", 3, MULTIPLY_ADD, "ab,b,a"},
    {"max", 3, "0 1 max_signed", NULL},
    {"min", 3, "0 1 min_signed", NULL},
    {"mmt4d", 3, MULTIPLY_ADD, "acdf,bcef,abde"},
    {"mul", 3, "0 1 mul", NULL},
    {"negf", 2, "0 negf", NULL},
    {"pooling_nchw_max", 3, POOL("max_signed"), "abc+ed+f,ef,abcd"},
    {"pooling_nchw_sum", 3, POOL("add"), "abc+ed+f,ef,abcd"},
    {"pooling_ncw_max", 3, POOL("max_signed"), "abc+d,d,abc"},
    {"pooling_ncw_sum", 3, POOL("add"), "abc+d,d,abc"},
    {"pooling_ndhwc_max", 3, POOL("max_signed"), "ab+fc+gd+he,fgh,abcde"},
    {"pooling_ndhwc_min", 3, POOL("min_signed"), "ab+fc+gd+he,fgh,abcde"},
    {"pooling_ndhwc_sum", 3, POOL("add"), "ab+fc+gd+he,fgh,abcde"},
    {"pooling_nhwc_max", 3, POOL("max_signed"), "ab+ec+fd,ef,abcd"},
    {"pooling_nhwc_max_unsigned", 3, POOL_UNSIGNED("max_unsigned"), "ab+ec+fd,ef,abcd"},
    {"pooling_nhwc_min", 3, POOL("min_signed"), "ab+ec+fd,ef,abcd"},
    {"pooling_nhwc_min_unsigned", 3, POOL_UNSIGNED("min_unsigned"), "ab+ec+fd,ef,abcd"},
    {"pooling_nhwc_sum", 3, POOL("add"), "ab+ec+fd,ef,abcd"},
    {"pooling_nwc_max", 3, POOL("max_signed"), "ab+dc,d,abc"},
    {"pooling_nwc_max_unsigned", 3, POOL_UNSIGNED("max_unsigned"), "ab+dc,d,abc"},
    {"pooling_nwc_min", 3, POOL("min_signed"), "ab+dc,d,abc"},
    {"pooling_nwc_min_unsigned", 3, POOL_UNSIGNED("min_unsigned"), "ab+dc,d,abc"},
    {"pooling_nwc_sum", 3, POOL("add"), "ab+dc,d,abc"},
    {"powf", 3, "0 1 powf", NULL},
    {"quantized_batch_matmul", 5, QUANTIZED, "abd,adc,,,abc"},
    {"quantized_matmul", 5, QUANTIZED, "ac,cb,,,ab"},
    {"reciprocal", 2, "0 reciprocal", NULL},
    {"round", 2, "0 round", NULL},
    {"rsqrt", 2, "0 rsqrt", NULL},
    {"select", 4, "0 1 2 select", NULL},
    {"sqrt", 2, "0 sqrt", NULL},
    {"square", 2, "0 square", NULL},
    {"sub", 3, "0 1 sub", NULL},
    {"tanh", 2, "0 tanh", NULL},
    {"vecmat", 3, MULTIPLY_ADD, "b,ba,a"},
};

/* The kinds of `linalg.elementwise` that no op is named after. */
static const irk_linalg_named_op other_kinds[] = {
    {"max_signed", 3, "0 1 max_signed", NULL},
    {"max_unsigned", 3, "0 1 max_unsigned", NULL},
    {"min_signed", 3, "0 1 min_signed", NULL},
    {"min_unsigned", 3, "0 1 min_unsigned", NULL},
};

static const irk_linalg_named_op *find(const irk_linalg_named_op *table, size_t count, irk_string name) {
    for (size_t i = 0; i < count; i++) {
        if (irk_string_is(name, table[i].name)) {
            return &table[i];
        }
    }
    return NULL;
}

const irk_linalg_named_op *irk_linalg_find_named_op(irk_string name) {
    irk_string_split(&name, '.');
    return find(named_ops, IRK_COUNT_OF(named_ops), name);
}

const irk_linalg_named_op *irk_linalg_find_elementwise(irk_string kind) {
    const irk_linalg_named_op *named = find(other_kinds, IRK_COUNT_OF(other_kinds), kind);
    return named ? named : find(named_ops, IRK_COUNT_OF(named_ops), kind);
}

static irk_affine_expression loop(irk_affine_builder *builder, char letter) {
    return irk_affine_leaf(builder, IRK_AFFINE_DIMENSION, letter - 'a');
}

static irk_affine_expression scaled_loop(irk_affine_builder *builder, char letter, irk_attribute factors,
                                         uint32_t window) {
    int64_t factor = 1;
    if (factors.id) {
        irk_dense_element(builder->module, irk_attribute_node(builder->module, factors), window, &factor);
    }
    irk_affine_expression dimension = loop(builder, letter);
    return irk_affine_binary(builder, IRK_AFFINE_MUL, dimension,
                             irk_affine_leaf(builder, IRK_AFFINE_CONSTANT, factor));
}

static irk_attribute map_of(irk_module *module, irk_string letters, uint32_t loop_count,
                            irk_attribute strides, irk_attribute dilations) {
    irk_affine_builder builder = {.module = module};
    uint32_t window = 0;
    for (size_t i = 0; i < letters.size; i++) {
        if (i + 1 == letters.size || letters.data[i + 1] != '+') {
            irk_affine_add_result(&builder, loop(&builder, letters.data[i]), false);
            continue;
        }
        irk_affine_expression start = scaled_loop(&builder, letters.data[i], strides, window);
        i += 2;
        irk_affine_expression offset = scaled_loop(&builder, letters.data[i], dilations, window++);
        irk_affine_add_result(&builder, irk_affine_binary(&builder, IRK_AFFINE_ADD, start, offset), false);
    }
    return irk_affine_finish(&builder, IRK_ATTRIBUTE_AFFINE_MAP, loop_count, 0);
}

static bool factors_fit(irk_module *module, irk_attribute factors, uint32_t window_count) {
    irk_type type = irk_attribute_type(module, factors);
    return !factors.id || (irk_attribute_kind(module, factors) == IRK_ATTRIBUTE_DENSE_ELEMENTS &&
                           irk_type_is_integer(module, irk_type_element(module, type), 64) &&
                           irk_type_element_count(module, type) == window_count);
}

irk_attribute irk_linalg_named_maps(irk_module *module, const irk_linalg_named_op *named,
                                    irk_attribute strides, irk_attribute dilations) {
    uint32_t loop_count = 0;
    uint32_t window_count = 0;
    for (const char *at = named->maps; at && *at; at++) {
        window_count += *at == '+';
        loop_count = *at >= 'a' + (int)loop_count ? (uint32_t)(*at - 'a') + 1 : loop_count;
    }
    if (!named->maps || !factors_fit(module, strides, window_count) ||
        !factors_fit(module, dilations, window_count)) {
        return (irk_attribute){0};
    }
    irk_attribute maps[MOST_OPERANDS];
    irk_string rest = irk_string_of(named->maps);
    for (uint32_t i = 0; i < named->operand_count; i++) {
        maps[i] = map_of(module, irk_string_split(&rest, ','), loop_count, strides, dilations);
    }
    return irk_array_attribute(module, maps, named->operand_count);
}
