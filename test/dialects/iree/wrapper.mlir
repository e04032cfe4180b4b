module {
  stream.executable private @scale attributes {note} {
    stream.executable.export public @kernel workgroups(%arg0: index) -> (index, index, index) {
      %c1 = arith.constant 1 : index
      stream.return %arg0, %c1, %c1 : index, index, index
    }
    stream.executable.export @kernel as("other") attributes {note}
    builtin.module {
      func.func @kernel(%arg0: !stream.binding, %arg1: index) attributes {new = #iree_codegen.translation_info<pipeline = None workgroup_size = [64, 1, 1] subgroup_size = 64, {depth = 2 : i32}>, newer = #iree_codegen.translation_info<pipeline = #iree_gpu.pipeline<TileAndFuse> subgroup_size = 32>, old = #iree_codegen.translation_info<None workgroup_size = [64]>, other = #iree_codegen.translation_info<CPUDefault>} {
        %0 = stream.dispatch.workgroup.id[1] : index
        %1 = stream.binding.subspan %arg0[%0] : !stream.binding -> memref<?x4xf32>{%arg1}
        %2 = stream.binding.subspan %arg0[%0] {alignment = 64 : index} : !stream.binding -> memref<i8>
        return
      }
    }
  }
  func.func @main(%arg0: !hal.buffer_view, %arg1: !hal.fence) -> !hal.buffer_view {
    %0 = hal.buffer_view.dim<%arg0 : !hal.buffer_view>[0] : index
    %1 = hal.tensor.import wait(%arg1) => %arg0 : !hal.buffer_view -> tensor<?x4xf32>{%0}
    %2 = hal.tensor.import on(#hal.device.promise<@gpu>) consume %arg0 offset(%0) "bias" : !hal.buffer_view -> tensor<4xui8> as tensor<4xi8> {note}
    %3 = flow.dispatch @scale::@kernel[%0](%2, %1, %0) : (tensor<4xi8>, tensor<?x4xf32>{%0}, index) -> %1{%0}
    %4:2 = flow.dispatch {@scale::@kernel, @scale::@other}(%3) {note} : (tensor<?x4xf32>{%0}) -> (tensor<2xf32>, %3 as tensor<?xi32>{%0})
    flow.dispatch @scale::@other() : () -> ()
    %5:2 = hal.tensor.barrier join(%4#0, %3 : tensor<2xf32>, tensor<?x4xf32>) => %arg1 : !hal.fence
    %6 = hal.tensor.export %5#1 "result" : tensor<?x4xf32>{%0} -> !hal.buffer_view
    return %6 : !hal.buffer_view
  }
}
