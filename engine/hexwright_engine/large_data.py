"""Temporary files for data that is too large to hold in memory.

The files have no name, so the system deletes them when the process ends, however it ends.
"""

import mmap
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, Protocol, cast

LARGE_BYTES = 16_000_000
"""The size from which data is kept on disk."""
SPARE_DISK_BYTES = 500_000_000
"""The disk space that is always left free, so that the game can still be saved."""
_CHUNK_BYTES = 1 << 20


class _Readable(Protocol):
    def read(self, length: int, /) -> bytes: ...


def temporary_folder() -> Path:
    """Return a folder for temporary files that is on disk and not in memory."""
    # Linux often keeps /tmp in memory, and this one never.
    var_tmp = Path("/var/tmp")
    usable = not os.environ.get("TMPDIR") and os.access(var_tmp, os.W_OK)
    return var_tmp if usable else Path(tempfile.gettempdir())


def temporary_file(size: int) -> IO[bytes]:
    """Return a new temporary file. Raise OSError if the disk has no room for `size` bytes."""
    if shutil.disk_usage(temporary_folder()).free < size + SPARE_DISK_BYTES:
        raise OSError
    return tempfile.TemporaryFile(dir=temporary_folder())


class _MappedBytes(mmap.mmap):
    """A mapped file that acts as `bytes`, using memory only for what was recently read."""

    identity: int
    """A random number that stands for its hash, since hashing would read it all."""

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
    """Read `size` bytes from a file. Large data is mapped from a copy on disk, if there is room."""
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
    """Free the memory that reading mapped data has used. Ordinary bytes are left alone."""
    if isinstance(data, _MappedBytes) and hasattr(mmap, "MADV_DONTNEED"):
        data.madvise(mmap.MADV_DONTNEED)


def chunks(data: bytes | _MappedBytes) -> Iterator[bytes]:
    """Yield the data in chunks, without holding much of it in memory at once."""
    for start in range(0, len(data), _CHUNK_BYTES):
        yield data[start : start + _CHUNK_BYTES]
        release_memory(data)
