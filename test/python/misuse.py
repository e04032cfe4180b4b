"""Nothing that Python code passes in may crash or block the interpreter."""

import contextlib
import copy
import gc
import inspect
import os
import random
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import irkit
from support import EXAMPLES, JAX_MODEL, MODEL, Case, converted, hash_of, ops_named

BYTECODE = converted(MODEL)
REFUSALS = irkit.Error, TypeError, ValueError


def look_at_all(module):
    for op in module.walk():
        _ = [str(each) for each in (*op.attributes.values(), op.location)], [value.type for value in op.operands]
    return str(module), module.hash(), module.weights(min_size=1), module.to_bytes()


class Arguments(Case):
    def test_any_value_in_any_parameter(self):
        self.enterContext(contextlib.chdir(self.folder))
        warnings.simplefilter("ignore", irkit.Warning)
        module = irkit.load(BYTECODE)
        op = ops_named(irkit.load(BYTECODE), "arith.muli")[0]
        cache = irkit.Cache("store")
        odd_values = [None, -1, 0, 2**70, 1.5, "", "x\0y", "\ud800", b"\xff", [None], object(), op, op.location, module]
        functions = {
            irkit.load: {"source": BYTECODE},
            irkit.parse: {"text": "module {}"},
            irkit.generate: {"ops": 5},
            irkit.Cache: {"place": "store"},
            cache.get: {"key": "key"},
            cache.put: {"key": "key", "data": b""},
            module.diff: {"other": module},
            module.weights: {},
            module.to_bytes: {},
            module.run_passes: {"pipeline": "cse"},
            module.transform: {"script": EXAMPLES / "script.mlir"},
            module.schedule: {},
            module.mutate: {},
            module.splice: {"donor": module},
        }
        for function, fitting in functions.items():
            for name in inspect.signature(function).parameters:
                for value in odd_values:
                    with self.subTest(function.__name__, name=name, value=value), contextlib.suppress(*REFUSALS):
                        function(**fitting | {name: value})
        module.verify()

    def test_refusals_say_why(self):
        module = irkit.load(BYTECODE)
        [value] = ops_named(module, "arith.muli")[0].results
        self.assertRaisesRegex(TypeError, "not int", irkit.load, 3)
        self.assertRaisesRegex(irkit.Error, "absent: error: cannot open", irkit.load, self.folder / "absent")
        self.assertRaisesRegex(ValueError, "irkit.parse", irkit.load, MODEL.read_text())
        self.assertRaisesRegex(ValueError, "mlir_release must be", module.to_bytes, mlir_release=2**32 + 19)
        self.assertRaisesRegex(irkit.Error, "cannot write MLIR release 3", module.to_bytes, mlir_release=3)
        self.assertRaisesRegex(TypeError, "irkit.Op", module.run_passes, "cse", root=value)
        self.assertRaises(TypeError, value.replace_uses, module.root)
        self.assertRaises(TypeError, module.root.set_attribute, "name", value.type)
        self.assertRaisesRegex(irkit.Error, "gradient", irkit.load, BYTECODE, gradient=1)

    def test_handles_cannot_be_forged(self):
        op = irkit.load(BYTECODE).root
        for kind in irkit.Op, irkit.Value, irkit.Block, irkit.Region, irkit.Type, irkit.Location, irkit.Tensor:
            self.assertRaises(TypeError, kind)
            self.assertRaises(TypeError, object.__new__, kind)
            self.assertRaises(TypeError, type, "Child", (kind,), {})
            self.assertRaises(TypeError, setattr, op.location, "__class__", kind)
        self.assertRaises(TypeError, copy.copy, op)
        self.assertRaises(TypeError, irkit.Module)

    def test_no_edit_leaves_a_module_that_crashes(self):
        choices = random.Random(1)
        for seed in range(30):
            module = irkit.generate(seed, ops=40, dialects="all")
            ops = list(module.walk())
            values = [value for op in ops for value in (*op.operands, *op.results)]
            attributes = [None, *(attribute for op in ops for attribute in op.attributes.values())]
            for op in choices.choices(ops, k=6):
                with contextlib.suppress(irkit.Error):
                    op.set_attribute(
                        choices.choice([*op.attributes, "operandSegmentSizes"]), choices.choice(attributes)
                    )
                with contextlib.suppress(irkit.Error):
                    choices.choice(values).replace_uses(choices.choice(values))
                with contextlib.suppress(irkit.Error):
                    choices.choice(ops).erase()
            for call in str, look_at_all, irkit.Module.hash, irkit.Module.copy, irkit.Module.mutate:
                with contextlib.suppress(irkit.Error):
                    call(module)
            try:
                written = module.to_bytes()
            except irkit.Error:
                continue
            irkit.load(written).verify()


