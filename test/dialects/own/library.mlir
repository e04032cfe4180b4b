!grid = !calc.grid<2 x 4 x f32>
calc.routine @double(%x: !grid) -> !grid {
  %twice = add %x, %x : !grid
  give %twice : !grid
}
