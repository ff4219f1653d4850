"""Reads the files in a module's or a saved game's zip, one at a time and within the limits."""

import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from hexwright_engine import large_data
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, input_files, limits
from hexwright_engine.text import _

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


class Archive:
    """An open zip. Only the files that are asked for are unpacked."""

    def __init__(self, source: Path | IO[bytes]) -> None:
        try:
            self._zip = zipfile.ZipFile(source)
        except _DAMAGE:
            message = _("This is not a zip, as VASSAL's files are, or it is cut off.")
            raise FileError(message) from None
        self._entries = {_key(entry.filename): entry for entry in self._zip.infolist()}
        self._unpacked: dict[str, int] = {}
        self._total = 0

    def close(self) -> None:
        self._zip.close()

    def has(self, name: str) -> bool:
        return _key(name) in self._entries

    def read(self, name: str, max_bytes: int = limits.MAX_FILE_BYTES) -> bytes | None:
        """Return a file's bytes, or None if there is no such file. A large one stays on disk."""
        if (entry := self._entries.get(_key(name))) is None:
            return None
        try:
            limits.check_file(entry.file_size, max_bytes)
            self._total += entry.file_size - self._unpacked.get(entry.filename, 0)
            self._unpacked[entry.filename] = entry.file_size
            limits.check_unpacked(self._total)
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise FileError(_("It is packed in a way that VASSAL does not use."))
            with self._zip.open(entry) as file:
                return large_data.read(file, entry.file_size)
        except FileError as error:
            raise in_entry(name, error.message) from None
        except _DAMAGE:
            raise in_entry(name, _("The file is cut off or damaged.")) from None

    def image(self, name: str) -> bytes | None:
        """Return an image's bytes, or None if it is missing. Old modules leave out “.gif”."""
        path = name[1:] if name.startswith("/") else f"images/{name}"
        return self.read(path if self.has(path) else f"{path}.gif")


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    """Open a zip on disk. Any FileError within the block that names no file is given this one."""
    input_files.record(path)
    if not path.is_file() or not disk.read_start(path, 1):
        disk.read_bytes(path, max_bytes=0)  # It raises the error that names the cause.
    try:
        archive = Archive(path)
        try:
            yield archive
        finally:
            archive.close()
    except FileError as error:
        raise error.at(path) from None


def in_entry(name: str, cause: str) -> FileError:
    """Return an error about one of the files in a zip."""
    return FileError(_("“{name}” in it cannot be read. {cause}").format(name=name, cause=cause))


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.replace("\\", "/"))
