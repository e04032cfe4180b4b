// A small dialect that uses each kind of fact that the importer takes.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

class Toy_Op<string name, list<Trait> traits = []> : Op<Toy_Dialect, name, traits>;

def Toy_Rounding : I32EnumAttr<"Rounding", "", [I32EnumAttrCase<"Down", 0, "down">, I32EnumAttrCase<"Up", 1, "up">]> {
  let cppNamespace = "::toy";
  let genSpecializedAttr = 0;
}

def Toy_RoundingAttr : EnumAttr<Toy_Dialect, Toy_Rounding, "rounding"> {
  let assemblyFormat = "`<` $value `>`";
}

def Toy_Token : TypeDef<Toy_Dialect, "Token"> {
  let mnemonic = "token";
}

def Toy_ScaleOp : Toy_Op<"scale", [Pure, AllTypesMatch<["input", "output"]>]> {
  let description = "A sentence that must stay out of the definitions.";
  let arguments = (ins AnyTypeOf<[F32, VectorOfAnyRankOf<[F32]>]>:$input,
                       ConfinedAttr<I32Attr, [IntIsOneOf<[1, 2, 3, 5]>]>:$factor,
                       DefaultValuedAttr<Toy_RoundingAttr, "::toy::Rounding::Down">:$rounding);
  let results = (outs AnyType:$output);
  let assemblyFormat = "$input `by` $factor (`rounding` `` $rounding^)? attr-dict `:` type($input)";
}

def Toy_CopyOp : Toy_Op<"copy", [AttrSizedOperandSegments]> {
  let arguments = (ins Arg<Variadic<AnyMemRef>, "", [MemRead]>:$sources,
                       Arg<AnyMemRef, "", [MemWrite]>:$target,
                       Optional<Toy_Token>:$after,
                       I64Prop:$priority,
                       StringProp:$label);
  let results = (outs Toy_Token:$done);
}

def Toy_ScopeOp : Toy_Op<"scope", [SingleBlockImplicitTerminator<"EndOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}

def Toy_EndOp : Toy_Op<"end", [Terminator, HasParent<"ScopeOp">]> {
  let assemblyFormat = "attr-dict";
}

def Toy_Mysterious : Type<CPred<"::toy::isLucky($_self)">>;

def Toy_GuessOp : Toy_Op<"guess"> {
  let arguments = (ins Toy_Mysterious:$lucky, Type<Neg<Toy_Mysterious.predicate>>:$unlucky);
}

def Toy_ListOp : Toy_Op<"list"> {
  let arguments = (ins IntArrayProp<I32Prop>:$numbers);
}
