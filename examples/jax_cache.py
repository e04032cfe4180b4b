"""Compiles a JAX function once for all machines that share a cache.

Usage: python jax_cache.py PLACE, such as /var/cache/models,redis://cache.example:6379

The bytes of an export hold source paths and line numbers, so they differ from checkout to checkout. irkit's hash
follows the program alone. JAX stores an executable as a pickle: share a cache only with those whom you trust.
"""

import os
import platform
import sys
from pathlib import Path

import jax
import jax.numpy as jnp
import jaxlib
from jax.experimental import serialize_executable

import irkit


def describe_target():
    """All but the program that an executable depends on. Code for a CPU uses the features of the one that made it."""
    device = jax.devices()[0]
    lines = Path("/proc/cpuinfo").read_text().splitlines() if device.platform == "cpu" else []
    return (
        jax.__version__,
        jaxlib.__version__,
        device.client.platform_version,
        device.device_kind,
        jax.device_count(),
        platform.machine(),
        sorted({line for line in lines if line.startswith(("flags", "Features"))}),
        os.environ.get("XLA_FLAGS"),
    )


def key_of(exported):
    """The program leaves out unused arguments, so the key also says how it is called."""
    program = irkit.load(exported.mlir_module_serialized).hash()
    call = (exported.in_tree, exported.in_avals, exported.module_kept_var_idx, exported.out_tree)
    return f"{program} {call} {describe_target()}"


def compile_once(cache, function, *arguments):
    """Returns the compiled function, and whether the cache had it."""
    exported = jax.export.export(jax.jit(function))(*arguments)
    key = key_of(exported)
    if (stored := cache.get(key)) is not None:
        return serialize_executable.deserialize_and_load(stored, exported.in_tree, exported.out_tree), True
    compiled = jax.jit(exported.call).lower(*arguments).compile()
    cache.put(key, serialize_executable.serialize(compiled)[0])
    return compiled, False


def model(x, weights):
    return jnp.maximum(x @ weights, 0.0).sum()


if __name__ == "__main__":
    inputs = jnp.arange(8.0).reshape(2, 4), jnp.ones((4, 4))
    run, was_cached = compile_once(irkit.Cache(sys.argv[1]), model, *inputs)
    print("hit" if was_cached else "miss", run(*inputs))
