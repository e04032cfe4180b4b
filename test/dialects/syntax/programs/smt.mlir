smt.solver() : () -> () {
  %bits = smt.bv.constant #smt.bv<200> : !smt.bv<8> {note}
  %same = smt.bv.constant #smt.bv<-56> : !smt.bv<8>
  %least = smt.bv.constant #smt.bv<-128> : !smt.bv<8>
  %zero = smt.bv.constant #smt.bv<0> : !smt.bv<4>
  %bit = smt.bv.constant #smt.bv<1> : !smt.bv<1>
  %ones = smt.bv.constant #smt.bv<-1> : !smt.bv<100>
  %wide = smt.bv.constant #smt.bv<0x10000000000000000> : !smt.bv<100>
  %joined = smt.bv.concat %bits, %zero : !smt.bv<8>, !smt.bv<4>
  %thrice = smt.bv.repeat 3 times %joined {note} : !smt.bv<12>
  %part = smt.bv.extract %thrice from 4 : (!smt.bv<36>) -> !smt.bv<8>
  %none = smt.int.constant 0
  %small = smt.int.constant -5 {note}
  %nine = smt.int.constant -9
  %large = smt.int.constant 123456789012345678901234567890
  %yes = smt.constant true
  %no = smt.constant false
  %x = smt.declare_fun "some x" : !smt.int
  %f = smt.declare_fun : !smt.func<(!smt.int, !smt.bool) !smt.bv<8>>
  %y = smt.apply_func %f(%x, %yes) : !smt.func<(!smt.int, !smt.bool) !smt.bv<8>>
  %array = smt.array.broadcast %y : !smt.array<[!smt.int -> !smt.bv<8>]>
  %stored = smt.array.store %array[%x], %part : !smt.array<[!smt.int -> !smt.bv<8>]>
  %loaded = smt.array.select %stored[%small] : !smt.array<[!smt.int -> !smt.bv<8>]>
  %equal = smt.eq %loaded, %same, %least {note} : !smt.bv<8>
  %all = smt.forall ["n"] weight 2 {
  ^bb0(%n: !smt.int):
    %other = smt.distinct %n, %x : !smt.int
    smt.yield %other : !smt.bool
  }
  smt.assert %all
  smt.check sat {} unknown {} unsat {}
}
