"""Whole modules: each job gives what the command gives."""

import json
import pickle

import irkit
from support import EXAMPLES, HERE, JAX_MODEL, MODEL, Case, command, converted, hash_of, ops_named

FORMS = {
    "text": MODEL.read_bytes(),
    "bytecode": converted(MODEL),
    "compressed": converted(MODEL, "--compress"),
    "release 16": converted(MODEL, "--mlir-release", 16),
    "release 19": converted(MODEL, "--mlir-release", 19),
    "artifact": converted(JAX_MODEL, "--stablehlo-version", "1.4.0"),
}


class Reading(Case):
    def test_every_form_has_the_hash_and_the_text_of_the_command(self):
        for name, data in FORMS.items():
            path = self.folder / "input"
            path.write_bytes(data)
            for source in data, bytearray(data), memoryview(data), path, str(path):
                with self.subTest(name, source=type(source)):
                    self.assertEqual(irkit.load(source).hash(), hash_of(data))
            self.assertEqual(str(irkit.load(data)) + "\n", command("print", path).decode())

    def test_options_of_print_and_hash(self):
        module = irkit.load(FORMS["bytecode"])
        expected = command("print", "-", "--generic", "--locations", data=FORMS["bytecode"])
        self.assertEqual(module.to_text(generic=True, locations=True) + "\n", expected.decode())
        self.assertEqual(module.hash(locations=True), hash_of(FORMS["bytecode"], "--locations"))

    def test_looking_leaves_the_module_as_it_was(self):
        for name, data in FORMS.items():
            with self.subTest(name):
                module = irkit.load(data)
                ops = [(op, op.name) for op in module.walk()]
                before = module.to_bytes(), module.producer
                target = {"stablehlo_version": "1.9.0"} if name == "artifact" else {"mlir_release": 17}
                module.to_bytes(**target, strip_locations=True)
                module.to_bytes(as_stablehlo=True, canonical=True)
                str(module), module.hash(), module.diff(MODEL), module.verify(), module.weights(), module.copy()
                self.assertEqual((module.to_bytes(), module.producer), before)
                self.assertEqual([(op, op.name) for op in module.walk()], ops)

    def test_conversions_write_what_the_command_writes(self):
        for form, options, words in [
            ("bytecode", {}, []),
            ("bytecode", {"mlir_release": 19}, ["--mlir-release", 19]),
            ("bytecode", {"bytecode_version": 0}, ["--bytecode-version", 0]),
            ("bytecode", {"compress": True}, ["--compress"]),
            ("bytecode", {"strip_locations": True}, ["--strip-locations"]),
            ("release 16", {"mlir_release": 22, "canonical": True}, ["--mlir-release", 22, "--canonical"]),
            ("artifact", {"stablehlo_version": "1.9.0"}, ["--stablehlo-version", "1.9.0"]),
        ]:
            with self.subTest(form, options=options):
                expected = command("convert", "-", *words, "-o", "-", data=FORMS[form])
                self.assertEqual(irkit.load(FORMS[form]).to_bytes(**options), expected)

    def test_an_artifact_as_stablehlo(self):
        expected = command("print", "-", "--as-stablehlo", data=FORMS["artifact"]).decode()
        self.assertEqual(str(irkit.load(FORMS["artifact"], as_stablehlo=True)) + "\n", expected)
        self.assertEqual(str(irkit.load(irkit.load(FORMS["artifact"]).to_bytes(as_stablehlo=True))) + "\n", expected)

    def test_a_refused_conversion_names_its_place_and_does_no_harm(self):
        module = irkit.load(JAX_MODEL)
        with self.assertRaisesRegex(irkit.Error, "jax_model.mlir:4:8: error: .* needs version 1.4") as caught:
            module.to_bytes(stablehlo_version="1.3.0")
        [diagnostic] = caught.exception.diagnostics
        self.assertEqual((diagnostic.severity, diagnostic.line, diagnostic.op_name), ("error", 4, "vhlo.tan_v2"))
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).diagnostics, [diagnostic])
        self.assertEqual(hash_of(module.to_bytes()), hash_of(JAX_MODEL.read_bytes()))

    def test_invalid_text_is_shown_but_not_written(self):
        module = irkit.parse("func.func @f() -> i32 { return }")
        self.assertIn("@f", str(module))
        for call in module.verify, module.to_bytes, module.mutate, lambda: module.run_passes("cse"):
            self.assertRaisesRegex(irkit.Error, "'func.return' op needs as many operands", call)

    def test_diff(self):
        other = self.folder / "other.mlir"
        other.write_text(MODEL.read_text().replace("42", "43"))
        module = irkit.load(MODEL)
        self.assertEqual(module.diff(irkit.load(other)), command("diff", MODEL, other, check=False).decode())
        self.assertIn("+  %c43_i64 = arith.constant 43", module.diff(other))
        self.assertEqual(module.diff(module) + module.diff(FORMS["release 16"]), "")
        self.assertNotEqual(module.diff(FORMS["text"], locations=True), "")

    def test_copies_are_independent(self):
        module = irkit.load(FORMS["release 19"])
        copies = module.copy(), pickle.loads(pickle.dumps(module))
        module.run_passes("symbol-dce")
        self.assertEqual([copy.to_bytes() for copy in copies], [FORMS["release 19"]] * 2)

    def test_own_dialects(self):
        text = "func.func @f(%x: f32) -> f32 { %y = toy.twice %x : f32 return %x : f32 }"
        self.assertRaisesRegex(irkit.Error, "toy.twice", irkit.parse, text)
        module = irkit.parse(text, definitions=[HERE / "toy.irkdef"])
        copy = module.copy()
        copy.run_passes("cse")
        self.assertIn("-  %0 = toy.twice %arg0 : f32", module.diff(copy))


