memref.global "private" constant @integers : memref<2x2xi16> = dense_resource<eight_bytes>
memref.global "private" @floats : memref<2xf32> = dense_resource<one_and_two>
memref.global "private" constant @halves : memref<4xbf16> = dense_resource<one_and_two>
memref.global "private" constant @zeros : memref<100000xf64> = dense<0.0>
memref.global "private" constant @odd : memref<2xi24> = dense<[-3, 70000]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %integers = memref.get_global @integers : memref<2x2xi16>
  %0 = vector.load %integers[%c1, %c0] : memref<2x2xi16>, vector<2xi16>
  vector.print %0 : vector<2xi16>
  %floats = memref.get_global @floats : memref<2xf32>
  %1 = memref.load %floats[%c1] : memref<2xf32>
  vector.print %1 : f32
  %halves = memref.get_global @halves : memref<4xbf16>
  %2 = memref.load %halves[%c1] : memref<4xbf16>
  vector.print %2 : bf16
  %zeros = memref.get_global @zeros : memref<100000xf64>
  %3 = memref.load %zeros[%c1] : memref<100000xf64>
  vector.print %3 : f64
  %odd = memref.get_global @odd : memref<2xi24>
  %4 = memref.load %odd[%c1] : memref<2xi24>
  vector.print %4 : i24
  return
}

{-#
  dialect_resources: {
    builtin: {
      eight_bytes: "0x02000000010002000300FCFF",
      one_and_two: "0x040000000000803F00000040"
    }
  }
#-}
