"""All reading and writing of the user's files, so that every failure is told the same way."""

import codecs
import contextlib
import errno
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hexwright_engine import large_data
from hexwright_engine.errors import FileError
from hexwright_engine.files import limits
from hexwright_engine.text import N_, _

_CAUSES = {
    errno.EACCES: N_("Permission is denied."),
    errno.EPERM: N_("Permission is denied."),
    errno.EISDIR: N_("This is a folder, not a file."),
    errno.ENOSPC: N_("The disk is full."),
    errno.EDQUOT: N_("The disk is full."),
    errno.EROFS: N_("The disk is read-only."),
}

# An address, a Windows share, and Windows' own name for one.
_REMOTE = re.compile(r"[a-z][a-z0-9+.-]+:/|//|/\?\?/", re.IGNORECASE)
# Merely looking into these makes the system call whichever host comes next in the path.
_AUTOMOUNTED = re.compile(r"/(net|network|afs|smb|cifs)/[^/]+", re.IGNORECASE)


def _cause(error: OSError) -> str:
    return _(_CAUSES[error.errno]) if error.errno in _CAUSES else f"{error.strerror or error}."


def referenced_path(folder: Path, name: str) -> Path:
    """A file that another file names. It may be from anyone, so this is no host and no device."""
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
    """Nothing if it is no ordinary file or cannot be read, of which `read_bytes` tells more."""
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
    """With `spill`, a large file is kept out of memory: see `scratch.read`."""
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
        raise FileError(_("It cannot be read. {cause}").format(cause=_cause(error))).at(
            path
        ) from None
    if not data and not may_be_empty:
        raise FileError(_("The file is empty.")).at(path)
    return data


def has_contents(path: Path, data: bytes) -> bool:
    """Compared a piece at a time, since it may be a huge image."""
    with contextlib.suppress(OSError):
        if path.is_file() and path.stat().st_size == len(data):
            with path.open("rb") as file:
                return all(file.read(len(chunk)) == chunk for chunk in large_data.chunks(data))
    return False


class FileStamp(NamedTuple):
    """Changes whenever the file does."""

    size: int
    written_ns: int


def file_stamp(path: Path) -> FileStamp | None:
    """None if no ordinary file is there."""
    with contextlib.suppress(OSError, ValueError):
        if path.is_file():
            status = path.stat()
            return FileStamp(status.st_size, status.st_mtime_ns)
    return None


def decode_text(data: bytes, path: Path) -> str:
    """Text as editors save it: UTF-8 with or without a mark, or UTF-16, with any line ends."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if b"\0" in data and not wide:
        raise FileError(_("This is not a text file.")).at(path)
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        message = _("The text is not in UTF-8. Save it again, choosing the encoding UTF-8.")
        raise FileError(message).at(path, data.count(b"\n", 0, error.start) + 1) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: Path) -> list[str]:
    return decode_text(read_bytes(path, max_bytes=limits.MAX_TEXT_BYTES), path).split("\n")


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as partial, partial.open("wb") as file:
        file.writelines(large_data.chunks(data))


def copy(source: Path, target: Path) -> None:
    """With its time of writing, so that the two have one stamp."""
    status = source.stat()
    shutil.copyfile(source, target)
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))


def _partial_prefix(target: Path) -> str:
    return f".hexwright-{zlib.crc32(os.fsencode(target.name)):08x}-"


def remove_partial_files(path: Path) -> None:
    """Remove the halves of this file that killed saves have left beside it."""
    with contextlib.suppress(OSError, ValueError):
        target = Path(os.path.realpath(path))
        for partial in target.parent.glob(f"{_partial_prefix(target)}*.tmp"):
            partial.unlink()


def _flush_folder(folder: Path) -> None:
    """Or a power cut could undo the renaming. Windows cannot, and has no need."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to fill, which then takes this one's place in one step.

    Whatever fails, it is the whole old file or the whole new.
    """
    target = Path(os.path.realpath(path))  # Saving through a link keeps the link.
    partial = target.with_name(f"{_partial_prefix(target)}{secrets.token_hex(4)}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "")
        partial.touch(exist_ok=False)
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, partial)
        partial.replace(target)
        _flush_folder(target.parent)
    except (FileNotFoundError, NotADirectoryError):
        raise FileError(_("It cannot be written: its folder does not exist.")).at(path) from None
    except OSError as error:
        message = _("It cannot be written. {cause}").format(cause=_cause(error))
        raise FileError(message).at(path) from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
