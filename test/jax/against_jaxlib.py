"""Exports models with JAX, takes them through irkit, and has JAX load and run the result.

Usage: python against_jaxlib.py IRKIT
"""

import base64
import dataclasses
import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

os.environ |= {"XLA_FLAGS": "--xla_force_host_platform_device_count=2", "JAX_PLATFORMS": "cpu"}

import jax  # noqa: E402
import jax.numpy as jnp  # noqa: E402
import numpy as np  # noqa: E402
from jax import lax  # noqa: E402
from jax._src.interpreters import mlir  # noqa: E402
from jax._src.lib import tpu  # noqa: E402
from jax.experimental import pallas  # noqa: E402
from jaxlib.mlir import ir  # noqa: E402
from jaxlib.mlir.dialects import stablehlo  # noqa: E402

IRKIT = sys.argv.pop(1)
PROGRAMS = Path(__file__).parent.parent / "dialects" / "vhlo"
INPUT = np.linspace(-1, 2, 16, dtype=np.float32).reshape(4, 4)


def layers(x):
    layer = jax.jit(lambda h: jnp.tanh(h @ INPUT.T) + h.max(axis=0))
    return layer(layer(x)) * jnp.exp(x) + jnp.exp(x)


def loops(x):
    _, rows = lax.scan(lambda total, row: (total + row, jnp.sort(total * row)), x[0], x)
    return lax.cond(x.sum() > 0, jnp.cumsum, jnp.ravel, rows.at[np.array([2, 0])].add(x[np.array([1, 3])]))


def image(x):
    blurred = lax.conv(x[None, None], INPUT[None, None, :2, :2], (1, 1), "SAME")
    return jnp.where(np.eye(4, dtype=bool), blurred, 0)


def sharded(x):
    mesh = jax.sharding.Mesh(np.array(jax.devices()), ("rows",))
    rows = jax.sharding.PartitionSpec("rows")
    return jax.shard_map(lambda part: part * lax.psum(part, "rows"), mesh=mesh, in_specs=rows, out_specs=rows)(x)


def irkit(data, *words):
    return subprocess.run([IRKIT, words[0], "-", *words[1:]], input=data, stdout=subprocess.PIPE, check=True).stdout


def rewrite(data, *words):
    return irkit(data, *words, "-o", "-")


def argument(model):
    if model is not sharded:
        return INPUT
    mesh = jax.sharding.Mesh(np.array(jax.devices()), ("rows",))
    return jax.device_put(INPUT, jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec("rows")))


def export(model):
    return jax.export.export(jax.jit(model))(argument(model))


def load(flatbuffer):
    return jax.export.deserialize(bytearray(flatbuffer))


def text_of(artifact):
    return str(stablehlo.deserialize_portable_artifact(mlir.make_ir_context(), artifact))


class Models(unittest.TestCase):
    def assert_computes(self, exported, model):
        np.testing.assert_allclose(jax.jit(exported.call)(argument(model)), model(argument(model)), rtol=1e-5)

    def test_an_edited_export_computes_the_same(self):
        for model in (layers, loops, image, sharded):
            with self.subTest(model.__name__):
                flatbuffer = bytes(export(model).serialize())
                edited = rewrite(flatbuffer, "opt", "--inline", "--cse", "--symbol-dce", "--strip-locations")
                self.assertIn(b"against_jaxlib.py", flatbuffer)
                self.assertNotIn(b"against_jaxlib.py", edited)
                self.assertNotIn("call @", text_of(load(edited).mlir_module_serialized))
                self.assert_computes(load(edited), model)

    def test_the_gradient_goes_along(self):
        edited = rewrite(bytes(export(layers).serialize(1)), "opt", "--inline", "--stablehlo-version", "1.0.0")
        self.assertEqual(re.findall(rb"StableHLO_v[\d.]+", edited), [b"StableHLO_v1.0.0"] * 2)
        got = jax.grad(lambda x: load(edited).call(x).sum())(INPUT)
        np.testing.assert_allclose(got, jax.grad(lambda x: layers(x).sum())(INPUT), rtol=1e-5)

    def test_old_versions_and_mutants_compute_the_same(self):
        exported = export(loops)
        for words in (("convert", "--stablehlo-version", "0.9.0"), ("mutate", "--keep-meaning", "--count", "30")):
            changed = rewrite(exported.mlir_module_serialized, *words)
            self.assertNotEqual(changed, exported.mlir_module_serialized)
            self.assert_computes(dataclasses.replace(exported, mlir_module_serialized=changed), loops)

    def test_all_forms_print_and_hash_alike(self):
        for model in (layers, loops, image, sharded):
            with self.subTest(model.__name__):
                exported = export(model)
                artifact = exported.mlir_module_serialized
                text = text_of(artifact)
                self.assertEqual(irkit(artifact, "print", "--as-stablehlo").decode().strip(), text.strip())
                again = rewrite(text.encode(), "convert", "--stablehlo-version", "1.12.0")
                self.assertEqual(text_of(again), text)
                forms = (artifact, bytes(exported.serialize()), text.encode(), again)
                self.assertEqual(len({irkit(form, "hash") for form in forms}), 1)

    def test_a_mosaic_kernel_loses_its_paths(self):
        def double(source, target):
            target[...] = 2 * source[...]

        shape = jax.ShapeDtypeStruct((8, 128), np.float32)
        exported = jax.export.export(jax.jit(pallas.pallas_call(double, out_shape=shape)), platforms=["tpu"])(shape)
        stripped = rewrite(exported.mlir_module_serialized, "convert", "--strip-locations")
        kernels = []
        for artifact in (exported.mlir_module_serialized, stripped):
            config = json.loads(re.search(r'backend_config = "(.*?)"', text_of(artifact))[1].replace("\\22", '"'))
            kernels.append(base64.b64decode(config["custom_call_config"]["body"]))
        self.assertEqual([b"against_jaxlib.py" in kernel for kernel in kernels], [True, False])
        context = ir.Context()
        context.allow_unregistered_dialects = True
        tpu.register_dialect(context)
        self.assertEqual(*(str(ir.Module.parse(kernel, context)) for kernel in kernels))
        self.assertEqual(irkit(stripped, "hash"), irkit(exported.mlir_module_serialized, "hash"))


class Programs(unittest.TestCase):
    def test_each_feature_reaches_the_versions_that_jaxlib_takes_it_to(self):
        versions = [f"0.{minor}.0" for minor in range(9, 21)] + [f"1.{minor}.0" for minor in range(18)]
        for program in (PROGRAMS / "features.mlir").read_text().split("// -----"):
            first = re.search(r"from (\S+) on", program)[1]
            if first not in versions:
                continue
            with self.subTest(program):
                context = mlir.make_ir_context()
                wanted = stablehlo.serialize_portable_artifact(
                    ir.Module.parse(program, context), first, "sdy" in program
                )
                got = rewrite(program.encode(), "convert", "--stablehlo-version", first)
                self.assertEqual(text_of(got), text_of(wanted))
                if first != versions[0]:
                    older = versions[versions.index(first) - 1]
                    with self.assertRaises(ValueError):
                        stablehlo.serialize_portable_artifact(ir.Module.parse(program, context), older, False)

    def test_vhlo_as_text_loads(self):
        artifact = (PROGRAMS.parent / "records" / "export.mlirbc").read_bytes()
        for printed in (irkit(artifact, "print", "--generic"), rewrite(artifact, "convert", "--canonical")):
            self.assertEqual(text_of(printed), text_of(artifact))


if __name__ == "__main__":
    unittest.main()
