"""Looks for programs that a compiler crashes on, hangs on or compiles wrongly.

The compiler reads a program on its standard input, and writes one to its standard output:

    python fuzz_compiler.py --seeds 100 -- mlir-opt-22 --inline --canonicalize

Each program has one right answer, which `irkit run` gives. The exit status is 1 if there are findings.
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import irkit


def programs(seed_count: int, mutant_count: int) -> Iterator[tuple[str, irkit.Module]]:
    for seed in range(seed_count):
        module = irkit.generate(seed, defined=True)
        yield f"{seed}", module
        for mutant in range(mutant_count):
            module.mutate(seed * mutant_count + mutant, count=10, keep_meaning=True)
            yield f"{seed}.{mutant}", module


def answer_of(program: bytes, timeout: float) -> bytes:
    return subprocess.run(["irkit", "run", "-"], input=program, capture_output=True, timeout=timeout, check=True).stdout


def judge(compiler: list[str], program: bytes, timeout: float) -> str | None:
    """Names what the compiler does wrong. Its ordinary errors, with status 1, are a "refusal"."""
    expected = answer_of(program, timeout=60)
    try:
        compiled = subprocess.run(compiler, input=program, capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        return "hang"
    if compiled.returncode:
        return "refusal" if compiled.returncode == 1 else "crash"
    try:
        irkit.load(compiled.stdout).verify()
        return None if answer_of(compiled.stdout, timeout) == expected else "wrong-result"
    except irkit.Error:
        return "invalid-output"
    except subprocess.SubprocessError:
        return "does-not-run"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=100, help="how many programs to generate")
    parser.add_argument("--mutants", type=int, default=3, help="how many mutants to make of each")
    parser.add_argument("--timeout", type=float, default=20, help="in seconds")
    parser.add_argument("--out", type=Path, default=Path("findings"), help="the folder for what is found")
    parser.add_argument("compiler", nargs="+")
    options = parser.parse_args()

    tried = found = 0
    for name, module in programs(options.seeds, options.mutants):
        tried += 1
        program = module.to_bytes()
        if fault := judge(options.compiler, program, options.timeout):
            found += 1
            options.out.mkdir(parents=True, exist_ok=True)
            path = options.out / f"{fault}-{name}.mlirbc"
            path.write_bytes(program)
            print(path)
    print(f"{tried} programs, {found} findings")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
