// A map gets no alias for standing in the attributes of an argument, but uses one that it has.
func.func @first(%a: index {note.only = affine_map<(i) -> (i + 1)>, note.later = affine_map<(i) -> (i + 2)>},
                 %b: index {note.set = [affine_set<(i) : (i >= 0)>]}) {
  %0 = affine.apply affine_map<(i) -> (i + 3)>(%a)
  %1 = affine.apply affine_map<(i) -> (i + 2)>(%b)
  return
}

func.func private @declared(index {note.map = affine_map<(i) -> (i + 4)>})
