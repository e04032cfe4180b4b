#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonordered, nonunique), j : singleton(soa)) }>
#blocks = #sparse_tensor.encoding<{
  map = {ib, jb, ii, jj} (i = ib * 2 + ii, j = jb * 3 + jj) ->
    (ib = i floordiv 2 : dense, jb = j floordiv 3 : compressed, ii = i mod 2 : dense, jj = j mod 3 : dense),
  crdWidth = 8, posWidth = 32, explicitVal = 1.0 : f32, implicitVal = 0.0 : f32,
}>
#sliced = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(1, ?, 2)>, j) -> (j : dense, i : loose_compressed), posWidth = 0 }>
#pairs = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4]) }>
#scaled = #sparse_tensor.encoding<{ map = [c](i, j) -> (i * c : batch, j : compressed) }>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0 to 1>
!cells = !sparse_tensor.iter_space<#coo, lvls = 0 to 2>

func.func private @encodings(tensor<4x6xf32, #blocks>, tensor<?x?xf32, #sliced>, tensor<4x8xf16, #pairs>,
                             tensor<?x?xf32, #scaled>, !sparse_tensor.storage_specifier<#coo>)

func.func @loops(%t: tensor<4x8xf32, #coo>, %other: !rows, %zero: index, %x: f32) -> index {
  %rows = sparse_tensor.extract_iteration_space %t lvls = 0 : tensor<4x8xf32, #coo> -> !rows
  %cells = sparse_tensor.extract_iteration_space %t lvls = 0 to 2 : tensor<4x8xf32, #coo> -> !cells
  sparse_tensor.iterate %row in %rows : !rows {
    %columns = sparse_tensor.extract_iteration_space %t at %row lvls = 1
      : tensor<4x8xf32, #coo>, !sparse_tensor.iterator<#coo, lvls = 0> -> !sparse_tensor.iter_space<#coo, lvls = 1>
  }
  %last:2 = sparse_tensor.iterate %cell in %cells at(_, %j) iter_args(%a = %zero, %b = %x) : !cells -> (index, f32) {
    sparse_tensor.yield %j, %b : index, f32
  }
  %found = sparse_tensor.coiterate (%rows, %other) at(%i) iter_args(%a = %zero) : (!rows, !rows) -> index
  case %left, %right {
    sparse_tensor.yield %i : index
  }
  case _, %right {
    sparse_tensor.yield %a : index
  }
  %d:2 = sparse_tensor.crd_translate dim_to_lvl [%zero, %zero] as #coo : index, index
  return %found : index
}
