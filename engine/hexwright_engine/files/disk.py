"""All reading and writing of the user's files, so that every failure is told the same way."""

import codecs
import contextlib
import errno
import os
import secrets
import shutil
from pathlib import Path

from hexwright_engine.errors import FileError
from hexwright_engine.text import N_, _

_CAUSES = {
    errno.EACCES: N_("Permission is denied."),
    errno.EPERM: N_("Permission is denied."),
    errno.EISDIR: N_("This is a folder, not a file."),
    errno.ENOSPC: N_("The disk is full."),
    errno.EROFS: N_("The disk is read-only."),
}


def _cause(error: OSError) -> str:
    return _(_CAUSES[error.errno]) if error.errno in _CAUSES else f"{error.strerror or error}."


def read_bytes(path: Path, *, may_be_empty: bool = False) -> bytes:
    try:
        if path.is_dir():
            raise FileError(_(_CAUSES[errno.EISDIR])).at(path)
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise FileError(_("There is no such file.")).at(path) from None
    except OSError as error:
        raise FileError(_("It cannot be read. {cause}").format(cause=_cause(error))).at(
            path
        ) from None
    if not data and not may_be_empty:
        raise FileError(_("The file is empty.")).at(path)
    return data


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
    return decode_text(read_bytes(path), path).split("\n")


def write_bytes(path: Path, data: bytes) -> None:
    """Replace the file in one step: whatever fails, it is the whole old file or the whole new."""
    target = Path(os.path.realpath(path))  # Saving through a link keeps the link.
    partial = target.with_name(f".hexwright-{secrets.token_hex(4)}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "")
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, partial)
        partial.replace(target)
    except (FileNotFoundError, NotADirectoryError):
        raise FileError(_("It cannot be written: its folder does not exist.")).at(path) from None
    except OSError as error:
        message = _("It cannot be written. {cause}").format(cause=_cause(error))
        raise FileError(message).at(path) from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
