irdl.dialect @shapes {
  irdl.type @blank
  irdl.attribute @sized attributes {note} {
    %0 = irdl.is i32
    irdl.parameters(width: %0, height: %0)
  }
  irdl.operation @join {
    %0 = irdl.any
    %1 = irdl.region
    irdl.operands(first: %0, second: optional %0, others: variadic %0)
    irdl.results()
    irdl.attributes {"mode" = %0, "scale" = %0}
    irdl.regions(body: %1)
  }
}
