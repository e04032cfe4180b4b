// Every quantized type.
"a.b"() {
  a = !quant.any<i8<-8:7>>,
  b = !quant.any<u4:f32>,
  c = !quant.calibrated<f32<-0.998:1.2321>>,
  d = !quant.uniform<u8<1:255>:f32, 0.1:128>,
  e = tensor<2xi1, !quant.uniform<i16:bf16:0, {2.0e+2:-3, 0.99872}>>
} : () -> ()
