"""Reads, edits, schedules and writes MLIR bytecode without MLIR."""

from irkit._cache import Cache
from irkit._diagnostics import Diagnostic, Error, Warning
from irkit._module import Module, ScheduledLoop, generate, load, parse
from irkit._native import Attribute, Block, Location, Op, Region, Tensor, Type, Value
from irkit._native import version as __version__

__all__ = [
    "Attribute",
    "Block",
    "Cache",
    "Diagnostic",
    "Error",
    "Location",
    "Module",
    "Op",
    "Region",
    "ScheduledLoop",
    "Tensor",
    "Type",
    "Value",
    "Warning",
    "__version__",
    "generate",
    "load",
    "parse",
]
