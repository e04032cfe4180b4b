"""The artifact cache."""

import os

from irkit import _native
from irkit._arguments import Buffer, Path, encoded, frozen, setting


class Cache:
    """A store that processes and machines share, and that `irkit cache` reads and writes too.

    `place` is a directory, a `redis://`, `http(s)://` or `s3://` URL, or "DIRECTORY,URL" for a directory in front
    of a server. `user` and `secret` default to IRKIT_CACHE_USER and IRKIT_CACHE_SECRET.
    """

    __module__ = "irkit"

    def __init__(
        self,
        place: Path,
        *,
        size_limit: int | None = None,
        timeout_ms: int | None = None,
        read_only: bool = False,
        user: str | None = None,
        secret: str | None = None,
    ) -> None:
        self._native = _native.Context(1, 0).open_cache(
            os.fsencode(place),
            setting("size_limit", size_limit, 64),
            setting("timeout_ms", timeout_ms, 31),
            read_only,
            user or os.environ.get("IRKIT_CACHE_USER") or None,
            secret or os.environ.get("IRKIT_CACHE_SECRET") or None,
        )

    def get(self, key: str | Buffer) -> bytes | None:
        """The artifact, or None for a miss. A damaged entry or a server that fails is a miss with a warning."""
        return self._native.get(encoded("key", key))

    def put(self, key: str | Buffer, data: Buffer) -> bool:
        """Returns whether a store took it. One that fails warns, so that a build can go on without it."""
        return self._native.put(encoded("key", key), frozen("data", data))
