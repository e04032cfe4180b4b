emitc.include <"stdio.h">
emitc.include "own.h"
emitc.global extern @outside : i32
emitc.global static const @table : !emitc.array<2x2xi32> = dense<[[1, 2], [3, 4]]>
emitc.global @marked : i32 {rows = dense<[1, 2]> : !emitc.array<2xi32>}
emitc.global @ratio : f32 = 0.5
emitc.global @named : !emitc.opaque<"char"> = #emitc.opaque<"CHAR_MAX">
emitc.class final @holder {
  emitc.field @plain : i32
  emitc.field @filled : !emitc.array<2xf32> = dense<0.0> {kept}
}
emitc.func private @pair(i32 {emitc.kept}) -> i32 attributes {specifiers = ["extern"]}

emitc.func @control(%n: i32, %k: index, %c: i1) -> i32 {
  %v = "emitc.variable"() <{value = 0 : i32}> : () -> !emitc.lvalue<i32>
  %p = address_of %v : !emitc.lvalue<i32>
  %w = dereference %p : !emitc.ptr<i32>
  %two:2 = call_opaque "two"() : () -> (i32, i32)
  %sum = expression %two#1, %n, %two#0 : (i32, i32, i32) -> i32 {
    %a = add %two#0, %n : (i32, i32) -> i32
    %b = sub %a, %two#1 : (i32, i32) -> i32
    yield %b : i32
  }
  %again = expression %two#1 : (i32) -> i32 {
    %a = mul %two#1, %two#1 : (i32, i32) -> i32
    yield %a : i32
  }
  for %i = %k to %k step %k {
    for %j = %n to %n step %n : i32 {
      assign %j : i32 to %w : <i32>
    } {kept}
  }
  if %c {
    verbatim "first();"
  } else {
    if %c {
    }
  }
  switch %n : i32
  case 2 {
    yield
  }
  case -5 {
    verbatim "second();"
    yield
  }
  default {
  }
  do {
  } while {
    %r = expression : () -> i1 {
      %t = "emitc.constant"() <{value = true}> : () -> i1
      yield %t : i1
    }
    yield %r : i1
  } attributes {kept}
  return %sum : i32
}
