"""Constants as buffers."""

import gc
import hashlib
import io
import json

import numpy

import irkit
from support import ROOT, Case, command, converted, ops_named

PROGRAM = ROOT / "test/bytecode/weights/model.mlir"


def constant(text):
    return ops_named(irkit.parse(f'"x.op"() {{value = {text}}} : () -> ()'), "x.op")[0].attributes["value"].value


class Weights(Case):
    def assert_array(self, tensor, values, dtype):
        numpy.testing.assert_array_equal(numpy.asarray(tensor), numpy.array(values, dtype), strict=True)

    def test_they_are_those_of_the_command(self):
        listed = json.loads(command("weights", "list", PROGRAM, "--min-size", 6, "--json"))["weights"]
        for source in PROGRAM, converted(PROGRAM), converted(PROGRAM, "--compress"):
            weights = irkit.load(source).weights(min_size=6)
            self.assertEqual(
                [(name, str(tensor.type), memoryview(tensor).nbytes) for name, tensor in weights.items()],
                [(weight["name"], weight["type"], weight["size"]) for weight in listed],
            )
            self.assert_array(weights["table"], [[1, 2, 3], [4, 5, 6]], "float32")
            self.assert_array(weights["bias"], [1, 2, 3], "int16")
            self.assert_array(weights["main.0"], [1, 0, 1, 1, 0, 0, 0, 1, 0, 1, 1], "bool")

    def test_formats_and_shapes(self):
        for text, values, dtype in [
            ("dense<[-1, 2]> : tensor<2xi8>", [-1, 2], "int8"),
            ("dense<[1, 65535]> : tensor<2xui16>", [1, 65535], "uint16"),
            ("dense<[-1, 2]> : vector<2xsi32>", [-1, 2], "int32"),
            ("dense<[-1, 2]> : tensor<2xindex>", [-1, 2], "int64"),
            ("dense<[0.5, -2.0]> : tensor<2xf16>", [0.5, -2], "float16"),
            ("dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f64>>", [1 + 2j, 3 + 4j], "complex128"),
            ("dense<[1.0, -2.0]> : tensor<2xbf16>", [0x3F80, 0xC000], "uint16"),
            ("dense<[1, 258]> : tensor<2xi24>", [[1, 0, 0], [2, 1, 0]], "uint8"),
            ("dense<1.5> : tensor<f64>", 1.5, "float64"),
            ("dense<7> : tensor<2x3xi32>", [[7] * 3] * 2, "int32"),
            ("dense<true> : tensor<9xi1>", [True] * 9, "bool"),
            ("dense<> : tensor<0xf32>", [], "float32"),
            ("array<i1: true, false>", [True, False], "bool"),
        ]:
            with self.subTest(text):
                self.assert_array(constant(text), values, dtype)

    def test_a_portable_artifact_is_not_copied_and_outlives_all_changes(self):
        values = numpy.arange(1024, dtype="float32").reshape(32, 32)
        text = f"""func.func private @f() -> tensor<32x32xf32> {{
            %0 = stablehlo.constant dense<"0x{values.tobytes().hex()}"> : tensor<32x32xf32>
            return %0 : tensor<32x32xf32> }}"""
        data = irkit.parse(text).to_bytes(stablehlo_version="1.9.0")
        module = irkit.load(data)
        [array] = map(numpy.asarray, module.weights().values())
        self.assertTrue(numpy.shares_memory(array, numpy.frombuffer(data, "uint8")))
        module.run_passes("symbol-dce")
        self.assertEqual(module.weights(), {})
        del module, data
        gc.collect()
        self.assert_array(array, values, "float32")

    def test_they_cannot_be_written(self):
        tensor = constant("dense<[1, 2]> : tensor<2xi8>")
        self.assertRaises(ValueError, numpy.asarray(tensor).setflags, write=True)
        self.assertRaises(TypeError, io.BytesIO(b"ab").readinto, tensor)
        self.assertEqual(bytes(tensor), b"\1\2")

    def test_no_reader_gets_past_the_data(self):
        self.assertRaises(BufferError, hashlib.sha256, constant("dense<7> : tensor<100000xi32>"))
        self.assertRaises(irkit.Error, constant, f"dense<7> : tensor<{2**31}x{2**31}xi64>")
        self.assertRaises(irkit.Error, constant, f"dense<7> : tensor<{'1x' * 70}i8>")
        short = irkit.parse(
            '"x.op"() {value = dense_resource<short> : tensor<99xi32>} : () -> ()'
            '{-# dialect_resources: { builtin: { short: "0x040000000102" } } #-}'
        )
        self.assert_array(short.weights(min_size=1)["short"], [1, 2], "uint8")
