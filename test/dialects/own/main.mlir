module {
  calc.routine private @double(!calc.grid<2x4xf32>) -> !calc.grid<2x4xf32>
  calc.routine @main(%arg0: !calc.grid<2x4xf32> {calc.input}, %arg1: i32) -> (!calc.grid<2x4xf32> {calc.output}) attributes {entry} {
    %0 = run @double(%arg0) : (!calc.grid<2x4xf32>) -> !calc.grid<2x4xf32>
    %stretched = stretch %0 by<-3, up> over 2x?x8 : !calc.grid<2x4xf32>
    %1 = add %arg1, %arg1 : (i32, i32) -> i64
    %2:2 = repeat(%carried = %stretched, %carried_0 = %1) : !calc.grid<2x4xf32>, i64 while {
      calc.next %carried_0 : i64
    } do {
      %3 = calc.add %carried_0, %carried_0 : i64
      calc.next %carried, %3 : !calc.grid<2x4xf32>, i64
    }
    each %2#0 : !calc.grid<2x4xf32> as (%arg2: f32, %arg3: index) {
      calc.next
    }
    give %2#0 : !calc.grid<2x4xf32>
  }
}
