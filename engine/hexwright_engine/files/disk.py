"""Reads and writes the user's files, so that every failure is reported in the same way."""

import codecs
import contextlib
import errno
import os
import re
import secrets
import shutil
import sys
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hexwright_engine import large_data
from hexwright_engine.errors import FileError, WrongEncoding
from hexwright_engine.files import input_files, limits
from hexwright_engine.text import N_, _

_CAUSES = {
    errno.EACCES: N_("Permission is denied."),
    errno.EPERM: N_("Permission is denied."),
    errno.EISDIR: N_("This is a folder, not a file."),
    errno.ENOSPC: N_("The disk is full."),
    errno.EDQUOT: N_("The disk is full."),
    errno.EROFS: N_("The disk is read-only."),
    errno.EBUSY: N_(
        "Another program has it open, such as a viewer, a sync client or a virus scanner. "
        "Close it there, or try again in a moment."
    ),
}
_RETRY_SECONDS = 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5
_STAMPED_BYTES = 1 << 20

# UTF-32 comes first, since its mark starts with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}

# An address, a Windows share, and Windows' own name for one.
_REMOTE = re.compile(r"[a-z][a-z0-9+.-]+:/|//|/\?\?/", re.IGNORECASE)
# Merely looking into these makes the system call whichever host comes next in the path.
_AUTOMOUNTED = re.compile(r"/(net|network|afs|smb|cifs)/[^/]+", re.IGNORECASE)


def _cause(error: OSError) -> str:
    return _(_CAUSES[error.errno]) if error.errno in _CAUSES else f"{error.strerror or error}."


def referenced_path(folder: Path, name: str) -> Path:
    """Return the path of a file that another file names.

    The name may come from anyone, so raise FileError for a network path, a device or a pipe.
    """
    name = name.replace("\\", "/")
    path = folder / name
    if _REMOTE.match(name) or _host_of(path) not in (None, _host_of(folder)):
        raise FileError(_("It must lie on this computer, not on a network."))
    with contextlib.suppress(OSError):  # Reading it will say what is wrong.
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise FileError(_("This is a device or a pipe, not a file."))
    return path


def _host_of(path: Path) -> str | None:
    match = _AUTOMOUNTED.match(os.path.normpath(path.absolute()))
    return match[0] if match else None


def read_start(path: Path, length: int) -> bytes:
    """Return a file's first bytes, or b"" if it is no readable file; `read_bytes` says why."""
    with contextlib.suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(length)
    return b""


def read_bytes(
    path: Path,
    *,
    may_be_empty: bool = False,
    max_bytes: int = limits.MAX_FILE_BYTES,
    spill: bool = False,
) -> bytes:
    """Return a file's contents, or raise FileError.

    With `spill`, a large file is kept out of memory: see `large_data.read`.
    """
    input_files.record(path)
    try:
        if path.is_dir():
            raise FileError(_(_CAUSES[errno.EISDIR])).at(path)
        limits.check_file(size := path.stat().st_size, max_bytes)
        with path.open("rb") as file:
            if not path.is_file():
                data = file.read(max_bytes + 1)  # A pipe may have no end.
            else:
                data = large_data.read(file, size) if spill else file.read()
        limits.check_file(len(data), max_bytes)
    except FileError as error:
        raise error.at(path) from None
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise FileError(_("There is no such file.")).at(path) from None
    except OSError as error:
        message = _("It cannot be read. {cause}").format(cause=_cause(error))
        raise FileError(message).at(path) from None
    if not data and not may_be_empty:
        raise FileError(_("The file is empty.")).at(path)
    return data


def has_contents(path: Path, data: bytes) -> bool:
    """Return whether a file holds exactly this data. It may be huge, so it is read in chunks."""
    with contextlib.suppress(OSError):
        if path.is_file() and path.stat().st_size == len(data):
            with path.open("rb") as file:
                return all(file.read(len(chunk)) == chunk for chunk in large_data.chunks(data))
    return False


class FileStamp(NamedTuple):
    """A few facts about a file, which change whenever the file does."""

    size: int
    written_ns: int
    checksum: int
    """A checksum of its first bytes, since two saves can have one size and one coarse time."""


