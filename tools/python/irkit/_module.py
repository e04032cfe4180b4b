"""Modules, and the functions that make them."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from irkit import _native
from irkit._arguments import Buffer, Path, encoded, frozen, name_list, number, setting
from irkit._diagnostics import Error
from irkit._native import Op, Tensor

Source: TypeAlias = "Module | Path | Buffer"


class ScheduledLoop(NamedTuple):
    """What the scheduler did to a loop. Cycles are modelled ones, for one iteration."""

    file: str
    line: int
    cpu: str
    strategy: str | None
    left_alone: str | None
    cycles_before: int
    cycles_after: int
    mfma_bound: int
    registers: int


@dataclasses.dataclass(frozen=True)
class _Settings:
    """All that it takes to make a context like a module's own."""

    definitions: tuple[tuple[bytes, bytes], ...]  # The name and the text of each file.
    threads: int
    memory_limit: int

    @staticmethod
    def of(definitions: Path | Iterable[Path], threads: int | None, memory_limit: int | None) -> _Settings:
        paths = [definitions] if isinstance(definitions, str | os.PathLike) else definitions
        return _Settings(
            tuple(map(_read_definitions, paths)),
            setting("threads", threads, 32),
            setting("memory_limit", memory_limit, 63),
        )

    def make_context(self) -> _native.Context:
        context = _native.Context(self.threads or len(os.sched_getaffinity(0)), self.memory_limit)
        for name, text in self.definitions:
            context.load_dialect(name, text)
        return context


def _read_definitions(path: Path) -> tuple[bytes, bytes]:
    name = os.fsencode(path)
    try:
        with open(name, "rb") as file:
            return name, file.read()
    except OSError as error:
        raise Error(f"{os.fsdecode(name)!r}: error: cannot open the file: {error.strerror}") from error


@dataclasses.dataclass(frozen=True)
class _Input:
    """A program as a context reads it. This is also how a module gets into another's context."""

    name: bytes
    data: bytes | None  # Without it, the name is a path.
    release: int = 0

    @staticmethod
    def of(source: Source) -> _Input:
        if isinstance(source, Module):
            return _Input(source._name, source._native.write_unverified(), source.mlir_release or 0)
        if isinstance(source, str) and "\n" in source and not os.path.exists(source):
            raise ValueError("a str is a path here; irkit.parse reads MLIR text")
        if isinstance(source, str | os.PathLike):
            return _Input(os.fsencode(source), None)
        return _Input(b"<bytes>", frozen("a program that is no path", source))

    @staticmethod
    def of_script(source: Source) -> _Input:
        if isinstance(source, str) and "{" in source:
            return _Input(b"<script>", encoded("script", source))
        return _Input.of(source)

    def read(self, context: _native.Context, gradient: int = -1, as_stablehlo: bool = False) -> _native.Module:
        if self.data is None:
            return context.read(self.name, self.release, gradient, as_stablehlo)
        return context.read(self.name, self.release, gradient, as_stablehlo, self.data)


