func.func private @load_arith() {
  %0 = arith.constant 0 : i32
  return
}
pdl_interp.func @rewrite(%v: !pdl.value, %t: !pdl.type, %a: !pdl.attribute) attributes {note} {
  %0 = pdl_interp.create_operation "toy.one"
  %1 = pdl_interp.create_operation "toy.two"(%v : !pdl.value) {"size" = %a} -> (%t : !pdl.type)
  %2 = pdl_interp.create_operation "arith.addi"(%v, %v : !pdl.value, !pdl.value) -> <inferred>
  %3 = pdl_interp.create_range %v, %v : !pdl.value, !pdl.value
  %4 = pdl_interp.create_range : !pdl.range<type>
  pdl_interp.foreach %each : !pdl.value in %3 {
    pdl_interp.continue
  } {note} -> ^end
^end:
  pdl_interp.finalize
}
pdl_interp.func @match(%op: !pdl.operation, %v: !pdl.value, %vs: !pdl.range<value>, %a: !pdl.attribute) {
  %t = pdl_interp.get_value_type of %v : !pdl.type
  %ts = pdl_interp.get_value_type of %vs : !pdl.range<type>
  pdl_interp.switch_type %t to [i32, f32](^one, ^two) {note} -> ^end
^one:
  pdl_interp.switch_attribute %a to [1](^two) -> ^end
^two:
  pdl_interp.switch_operand_count of %op to dense<[2]> : vector<1xi32>(^three) -> ^end
^three:
  pdl_interp.switch_operation_name of %op to []() -> ^end
^end:
  pdl_interp.finalize
}
