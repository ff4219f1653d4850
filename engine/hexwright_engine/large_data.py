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
_CHUNK_BYTES = 1 << 20


class _Readable(Protocol):
    def read(self, length: int, /) -> bytes: ...


def temporary_folder() -> Path:
    # Linux often keeps /tmp in memory, and this one never.
    var_tmp = Path("/var/tmp")
    usable = not os.environ.get("TMPDIR") and os.access(var_tmp, os.W_OK)
    return var_tmp if usable else Path(tempfile.gettempdir())


def temporary_file(size: int) -> IO[bytes]:
    """Raises OSError if there is no room for this many bytes."""
    if shutil.disk_usage(temporary_folder()).free < size + SPARE_DISK_BYTES:
        raise OSError
    return tempfile.TemporaryFile(dir=temporary_folder())


class _MappedBytes(mmap.mmap):
    """Reads as `bytes` do, but takes memory only for what was read since `rest`."""

    identity: int

    def startswith(self, prefix: bytes) -> bool:
        return self[: len(prefix)] == prefix

    def find(self, sub: Any, start: int | None = 0, end: int | None = None) -> int:
        end = len(self) if end is None else end
        for at in range(start or 0, end, LARGE_BYTES):
            position = super().find(sub, at, min(end, at + LARGE_BYTES + len(sub)))
            release_memory(self)
            if position >= 0:
                return position
        return -1

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, bytes | _MappedBytes) or len(self) != len(other):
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
        while chunk := source.read(min(_CHUNK_BYTES, size - copy.tell())):
            copy.write(chunk)
        copy.flush()
        mapped = _MappedBytes(copy.fileno(), 0, access=mmap.ACCESS_READ)
    mapped.identity = int.from_bytes(os.urandom(7))
    return cast(bytes, mapped)


def release_memory(data: bytes | _MappedBytes) -> None:
    """Give back the memory that reading it has taken."""
    if isinstance(data, _MappedBytes) and hasattr(mmap, "MADV_DONTNEED"):
        data.madvise(mmap.MADV_DONTNEED)


def chunks(data: bytes | _MappedBytes) -> Iterator[bytes]:
    """All of it, with never much in memory at once."""
    for start in range(0, len(data), _CHUNK_BYTES):
        yield data[start : start + _CHUNK_BYTES]
        release_memory(data)