def file_stamp(path: Path) -> FileStamp | None:
    """Return a file's stamp, or None if no ordinary file is there."""
    with contextlib.suppress(OSError, ValueError):
        if path.is_file():
            status = path.stat()
            checksum = zlib.crc32(read_start(path, _STAMPED_BYTES))
            return FileStamp(status.st_size, status.st_mtime_ns, checksum)
    return None


def decode_text(data: bytes, path: Path, encoding: str | None = None) -> str:
    """Decode text and normalise its line ends, or raise WrongEncoding. Nothing is guessed.

    A byte order mark decides the encoding. Without one it is `encoding`, or else UTF-8.
    """
    marked = (name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark))
    encoding = next(marked, encoding)
    not_text = WrongEncoding(_("This is not a text file, or it is UTF-16 with no byte order mark."))
    if b"\0" in data and not encoding:
        raise not_text.at(path)
    try:
        text = data.decode(encoding or "utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        message = _("The text is not in UTF-8. Save it again, choosing the encoding UTF-8.")
        if encoding:
            message = _("The text is not valid {encoding}.").format(encoding=encoding)
        raise WrongEncoding(message).at(path, data.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise not_text.at(path)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: Path, encoding: str | None = None) -> list[str]:
    """Return the lines of a text file, or raise FileError."""
    data = read_bytes(path, max_bytes=limits.MAX_TEXT_BYTES)
    return decode_text(data, path, encoding).split("\n")


def write_bytes(path: Path, data: bytes) -> None:
    """Write a file atomically, or raise FileError."""
    with replacing(path) as partial, partial.open("wb") as file:
        file.writelines(large_data.chunks(data))


def copy(source: Path, target: Path) -> None:
    """Copy a file with its modification time, so that the two have the same stamp."""
    status = source.stat()
    shutil.copyfile(source, target)
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))


def _partial_prefix(target: Path) -> str:
    return f".hexwright-{zlib.crc32(os.fsencode(target.name)):08x}-"


def remove_partial_files(path: Path) -> None:
    """Remove the temporary files that interrupted saves of this file have left beside it."""
    with contextlib.suppress(OSError, ValueError):
        target = Path(os.path.realpath(path))
        for partial in target.parent.glob(f"{_partial_prefix(target)}*.tmp"):
            partial.unlink()


def _flush(handle: int) -> None:
    """Wait until an open file is on the disk. On macOS, `fsync` leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with contextlib.suppress(OSError):  # Not every file system can.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _rename_over(partial: Path, target: Path) -> None:
    """Replace a file. Windows and its shares refuse while any program has it open, so retry."""
    for pause in (0, *_RETRY_SECONDS):
        time.sleep(pause)
        try:
            partial.replace(target)
        except OSError as error:
            # The folder and the file are known to be writable, so it is no want of permission.
            if error.errno not in (errno.EACCES, errno.EBUSY):
                raise
        else:
            return
    raise OSError(errno.EBUSY, "")


def _flush_folder(folder: Path) -> None:
    """Sync a folder, so that a power cut cannot undo a renaming. Windows cannot, and need not."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _flush(handle)
        finally:
            os.close(handle)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty file to fill, which then replaces `path` in one step.

    Whatever fails, `path` is the whole old file or the whole new one. Every output is written
    through here, and none may replace an input: see `input_files`.
    """
    input_files.check_output(path)
    target = Path(os.path.realpath(path))  # Saving through a link keeps the link.
    partial = target.with_name(f"{_partial_prefix(target)}{secrets.token_hex(4)}.tmp")
    try:
        if target.is_dir():
            raise IsADirectoryError(errno.EISDIR, "")
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "")
        partial.touch(exist_ok=False)
        yield partial
        with partial.open("r+b") as file:
            _flush(file.fileno())
        if target.is_file():
            shutil.copymode(target, partial)
        _rename_over(partial, target)
        _flush_folder(target.parent)
    except (FileNotFoundError, NotADirectoryError):
        raise FileError(_("It cannot be written: its folder does not exist.")).at(path) from None
    except OSError as error:
        message = _("It cannot be written. {cause}").format(cause=_cause(error))
        raise FileError(message).at(path) from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
