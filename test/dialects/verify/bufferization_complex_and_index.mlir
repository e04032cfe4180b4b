// dynamic sizes
// with %n: index
bufferization.alloc_tensor(%n) : tensor<?x«2|?»xf32>

// same shape
// with %t: tensor<2xf32>
bufferization.to_buffer %t : tensor<2xf32> to memref<«2|?»xf32>

// BufferLike
// with %m: «memref|tensor»<2xf32>
"bufferization.to_tensor"(%m) : («memref|tensor»<2xf32>) -> tensor<2xf32>

// 'writable' exactly if
// with %t: tensor<2xf32>, %m: memref<?xf32>
bufferization.materialize_in_destination %t in «writable|» %m : (tensor<2xf32>, memref<?xf32>) -> ()

// conditions
// with %m: memref<f32>, %c: i1
%kept = bufferization.dealloc (%m : memref<f32>) if (%c«|, %c») retain (%m : memref<f32>)

// wrong type of imaginary part
// with
complex.constant [1.0 : f32, 2.0 : «f32|f64»] : complex<f32>

// of its width
// with %z: complex<f32>
complex.bitcast %z : complex<f32> to «i64|i32»

// between index and an integer
// with %a: i8
index.castu %a : i8 to «index|i16»

// cannot have the attribute 'bufferization.writable'
// with
memref.alloc() {bufferization.«manual_deallocation|writable»} : memref<i8>
