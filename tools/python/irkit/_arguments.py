"""Checks arguments, and brings them to the few forms that the extension takes."""

import operator
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from typing_extensions import Buffer as Buffer
else:
    Buffer = bytes | bytearray | memoryview

Path: TypeAlias = str | os.PathLike[str]


def number(name: str, value: int, bits: int, least: int = 0) -> int:
    try:
        whole = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= whole < 1 << bits:
        raise ValueError(f"{name} must be from {least} to {(1 << bits) - 1}")
    return whole


def setting(name: str, value: int | None, bits: int) -> int:
    """A positive number, or 0 for the library's default."""
    return 0 if value is None else number(name, value, bits, least=1)


def frozen(name: str, data: Buffer) -> bytes:
    """Copies all but `bytes`: even a read-only view may show memory that changes."""
    if type(data) is bytes:
        return data
    try:
        view = memoryview(data)
    except TypeError:
        raise TypeError(f"{name} must be bytes or a buffer, not {type(data).__name__}") from None
    with view:
        return view.tobytes()


def encoded(name: str, text: str | Buffer) -> bytes:
    return text.encode(errors="surrogateescape") if isinstance(text, str) else frozen(name, text)


def name_list(names: str | Iterable[str] | None) -> str | None:
    return names if names is None or isinstance(names, str) else ",".join(names)
