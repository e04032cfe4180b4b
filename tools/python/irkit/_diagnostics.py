"""Turns the library's diagnostics into exceptions, warnings and log records."""

import logging
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import FrameType

_FIELD_COUNT = 8


@dataclass(frozen=True)
class Diagnostic:
    """A message with its place. `str()` gives it as the command prints it, with its notes."""

    __module__ = "irkit"

    severity: str
    message: str
    file: str | None
    line: int | None
    column: int | None
    offset: int | None
    op_name: str | None
    text: str

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """A call failed. `diagnostics` has all that it reported, in order."""

    __module__ = "irkit"

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


class Warning(UserWarning):
    """A call went on, but has something to say."""

    __module__ = "irkit"


def _read(records: bytes) -> Iterator[Diagnostic]:
    fields = iter(records.decode(errors="backslashreplace").split("\0"))
    for severity, message, file, line, column, offset, op_name, text in zip(*[fields] * _FIELD_COUNT, strict=False):
        yield Diagnostic(
            severity,
            message,
            file or None,
            int(line) or None,
            int(column) or None,
            int(offset) if int(offset) >= 0 else None,
            op_name or None,
            text.rstrip("\n"),
        )


def _warn_the_caller(text: str) -> None:
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(text, Warning, stacklevel=level)


def deliver(records: bytes, has_failed: int) -> None:
    """Takes what call.c recorded during a call. It must raise if that failed."""
    diagnostics = list(_read(records))
    if has_failed:
        raise Error("\n".join(map(str, diagnostics)) or "error: out of memory or threads", diagnostics)
    for diagnostic in diagnostics:
        if diagnostic.severity in ("remark", "note"):
            logging.getLogger("irkit").info("%s", diagnostic)
        else:
            _warn_the_caller(diagnostic.text)
