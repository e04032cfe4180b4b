; Stands in for ROCm's ocml.bc. Its results show which function ran, and for which chip.
target triple = "amdgcn-amd-amdhsa"

@__oclc_ISA_version = external addrspace(4) constant i32

define linkonce_odr protected float @__ocml_sin_f32(float %x) {
  %version = load i32, ptr addrspace(4) @__oclc_ISA_version
  %result = bitcast i32 %version to float
  ret float %result
}

define linkonce_odr protected double @__ocml_pow_f64(double %x, double %y) {
  %result = fmul double %x, %y
  ret double %result
}
