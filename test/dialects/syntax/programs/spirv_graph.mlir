!layer = !spirv.arm.tensor<2x3xi8>

spirv.module Logical Vulkan {
  spirv.GlobalVariable @input bind(0, 0) : !spirv.ptr<!layer, UniformConstant>
  spirv.ARM.GraphEntryPoint @network, @input, @input
  spirv.ARM.Graph @network(%in: !layer {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}) -> !layer
      attributes {entry_point = true} {
    %weights = spirv.ARM.GraphConstant {graph_constant_id = 1 : i32} : !layer
    spirv.ARM.GraphOutputs %in : !layer
  }
}
