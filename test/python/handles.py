"""Ops and what hangs on them."""

import gc

import irkit
from support import HERE, MODEL, Case, converted, ops_named


class Reading(Case):
    def test_structure(self):
        module = irkit.load(converted(MODEL))
        names = [op.name for op in module.walk()]
        self.assertEqual(names[:4], ["builtin.module", "func.func", "arith.muli", "func.return"])
        self.assertEqual(len(names), 18)
        [loop] = ops_named(module, "scf.for")
        [block] = loop.regions[0].blocks
        self.assertEqual([str(value.type) for value in block.arguments], ["index", "i64"])
        self.assertEqual(list(loop.walk()), [loop, *block.ops])
        cast = block.ops[0]
        self.assertEqual((cast.operands, cast.parent), (block.arguments[:1], loop))
        self.assertEqual((cast.results[0].users, cast.results[0].defining_op), ([block.ops[1]], cast))
        self.assertEqual((block.arguments[0].defining_op, module.root.parent), (None, None))
        self.assertEqual(str(cast), "%1 = arith.index_cast %arg1 : index to i64")
        self.assertEqual((cast.location.file, cast.location.line, cast.location.column), (str(MODEL), 17, 10))
        self.assertEqual(len({*module.walk(), *module.walk()}), 18)

    def test_successors(self):
        [branch] = ops_named(irkit.parse("func.func @f() { cf.br ^end ^end: return }"), "cf.br")
        self.assertEqual(branch.successors, branch.parent.regions[0].blocks[1:])

    def test_attributes(self):
        [op] = ops_named(irkit.load(HERE / "attributes.mlir"), "x.op")
        values = {name: attribute.value for name, attribute in op.attributes.items()}
        self.assertEqual([item.value for item in values.pop("list")], [1, "two"])
        self.assertEqual(values.pop("table")["one"].value, 1)
        self.assertEqual(memoryview(values.pop("numbers")).tolist(), [4, 5])
        held = values.pop("type")
        self.assertEqual((held.shape, str(held.element_type), held.element_type.shape), ((2, None), "f32", None))
        self.assertIs(values.pop("yes"), True)
        integers = {"small": -3, "byte": 200, "top": 2**64 - 1, "wide": -(2**100), "odd": -5, "high": 2**128 - 1}
        others = {"real": 0.5, "text": "café\udcff", "symbol": "inner", "unit": None, "map": None}
        self.assertEqual(values, integers | others)
        self.assertEqual(repr(op.attributes["small"]), "<irkit.Attribute -3 : i8>")

    def test_locations(self):
        _, named, unknown = (op.location for op in irkit.load(HERE / "attributes.mlir").walk())
        self.assertEqual((named.name, named.file, named.line), ("outer", "a.py", 3))
        self.assertEqual([str(part) for part in named.parts[0].parts], ['loc("a.py":3:4)', 'loc("b.py":5:6)'])
        self.assertEqual((unknown.name, unknown.file, unknown.line, unknown.parts), (None, None, None, []))

    def test_types_are_equal_across_modules_and_ops_are_not(self):
        first, second = (ops_named(irkit.load(MODEL), "arith.index_cast")[0] for _ in range(2))
        self.assertNotEqual(first, second)
        self.assertEqual({first.results[0].type}, {second.results[0].type})
        self.assertNotEqual(first.results[0].type, first.operands[0].type)

    def test_each_keeps_its_module_alive(self):
        value = ops_named(irkit.load(bytes(bytearray(converted(MODEL)))), "arith.muli")[0].results[0]
        gc.collect()
        self.assertEqual(value.defining_op.parent.attributes["sym_name"].value, "square")


class Editing(Case):
    def test_edits_reach_the_output(self):
        module = irkit.load(converted(MODEL))
        addition = ops_named(module, "arith.addi")[0]
        addition.results[0].replace_uses(addition.operands[0])
        addition.erase()
        square, unused, _ = ops_named(module, "func.func")
        square.set_attribute("note", "7 : i32")
        unused.set_attribute("note", square.attributes["note"])
        square.set_attribute("note", None)
        expected = MODEL.read_text().replace("%same = arith.addi %x, %zero : i64", "").replace("%same", "%x")
        expected = expected.replace("@unused() -> i64", "@unused() -> i64 attributes {note = 7 : i32}")
        self.assertEqual(irkit.parse(expected).diff(module.to_bytes()), "")

    def test_an_edit_that_breaks_the_program_is_not_written(self):
        module = irkit.load(converted(MODEL))
        ops_named(module, "func.func")[0].erase()
        self.assertRaisesRegex(irkit.Error, "square", module.to_bytes)

    def test_edits_that_do_not_fit_are_refused_and_do_no_harm(self):
        module = irkit.load(MODEL)
        before = module.hash()
        [cast], [product] = ops_named(module, "arith.index_cast"), ops_named(module, "arith.muli")
        result = cast.results[0]
        self.assertRaisesRegex(irkit.Error, "17:10: .* is used", cast.erase)
        self.assertRaisesRegex(irkit.Error, "another type", result.replace_uses, cast.operands[0])
        self.assertRaisesRegex(irkit.Error, "another function", result.replace_uses, product.results[0])
        self.assertRaises(irkit.Error, cast.set_attribute, "note", "[1,")
        self.assertRaisesRegex(irkit.Error, "needs a name", cast.set_attribute, "", "1")
        self.assertEqual(module.hash(), before)

    def test_what_was_erased_raises(self):
        for erase in lambda module, _: module.run_passes("symbol-dce"), lambda _, op: op.erase():
            module = irkit.load(MODEL)
            function = ops_named(module, "func.func")[1]
            [region] = function.regions
            [block] = region.blocks
            inner = block.ops[0]
            [value] = inner.results
            erase(module, function)
            self.assertEqual((inner.is_erased, repr(inner)), (True, "<irkit.Op arith.constant, erased>"))
            for handle, name in (function, "name"), (inner, "results"), (region, "blocks"), (block, "ops"):
                self.assertRaisesRegex(irkit.Error, "erased", getattr, handle, name)
            for call in inner.walk, inner.erase, inner.__str__:
                self.assertRaisesRegex(irkit.Error, "erased", call)
            self.assertRaisesRegex(irkit.Error, "erased", getattr, value, "type")
            self.assertRaisesRegex(irkit.Error, "erased", module.run_passes, "cse", root=function)
            module.verify()

    def test_what_is_of_another_module_raises(self):
        module, other = irkit.load(MODEL), irkit.load(MODEL)
        own, foreign = (ops_named(each, "arith.constant")[0] for each in (module, other))
        for call in (
            lambda: module.run_passes("cse", root=other.root),
            lambda: module.transform(HERE / "failing_script.mlir", root=other.root),
            lambda: module.schedule(root=other.root),
            lambda: own.results[0].replace_uses(foreign.results[0]),
            lambda: own.set_attribute("value", foreign.attributes["value"]),
        ):
            self.assertRaisesRegex(irkit.Error, "another module", call)
        self.assertEqual(module.diff(other), "")
