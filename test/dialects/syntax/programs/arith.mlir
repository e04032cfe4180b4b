func.func @arithmetic(%i: i32, %x: f32, %v: vector<4xf32>, %k: vector<4xi1>, %n: index) {
  %0 = arith.addi %i, %i overflow<nuw,nsw> : i32
  %1 = arith.subi %i, %i overflow<none> {note} : i32
  %2 = arith.mulf %x, %x fastmath<nnan, reassoc> : f32
  %3 = arith.divf %x, %x fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  %4 = arith.addf %x, %x {fastmath = #arith.fastmath<nsz>} : f32
  %5 = arith.cmpi "ult", %i, %i : i32
  %6 = arith.cmpf false, %v, %v : vector<4xf32>
  %7 = arith.select %5, %x, %x : f32
  %8 = arith.select %k, %v, %v {note} : vector<4xi1>, vector<4xf32>
  %9 = arith.truncf %x toward_zero fastmath<none> : f32 to f16
  %10 = arith.divsi %i, %i exact : i32
  %11:2 = arith.addui_extended %i, %i : i32, i1
  %12 = arith.constant -7 : i8
  %13 = arith.constant 36893488147419103232 : i128
  %14 = arith.constant true
  %15 = arith.constant {note} dense<1.5> : vector<4xf32>
  %16 = arith.constant 4 : index
  %17 = vector.vscale
  %18 = arith.muli %17, %16 : index
  %19 = math.isnan %v : vector<4xf32>
  %20 = math.fpowi %x, %i fastmath<fast> : f32, i32
  %21 = index.constant -3
  %22 = index.bool.constant false
  %23 = index.cmp sle(%n, %21)
  %24 = index.casts %n : index to i64
  %25 = ub.poison : i32
  %26 = ub.poison <#ub.poison> : f32
  %27:2 = builtin.unrealized_conversion_cast %i, %x : i32, f32 to i64, f64
  return
}
