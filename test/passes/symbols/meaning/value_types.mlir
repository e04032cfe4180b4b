func.func private @in_result()
func.func private @in_argument()
func.func private @nobody_names_this()
func.func @main() {
  %handle = "rt.acquire"() : () -> !rt.owned<@in_result>
  return
^unreached(%other: tuple<!rt.owned<@in_argument>>):
  return
}
