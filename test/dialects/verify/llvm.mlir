// LLVM_CompatibleType
// with
llvm.mlir.undef : «vector<2xi8>|vector<2x2xi8>»

// LLVM_FloatOrVector
// with %a: «f32|!llvm.ptr»
llvm.fneg %a : «f32|!llvm.ptr»

// LLVM_SizedType
// with %p: !llvm.ptr
llvm.load %p : !llvm.ptr -> «i64|index»

// differ in the type of #0
llvm.func @g(i8)
llvm.func @f(%a: «i8|i16») {
  llvm.call @g(%a) : («i8|i16») -> ()
  llvm.return
}

// wrong number of results
llvm.func @g() -> i8
llvm.func @f() {
  llvm.call @g() : () -> «i8|()»
  llvm.return
}

// no llvm function
«llvm.func|func.func private» @g()
llvm.func @f() {
  llvm.call @g() : () -> ()
  llvm.return
}

// needs 'var_callee_type'
llvm.func @g(i8, ...)
llvm.func @f(%a: i8) {
  llvm.call @g(%a, %a) «vararg(!llvm.func<void (i8, ...)>)|» : (i8, i8) -> ()
  llvm.return
}

// variadic function type
// with %p: !llvm.ptr, %a: i8
llvm.call %p(%a) vararg(!llvm.func<void (i8«, ...|»)>) : !llvm.ptr, (i8) -> ()

// starts with 'llvm.'
// with
llvm.call_intrinsic "«llvm.|»trap"() : () -> ()

// to start with 'llvm.landingpad'
llvm.func @f() attributes {personality = @f} {
  llvm.invoke @f() to ^done unwind «^pad|^done» : () -> ()
^pad:
  %0 = llvm.landingpad cleanup : i8
  llvm.resume %0 : i8
^done:
  llvm.return
}

// has a personality
llvm.func @f() «attributes {personality = @f}|» {
  llvm.landingpad cleanup : i8
  llvm.return
}

// one type for all its exceptions
llvm.func @f(%a: «i8|i16») attributes {personality = @f} {
  llvm.landingpad cleanup : i8
  llvm.resume %a : «i8|i16»
}

// wrong type of returned values
llvm.func @f(%a: i8) -> «i8|f32» {
  llvm.return %a : i8
}

// entry block argument #0
"llvm.func"() <{sym_name = "f", function_type = !llvm.func<void (i8)>}> ({
^entry(%a: «i8|i16»):
  llvm.return
}) : () -> ()

// has no body
llvm.func «extern_weak|internal» @f()

// needs 'no_inline'
llvm.func @f() attributes {optimize_none«, no_inline|»} {
  llvm.return
}

// only on a pointer
llvm.func @f(«!llvm.ptr|i64» {llvm.noalias})

// only on an argument
llvm.func @f() -> (!llvm.ptr {llvm.«nonnull|readonly»})

// branch operands
// with %a: i8
llvm.switch %a : i8, ^b [1: ^b«|(%a : i8)»]
^b:

// branch weights
// with %c: i1
llvm.cond_br %c weights([1, 2«|, 3»]), ^b, ^b
^b:

// has a member #2
// with %s: !llvm.struct<(i8, array<2 x f32>)>
"llvm.extractvalue"(%s) <{position = array<i64: 1, «1|2»>}> : (!llvm.struct<(i8, array<2 x f32>)>) -> f32

// wrong type of value
// with %s: !llvm.array<2 x f32>, %a: «f32|f64»
"llvm.insertvalue"(%s, %a) <{position = array<i64: 0>}> : (!llvm.array<2 x f32>, «f32|f64») -> !llvm.array<2 x f32>

// to be constant
// with %p: !llvm.ptr, %i: i32
llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, «!llvm.array<2 x i8>|!llvm.struct<(i8, i8)>»

// into a struct of 2 members
// with %p: !llvm.ptr
llvm.getelementptr %p[7, «1|2»] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i8)>

// one address space
// with %p: !llvm.ptr<1>
llvm.bitcast %p : !llvm.ptr<1> to !llvm.ptr<«1|2»>

// only to a pointer
// with %a: i64
llvm.bitcast %a : i64 to «f64|!llvm.ptr»

// one shape
// with %a: vector<2xi8>
llvm.sext %a : vector<2xi8> to vector<«2|[2]»xi16>

// mask of zeros
// with %a: vector<[2]xi8>
llvm.shufflevector %a, %a [0, «0|1»] : vector<[2]xi8>

// array of 3 i8
llvm.mlir.global @s("abc") : !llvm.array<«3|4» x i8>

// value zero
llvm.mlir.global common @g(«0|1» : i8) : i8

// wrong type of initial value
llvm.mlir.global @g() : «i8|i16» {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}

// cannot stand in an initializer
llvm.mlir.global @g() : !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  %1 = «llvm.freeze %0 :|llvm.load %0 : !llvm.ptr ->» !llvm.ptr
  llvm.return %1 : !llvm.ptr
}

// address space 3
llvm.mlir.global @g() {addr_space = 3 : i32} : i8
%0 = llvm.mlir.addressof @g : !llvm.ptr«<3>|»

// refers to @c::@t
llvm.comdat @c {
  llvm.comdat_selector @s any
}
llvm.func @f() comdat(@c::«@s|@t»)

// to have a body
llvm.func @f() «{ llvm.return }|»
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// needs an integer type
// with
llvm.mlir.constant(1 : i32) : «i8|f32»

// type of its floats
// with
llvm.mlir.constant(1.0 : f32) : «i32|f64»

// wrong number of elements
// with
llvm.mlir.constant(dense<1> : tensor<6xi8>) : !llvm.array<«2|3» x vector<3xi8>>

// wrong type of member
// with
llvm.mlir.constant([1 : i8, 2.0 : «f32|f64»]) : !llvm.struct<(i8, f32)>

// 'release' as its 'ordering'
// with %p: !llvm.ptr
llvm.load %p atomic «acquire|release» {alignment = 4 : i64} : !llvm.ptr -> i32

// for an atomic access
// with %p: !llvm.ptr, %a: «i8|i4»
llvm.store %a, %p atomic release {alignment = 4 : i64} : «i8|i4», !llvm.ptr

// needs i8, i16, i32 or i64
// with %p: !llvm.ptr, %a: f32
llvm.atomicrmw «fadd|add» %p, %a monotonic : !llvm.ptr, f32

// 'failure_ordering'
// with %p: !llvm.ptr, %a: i8
llvm.cmpxchg %p, %a, %a acq_rel «acquire|acq_rel» : !llvm.ptr, i8

// 'monotonic' as its 'ordering'
// with
llvm.fence «acquire|monotonic»

// scalable part of a fixed vector
// with %a: vector<«[8]|8»xi8>
llvm.intr.vector.extract %a[0] : vector<[2]xi8> from vector<«[8]|8»xi8>

// struct of two
// with %a: f32
llvm.intr.sincos(%a) : (f32) -> !llvm.struct<(f32, «f32|f64»)>

// the type of a value
"llvm.func"() <{sym_name = "f", function_type = !llvm.func<void («i8|void»)>}> ({}) : () -> ()

// 'roundingmode'
// with %a: i8
llvm.intr.experimental.constrained.sitofp %a «upward|invalid» ignore : i8 to f32

// for 'CG Profile'
llvm.module_flags [#llvm.mlir.module_flag<append, "«other|CG Profile»", 3 : i64>]