class Inputs(Case):
    def test_every_cut_raises(self):
        for data in BYTECODE, converted(MODEL, "--compress"):
            for size in range(1, len(data)):
                self.assertRaises(irkit.Error, lambda cut: look_at_all(irkit.load(cut)), data[:size])

    def test_damage_raises_or_gives_another_program(self):
        warnings.simplefilter("ignore", irkit.Warning)
        choices = random.Random(1)
        for data in BYTECODE, converted(JAX_MODEL, "--stablehlo-version", "1.9.0"):
            refusal_count = 0
            for _ in range(150):
                damaged = bytearray(data)
                damaged[choices.randrange(len(data))] = choices.randrange(256)
                try:
                    module = irkit.load(damaged)
                    look_at_all(module)
                    module.run_passes("inline,canonicalize")
                except irkit.Error as error:
                    self.assertTrue(error.diagnostics)
                    refusal_count += 1
            self.assertGreater(refusal_count, 30)

    def test_an_input_that_changes_afterwards_does_no_harm(self):
        buffer, path = bytearray(BYTECODE), self.folder / "input.mlirbc"
        path.write_bytes(BYTECODE)
        modules = irkit.load(buffer), irkit.load(memoryview(buffer).toreadonly()), irkit.load(path)
        buffer[:] = bytes(len(buffer))
        buffer.clear()
        os.truncate(path, 0)
        self.assertEqual([module.hash() for module in modules], [hash_of(BYTECODE)] * 3)

    def test_a_lack_of_memory_raises(self):
        expected, outcomes = look_at_all(irkit.load(BYTECODE)), set()
        for limit in (int(1.3**power) for power in range(25, 65)):
            try:
                outcomes.add(look_at_all(irkit.load(BYTECODE, memory_limit=limit)) == expected)
            except irkit.Error as error:
                outcomes.add("memory" if "memory" in str(error) else str(error))
        self.assertEqual(outcomes, {True, "memory"})

    def test_deep_text_on_a_small_stack(self):
        text = '"x.op"() ({' * 1000 + "}) : () -> ()" * 1000
        self.addCleanup(threading.stack_size, threading.stack_size(128 << 10))
        with ThreadPoolExecutor(1) as pool:
            self.assertEqual(pool.submit(lambda: str(irkit.parse(text))).result().count("x.op"), 1000)


class Threads(Case):
    def test_many_on_two_modules_and_a_cache(self):
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1e-5)
        modules = irkit.generate(1, ops=60), irkit.generate(2, ops=60)
        cache = irkit.Cache(self.folder)

        def work(seed):
            module, other = modules[seed % 2], modules[1 - seed % 2]
            module.mutate(seed, count=3, keep_meaning=True)
            module.diff(other)
            module.run_passes("canonicalize,cse")
            try:
                look_at_all(module)
            except irkit.Error as error:
                self.assertIn("erased", str(error))
            cache.put(str(seed), module.to_bytes())
            irkit.load(cache.get(str(seed))).verify()

        with ThreadPoolExecutor(6) as pool:
            list(pool.map(work, range(36)))

    def test_a_long_call_lets_other_threads_run(self):
        """Were the GIL kept, this thread could not feed the pipe that the call waits for."""
        os.mkfifo(pipe := self.folder / "pipe")
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(irkit.load, pipe)
            pipe.write_bytes(BYTECODE)
            self.assertEqual(loading.result().hash(), hash_of(BYTECODE))

    def test_a_finalizer_may_use_the_module_during_a_call(self):
        module, hashes = irkit.load(BYTECODE), []

        def use_module(phase, facts):
            hashes.append(module.hash())

        self.addCleanup(gc.set_threshold, *gc.get_threshold())
        self.addCleanup(gc.callbacks.remove, use_module)
        gc.callbacks.append(use_module)
        gc.set_threshold(1)
        look_at_all(module)
        self.assertEqual(set(hashes), {hash_of(BYTECODE)})
