// NotEmpty
// with %a: tensor<«2|0»xf32>
tosa.abs %a : (tensor<«2|0»xf32>) -> tensor<?xf32>

// broadcast to one shape
// with %a: tensor<3xf32>, %b: tensor<«1|2»xf32>
tosa.add %a, %b : (tensor<3xf32>, tensor<«1|2»xf32>) -> tensor<3xf32>

// inferred type 'tensor<2x3xi1>'
// with %a: tensor<2x1xi8>, %b: tensor<?x3xi8>
tosa.greater %a, %b : (tensor<2x1xi8>, tensor<?x3xi8>) -> tensor<2x«?|1»xi1>

// same rank
// with %a: tensor<3xf32>, %b: tensor<«|1x»3xf32>
tosa.sub %a, %b : (tensor<3xf32>, tensor<«|1x»3xf32>) -> tensor<*xf32>

// shift only integers
// with %a: tensor<3xf32>
%s = "tosa.const"() {values = dense<«0|2»> : tensor<1xi8>} : () -> tensor<1xi8>
tosa.mul %a, %a, %s : (tensor<3xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<3xf32>

// 'input1_zp' to be 0
// with %a: tensor<3xf32>
%z = "tosa.const"() {values = dense<«-0.0|0.5»> : tensor<1xf32>} : () -> tensor<1xf32>
tosa.negate %a, %z, %z : (tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<3xf32>

// wrong type of input1_zp
// with %a: tensor<3x!quant.uniform<u8:f32, 0.5>>, %z: tensor<1x«u|»i8>
tosa.negate %a, %z, %z : (tensor<3x!quant.uniform<u8:f32, 0.5>>, tensor<1x«u|»i8>, tensor<1x«u|»i8>) -> tensor<3x!quant.uniform<u8:f32, 0.5>>

// at most 'max_val'
// with %a: tensor<3x«u|»i8>
tosa.clamp %a {min_val = 1 : «u|»i8, max_val = 200 : «u|»i8} : (tensor<3x«u|»i8>) -> tensor<3x«u|»i8>

// no NaN
// with %a: tensor<3xf16>
tosa.clamp %a {min_val = -1.0 : f16, max_val = «0x7C00|0x7E00» : f16} : (tensor<3xf16>) -> tensor<3xf16>

// one for each channel
// with %a: tensor<2x3xi8>, %m: tensor<3xi32>, %s: tensor<3xi8>, %z: tensor<1xi8>
tosa.rescale %a, %m, %s, %z, %z {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = «true|false», input_unsigned = false, output_unsigned = false} : (tensor<2x3xi8>, tensor<3xi32>, tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>

// a scale for each block
// with %a: tensor<96xf32>
tosa.cast_to_block_scaled %a {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<96xf32>) -> (tensor<96xf8E5M2>, tensor<«3|4»xf8E8M0FNU>)

// needs the size 3 in dimension 2
// with %a: tensor<1x6x9x2xf32>, %w: tensor<4x1x3x2xf32>, %b: tensor<1xf32>
tosa.conv2d %a, %w, %b, %b, %b {pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 2>, dilation = array<i64: 1, 2>, acc_type = f32} : (tensor<1x6x9x2xf32>, tensor<4x1x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x7x«3|4»x4xf32>

// accumulator that does not suit
// with %a: tensor<?x?x?x?xi16>, %b: tensor<1xi48>, %z: tensor<1xi16>
tosa.depthwise_conv2d %a, %a, %b, %z, %z {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = «i48|i32»} : (tensor<?x?x?x?xi16>, tensor<?x?x?x?xi16>, tensor<1xi48>, tensor<1xi16>, tensor<1xi16>) -> tensor<*xi48>

// needs the size 8 in dimension 1
// with %a: tensor<1x3x3x1xf32>, %b: tensor<1xf32>
tosa.transpose_conv2d %a, %a, %b, %b, %b {out_pad = array<i64: 1, 0, 0, -1>, stride = array<i64: 2, 1>, acc_type = f32} : (tensor<1x3x3x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x«8|7»x4x1xf32>

// end exactly
// with %a: tensor<1x«6|7»x2x1xf32>
tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x«6|7»x2x1xf32>) -> tensor<1x3x1x1xf32>

// power of two
// with %a: tensor<3x«4|6»x8xf32>
tosa.rfft2d %a : (tensor<3x«4|6»x8xf32>) -> (tensor<3x?x5xf32>, tensor<3x?x5xf32>)

// the axis 2
// with %a: tensor<2x3xf32>
tosa.reduce_sum %a {axis = «1|2» : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>

// inferred type 'tensor<2x4xi32>'
// with %a: tensor<2x3x4xf32>
tosa.argmax %a {axis = 1 : i32} : (tensor<2x3x4xf32>) -> tensor<2x«4|3»xi64>

// inferred type 'tensor<5x7xi8>'
// with %a: tensor<2x?xi8>, %b: tensor<3x7xi8>
tosa.concat %a, %b {axis = 0 : i32} : (tensor<2x?xi8>, tensor<3x7xi8>) -> tensor<«5|6»x7xi8>

// a permutation
// with %a: tensor<2x2xi8>
tosa.transpose %a {perms = array<i32: 1, «0|1»>} : (tensor<2x2xi8>) -> tensor<2x2xi8>

// one number of elements
// with %a: tensor<6xi8>
%s = tosa.const_shape {values = dense<[2, «3|4»]> : tensor<2xindex>} : () -> !tosa.shape<2>
tosa.reshape %a, %s : (tensor<6xi8>, !tosa.shape<2>) -> tensor<2x?xi8>

// from an op on shapes
// with %a: tensor<6xi8>, %t: !tosa.shape<1>
%s = tosa.dim %a {axis = 0 : i32} : (tensor<6xi8>) -> !tosa.shape<1>
tosa.tile %a, «%s|%t» : (tensor<6xi8>, !tosa.shape<1>) -> tensor<?xi8>

// needs the size 9
// with %a: tensor<6xi8>, %z: tensor<1xi8>
%s = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
tosa.pad %a, %s, %z : (tensor<6xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<«9|8»xi8>

// needs the size 6 in dimension 1
// with %a: tensor<1x3x1x1xi8>
%s = tosa.const_shape {values = dense<[4, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
%o = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
%b = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
tosa.resize %a, %s, %o, %b {mode = BILINEAR} : (tensor<1x3x1x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x«6|5»x9x1xi8>

// more indices than places
// with %v: tensor<1x«3|2»x4xi8>, %i: tensor<1x3xi32>, %u: tensor<1x?x4xi8>
tosa.scatter %v, %i, %u : (tensor<1x«3|2»x4xi8>, tensor<1x3xi32>, tensor<1x?x4xi8>) -> tensor<*xi8>

// shape of its variable
tosa.variable @v : tensor<2x?xf32>
%0 = tosa.variable_read @v : tensor<«2|3»x5xf32>

// a condition of one i1
// with %c: tensor<«1|2»xi1>
"tosa.while_loop"() ({ tosa.yield %c : tensor<«1|2»xi1> }, { "tosa.yield"() : () -> () }) : () -> ()

// compatible shapes
// with %c: tensor<i1>, %a: tensor<2xi8>
"tosa.cond_if"(%c) ({ tosa.yield %a : tensor<2xi8> }, { tosa.yield %a : tensor<2xi8> }) : (tensor<i1>) -> tensor<«?|3»xi8>