class Changing(Case):
    def test_passes_in_every_form(self):
        for name, data in FORMS.items():
            with self.subTest(name):
                module = irkit.load(data)
                release = module.mlir_release
                module.run_passes("inline,canonicalize")
                module.run_passes("builtin.module(cse,symbol-dce)")
                expected = command(*"opt - --inline --canonicalize --cse --symbol-dce -o -".split(), data=data)
                self.assertNotEqual(module.hash(), hash_of(data))
                self.assertEqual((module.hash(), hash_of(module.to_bytes())), (hash_of(expected),) * 2)
                self.assertEqual(module.mlir_release, release)

    def test_passes_on_one_op(self):
        module = irkit.load(MODEL)
        square, _, main = ops_named(module, "func.func")
        module.run_passes("canonicalize", root=square)
        self.assertEqual(len(ops_named(module, "arith.addi")), 2)
        module.run_passes("canonicalize", root=main)
        self.assertEqual(len(ops_named(module, "arith.addi")), 1)

    def test_a_script_in_any_form_and_the_scheduler(self):
        kernel, script = EXAMPLES / "gemm.mlir", EXAMPLES / "script.mlir"
        report = self.folder / "report.json"
        steps = ["--transform", script, "--schedule", "--mcpu", "gfx942", f"--schedule-report={report}"]
        expected = hash_of(command("opt", kernel, *steps, "-o", "-"))
        hashes = set()
        for source in script, str(script), script.read_text(), converted(script), irkit.load(script):
            module = irkit.load(kernel)
            with self.assertLogs("irkit") as logged:
                module.transform(source)
            self.assertIn("remark: this is the hot loop", logged.output[0])
            hashes.add(module.hash())
        [loop] = module.schedule("gfx942")
        self.assertEqual((len(hashes), module.hash()), (1, expected))
        [reported] = json.loads(report.read_text())["loops"]
        self.assertEqual(
            (loop.cpu, loop.cycles_before, loop.cycles_after),
            ("gfx942", reported["before"]["cycles"], reported["after"]["cycles"]),
        )

    def test_a_script_with_an_entry_and_a_root_returns_its_print(self):
        module = irkit.load(MODEL)
        main = ops_named(module, "func.func")[-1]
        self.assertIn("hello", module.transform(HERE / "failing_script.mlir", entry="greet", root=main))
        self.assertIn("greeted", main.attributes)

    def test_a_failed_step_is_rolled_back(self):
        for form in "text", "bytecode":
            module = irkit.load(FORMS[form])
            before = [str(op) for op in module.walk()]
            ops = list(module.walk())
            self.assertRaisesRegex(irkit.Error, "operation name", module.transform, HERE / "failing_script.mlir")
            self.assertRaisesRegex(irkit.Error, "did you mean 'cse'", module.run_passes, "inline,cze")
            self.assertRaisesRegex(irkit.Error, "gfx1", module.schedule, "gfx1")
            self.assertRaisesRegex(irkit.Error, "@absent", module.transform, EXAMPLES / "script.mlir", entry="absent")
            self.assertEqual([str(op) for op in ops], before)
            self.assertEqual(hash_of(module.to_bytes()), hash_of(FORMS[form]))

    def test_a_failure_that_cannot_be_undone_makes_later_calls_raise(self):
        module = irkit.load(FORMS["release 19"])
        root = module.root
        self.assertRaisesRegex(irkit.Error, "half changed", module.transform, HERE / "failing_script.mlir")
        for call in module.to_bytes, module.hash, module.walk, module.copy, lambda: root.name:
            self.assertRaisesRegex(irkit.Error, "earlier failure", call)

    def test_generate_and_mutate_follow_the_seeds_of_the_command(self):
        for options, words in [
            ({}, []),
            ({"ops": 50, "dialects": ["scf", "math"]}, ["--ops", 50, "--dialects", "scf,math"]),
            ({"defined": True, "mlir_release": 19}, ["--defined", "--mlir-release", 19]),
            ({"script": True}, ["--script"]),
            ({"data": MODEL.read_bytes()}, ["--bytes", MODEL]),
        ]:
            expected = command("generate", "--seed", 7, *words, "-o", "-")
            self.assertEqual(irkit.generate(7, **options).hash(), hash_of(expected), options)
        module = irkit.load(FORMS["bytecode"])
        module.mutate(3, count=5, keep_meaning=True)
        expected = command(*"mutate - --seed 3 --count 5 --keep-meaning -o -".split(), data=FORMS["bytecode"])
        self.assertEqual(module.hash(), hash_of(expected))

    def test_splice(self):
        module = irkit.generate(1)
        before = module.hash()
        module.splice(irkit.generate(2), seed=1)
        self.assertNotEqual(module.hash(), before)
        command("verify", "-", data=module.to_bytes())