class Module:
    """A program, from `load`, `parse` or `generate`. Threads may share it, and take turns.

    A method that changes it and fails leaves it as it was, or else says so and makes all later calls raise.
    """

    __module__ = "irkit"

    _settings: _Settings
    _context: _native.Context
    _native: _native.Module
    _name: bytes

    def __init__(self, *arguments: object) -> None:
        raise TypeError("a Module comes from irkit.load, irkit.parse or irkit.generate")

    @property
    def root(self) -> Op | None:
        """The outermost op, usually a `builtin.module`; None unless there is exactly one."""
        return self._native.facts()[0]

    @property
    def producer(self) -> str:
        return self._native.facts()[1]

    @property
    def mlir_release(self) -> int | None:
        """None if the producer names no release that irkit knows."""
        return self._native.facts()[2] or None

    @property
    def bytecode_version(self) -> int:
        return self._native.facts()[3]

    def walk(self) -> Iterator[Op]:
        """The ops that the module has now, outer ones first. It may be changed meanwhile."""
        return iter(self._native.walk())

    def hash(self, *, locations: bool = False) -> str:
        """The 32 hex digits of `irkit hash`, which follow the program and not its encoding."""
        return self._native.hash(locations)

    def verify(self) -> None:
        """Raises if the program is not valid."""
        self._native.verify()

    def diff(self, other: Source, *, locations: bool = False) -> str:
        """The unified diff of `irkit diff`; empty if the two are the same program."""
        theirs = other._settings.definitions if isinstance(other, Module) else ()
        definitions = tuple(dict.fromkeys(self._settings.definitions + theirs))
        context = dataclasses.replace(self._settings, definitions=definitions).make_context()
        return _Input.of(self).read(context).compare(_Input.of(other).read(context), locations)

    def weights(self, *, min_size: int = 1024) -> dict[str, Tensor]:
        """What `irkit weights list` names, as read-only buffers: `numpy.asarray` takes them without a copy."""
        return self._native.weights(number("min_size", min_size, 64))

    def to_text(self, *, generic: bool = False, locations: bool = False) -> str:
        """What `irkit print` prints."""
        return self._native.print(generic, locations)

    def to_bytes(
        self,
        *,
        mlir_release: int | None = None,
        stablehlo_version: str | None = None,
        bytecode_version: int | None = None,
        compress: bool = False,
        as_stablehlo: bool = False,
        strip_locations: bool = False,
        canonical: bool = False,
        allow_lossy: bool = False,
    ) -> bytes:
        """Bytecode, with the options of `irkit convert`. The module stays as it is."""
        return self._native.export(
            setting("mlir_release", mlir_release, 32),
            stablehlo_version,
            -1 if bytecode_version is None else number("bytecode_version", bytecode_version, 31),
            as_stablehlo,
            strip_locations,
            canonical,
            compress,
            allow_lossy,
        )

    def copy(self) -> Module:
        """An independent module with the same program."""
        return _read(self._settings, _Input.of(self))

    def run_passes(self, pipeline: str, *, root: Op | None = None) -> None:
        """Runs a pipeline such as "inline,func.func(cse)" on the module, or on one of its ops."""
        self._native.run_passes(pipeline, root)

    def transform(
        self, script: Source, *, entry: str | None = None, libraries: Iterable[Source] = (), root: Op | None = None
    ) -> str:
        """Runs a transform script, and returns what it prints. A str is its text if it has a `{`, or else a path."""
        if isinstance(libraries, str):
            raise TypeError("libraries must be a list of scripts")
        scripts = tuple(_Input.of_script(source).read(self._context) for source in (script, *libraries))
        return self._native.transform(scripts, entry, root)

    def schedule(
        self, cpu: str | None = None, *, strategy: str | None = None, branches: int = 0, root: Op | None = None
    ) -> list[ScheduledLoop]:
        """Orders and pins the loops of AMDGPU kernels, as `irkit opt --schedule` does."""
        fields = self._native.schedule(cpu, strategy, number("branches", branches, 32), root)
        count = len(ScheduledLoop._fields)
        return [ScheduledLoop._make(fields[start : start + count]) for start in range(0, len(fields), count)]

    def mutate(
        self, seed: int = 0, *, count: int = 1, keep_meaning: bool = False, dialects: str | Iterable[str] | None = None
    ) -> None:
        """Makes `count` random changes that keep the program valid, as `irkit mutate` does."""
        self._native.mutate(number("seed", seed, 64), number("count", count, 32), keep_meaning, name_list(dialects))

    def splice(self, donor: Source, seed: int = 0) -> None:
        """Copies random ops or a symbol from another program, and stays valid."""
        self._native.splice(_Input.of(donor).read(self._context), number("seed", seed, 64))

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<irkit.Module {os.fsdecode(self._name)!r}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _read, (self._settings, _Input.of(self))


def _wrap(settings: _Settings, context: _native.Context, native: _native.Module, name: bytes) -> Module:
    module = Module.__new__(Module)
    module._settings, module._context, module._native, module._name = settings, context, native, name
    return module


def _read(settings: _Settings, program: _Input, gradient: int = -1, as_stablehlo: bool = False) -> Module:
    context = settings.make_context()
    return _wrap(settings, context, program.read(context, gradient, as_stablehlo), program.name)


def load(
    source: Path | Buffer,
    *,
    name: str | None = None,
    from_release: int | None = None,
    as_stablehlo: bool = False,
    gradient: int | None = None,
    definitions: Path | Iterable[Path] = (),
    threads: int | None = None,
    memory_limit: int | None = None,
) -> Module:
    """Reads a path or bytes: bytecode, text, a portable artifact or JAX's flatbuffer, compressed or not.

    `name` is what diagnostics call bytes. `definitions` are files of further dialects, as for `--dialect`. The
    other options are the command's too, with `threads` for `--jobs`.
    """
    program = _Input.of(source)
    program = _Input(
        program.name if name is None or program.data is None else os.fsencode(name),
        program.data,
        setting("from_release", from_release, 8),
    )
    order = -1 if gradient is None else number("gradient", gradient, 8)
    return _read(_Settings.of(definitions, threads, memory_limit), program, order, as_stablehlo)


def parse(
    text: str, *, name: str = "<text>", from_release: int | None = None, definitions: Path | Iterable[Path] = ()
) -> Module:
    """Reads MLIR text from a string, as `load` does from bytes."""
    return load(encoded("text", text), name=name, from_release=from_release, definitions=definitions)


def generate(
    seed: int = 0,
    *,
    ops: int | None = None,
    dialects: str | Iterable[str] | None = None,
    defined: bool = False,
    script: bool = False,
    data: Buffer = b"",
    mlir_release: int | None = None,
    definitions: Path | Iterable[Path] = (),
) -> Module:
    """A valid random program, as from `irkit generate`. `data` is a fuzzer's input, and makes the first choices."""
    if script and (defined or dialects is not None):
        raise ValueError("a script takes neither defined nor dialects")
    settings = _Settings.of(definitions, None, None)
    context = settings.make_context()
    native = context.generate(
        number("seed", seed, 64),
        setting("ops", ops, 28),
        name_list(dialects),
        defined,
        script,
        frozen("data", data),
        setting("mlir_release", mlir_release, 8),
    )
    return _wrap(settings, context, native, b"<generated>")
