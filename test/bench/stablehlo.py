"""Times a change of version on a model of 100,000 ops, beside jaxlib's own calls. Usage: python stablehlo.py IRKIT"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from jax._src.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

OP_COUNT = 100_000
TARGET = "1.0.0"
RUNS = 3
MATRIX = "tensor<8x8xf32>"
LAYER = [
    f"stablehlo.constant dense<{{layer}}.5> : {MATRIX}",
    f"stablehlo.dot_general %{{second}}, %{{last}}, contracting_dims = [1] x [0] : ({MATRIX}, {MATRIX}) -> {MATRIX}",
    f"stablehlo.exponential %{{last}} : {MATRIX}",
    f"stablehlo.transpose %{{last}}, dims = [1, 0] : ({MATRIX}) -> {MATRIX}",
    f"stablehlo.add %{{last}}, %{{second}} : {MATRIX}",
]


def model():
    lines = [f"func.func @main(%0: {MATRIX}) -> {MATRIX} {{"]
    for number in range(1, OP_COUNT + 1):
        layer, step = divmod(number - 1, len(LAYER))
        op = LAYER[step].format(layer=layer, last=number - 1, second=number - 2)
        lines.append(f'%{number} = {op} loc("layer"("model.py":{layer % 500}:{step} to :40))')
    module = ir.Module.parse("\n".join([*lines, f"return %{OP_COUNT} : {MATRIX}", "}"]), mlir.make_ir_context())
    return stablehlo.serialize_portable_artifact(module, stablehlo.get_current_version())


def best_time(job):
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def with_jaxlib(artifact):
    module = stablehlo.deserialize_portable_artifact(mlir.make_ir_context(), artifact)
    return stablehlo.serialize_portable_artifact(module, TARGET)


def main():
    artifact = model()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.mlirbc")
        path.write_bytes(artifact)
        command = [sys.argv[1], "convert", path, "--stablehlo-version", TARGET, "-o", Path(folder, "out.mlirbc")]
        ours = best_time(lambda: subprocess.run(command, check=True))
    theirs = best_time(lambda: with_jaxlib(artifact))
    print(f"StableHLO version: irkit {ours * 1e3:.0f} ms, jaxlib {theirs * 1e3:.0f} ms, ratio {theirs / ours:.1f}")


if __name__ == "__main__":
    main()
