"""Room on disk for what is too large to hold in memory.

These files have no name, so the system takes them back when the process ends, however it ends.
"""

import mmap
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, Protocol, cast

LARGE_BYTES = 16_000_000
SPARE_DISK_BYTES = 500_000_000
"""Always left free, so that the game can still be saved."""
_PIECE = 1 << 20


class _Readable(Protocol):
    def read(self, length: int, /) -> bytes: ...


def temporary_folder() -> Path:
    # Linux often keeps /tmp in memory, and this one never.
    lasting = Path("/var/tmp")
    usable = not os.environ.get("TMPDIR") and os.access(lasting, os.W_OK)
    return lasting if usable else Path(tempfile.gettempdir())


def temporary_file(size: int) -> IO[bytes]:
    """Raises OSError if there is no room for this many bytes."""
    if shutil.disk_usage(temporary_folder()).free < size + SPARE_DISK_BYTES:
        raise OSError
    return tempfile.TemporaryFile(dir=temporary_folder())


class _Mapped(mmap.mmap):
    """Reads as `bytes` do, but takes memory only for what was read since `rest`."""

    identity: int

    def startswith(self, prefix: bytes) -> bool:
        return self[: len(prefix)] == prefix

    def find(self, sub: Any, start: int | None = 0, end: int | None = None) -> int:
        end = len(self) if end is None else end
        for at in range(start or 0, end, LARGE_BYTES):
            found = super().find(sub, at, min(end, at + LARGE_BYTES + len(sub)))
            release_memory(self)
            if found >= 0:
                return found
        return -1

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, bytes | _Mapped) or len(self) != len(other):
            return False
        return all(one == two for one, two in zip(chunks(self), chunks(other), strict=True))

    def __hash__(self) -> int:
        return self.identity


def read(source: _Readable, size: int) -> bytes:
    """The next bytes of a file. Very many are kept in a copy on disk, if there is room for it."""
    if size < LARGE_BYTES:
        return source.read(size)
    try:
        copy = temporary_file(size)
    except OSError:
        return source.read(size)
    with copy:
        while piece := source.read(min(_PIECE, size - copy.tell())):
            copy.write(piece)
        copy.flush()
        mapped = _Mapped(copy.fileno(), 0, access=mmap.ACCESS_READ)
    mapped.identity = int.from_bytes(os.urandom(7))
    return cast(bytes, mapped)


def release_memory(data: bytes | _Mapped) -> None:
    """Give back the memory that reading it has taken."""
    if isinstance(data, _Mapped) and hasattr(mmap, "MADV_DONTNEED"):
        data.madvise(mmap.MADV_DONTNEED)


def chunks(data: bytes | _Mapped) -> Iterator[bytes]:
    """All of it, with never much in memory at once."""
    for start in range(0, len(data), _PIECE):
        yield data[start : start + _PIECE]
        release_memory(data)
