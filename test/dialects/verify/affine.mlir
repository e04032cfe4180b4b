// results of its map
// with %m: memref<«4|4x4»xf32>, %i: index
"affine.load"(%m, %i) <{map = affine_map<(i) -> (i)>}> : (memref<«4|4x4»xf32>, index) -> f32

// the element type of
// with %m: memref<f32>, %v: «f32|f64»
"affine.store"(%v, %m) <{map = affine_map<() -> ()>}> : («f32|f64», memref<f32>) -> ()

// same element type
// with %m: memref<4xf32>
affine.vector_load %m[0] : memref<4xf32>, vector<2x«f32|i32»>

// follow from the counters
// with %m: memref<4xindex>, %n: index
affine.for %i = 0 to 4 {
  %j = «affine.apply affine_map<(i) -> (i + 1)>(%i)|arith.addi %i, %n : index»
  affine.load %m[%j] : memref<4xindex>
}

// to be a symbol, which
// with %m: memref<4xindex>, %n: index
affine.for %i = 0 to 4 {
  %loaded = affine.load %m[%i] : memref<4xindex>
  %bound = arith.muli %n, «%n|%loaded» : index
  affine.for %j = 0 to %bound {}
}

// follow from the counters
// with %m: memref<4xindex>, %n: index
affine.for %i = 0 to 4 iter_args(%carried = %n) -> index {
  affine.if affine_set<(i) : (i >= 0)>(«%i|%carried») {}
  affine.yield %i : index
}

// to be a symbol or to follow
// with %m: memref<4xindex>, %n: index
affine.for %i = 0 to 4 {
  %hidden = scf.execute_region -> index {
    scf.yield %n : index
  }
  affine.load %m[«%n|%hidden»] : memref<4xindex>
}

// but it is a dimension
// with %n: index
affine.for %i = 0 to 4 {
  affine.apply affine_map<()[s] -> (s)>()[«%n|%i»]
}

// yielded values and results
// with %a: i8, %b: i16
affine.parallel (%i) = (0) to (4) reduce ("addi") -> i8 {
  affine.yield «%a : i8|%b : i16»
}

// suit the reduction 'mulf'
// with %a: i8
affine.parallel (%i) = (0) to (4) reduce ("«muli|mulf»") -> i8 {
  affine.yield %a : i8
}

// needs an else region
// with %a: i8
affine.if affine_set<() : (0 == 0)>() -> i8 { affine.yield %a : i8 } «else { affine.yield %a : i8 }|»

// for a basis of 2
// with %i: index
%r:«3|4» = affine.delinearize_index %i into (2, 3) : index, index, index«|, index»

// positive sizes
// with %i: index
%r:2 = affine.delinearize_index %i into (2, «3|0») : index, index

// a memref as operand #0
// with %tag: «memref|tensor»<i32>, %n: index
"affine.dma_wait"(%tag, %n) {tag_map = affine_map<() -> ()>} : («memref|tensor»<i32>, index) -> ()
