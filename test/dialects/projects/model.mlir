#map = affine_map<()[s0] -> (s0, 3)>
module {
  func.func @main(%arg0: !torch.vtensor<[?,3],f32>, %arg1: !torch.bool, %arg2: !torch.dict<str, tuple<tensor, none, list<vtensor<*,f16>>>>, %arg3: !torch.vtensor<[],unk>) -> !torch.vtensor<[?],f32> {
    %0 = torch.symbolic_int "s0" {min_val = 2, max_val = 64} : !torch.int
    torch.bind_symbolic_shape %arg0, [%0], #map : !torch.vtensor<[?,3],f32>
    %1 = torch.vtensor.literal(dense<[1.000000e+00, 2.000000e+00, 4.000000e+00]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
    %int = torch.constant.int -1
    %float = torch.constant.float 5.000000e-01
    %none = torch.constant.none
    %2 = torch.constant.bool false
    %3 = torch.aten.mul.Tensor %arg0, %1 : !torch.vtensor<[?,3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[?,3],f32>
    %4 = torch.prim.ListConstruct %int : (!torch.int) -> !torch.list<int>
    %values, %indices = torch.aten.max.dim %3, %int, %2 : !torch.vtensor<[?,3],f32>, !torch.int, !torch.bool -> !torch.vtensor<[?],f32>, !torch.vtensor<[?],si64>
    %5 = torch.copy.to_tensor %values : !torch.tensor<[?],f32>
    torch.prim.If %arg1 -> () {
      torch.aten.sort.int %4, %2 : !torch.list<int>, !torch.bool
      torch.prim.If.yield
    } else {
      torch.prim.If.yield
    }
    %6 = torch.copy.to_vtensor %5 : !torch.vtensor<[?],f32>
    return %6 : !torch.vtensor<[?],f32>
  }
}
