"""Opens a KML file, or a KMZ archive of KML files and their pictures."""

import io
import lzma
import posixpath
import re
import zipfile
import zlib
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, limits, xml_tree
from hexwright_engine.text import _

SUFFIXES = (".kml", ".kmz")
_ZIP_ERRORS = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError
)  # fmt: skip


class KmlFile:
    """The KML documents of one file. A link to the network is never followed."""

    def __init__(self, path: Path) -> None:
        self._path, self._archive = path, None
        self._entries: dict[str, zipfile.ZipInfo] = {}
        self._unpacked = 0
        data = disk.read_bytes(path)
        texts = {"": data}
        if data.startswith(b"PK"):
            try:
                self._archive = zipfile.ZipFile(io.BytesIO(data))
            except _ZIP_ERRORS:
                raise FileError(_("The file is cut off or damaged.")).at(path) from None
            self._entries = {_key(entry.filename): entry for entry in self._archive.infolist()}
            # A Mac adds a "._" file beside each one that it packs.
            names = [name for name in self._entries if re.search(r"(^|/)(?!\._)[^/]*\.kml$", name)]
            size = sum(self._entries[name].file_size for name in names)
            limits.check_file(size, limits.MAX_TEXT_BYTES)
            texts = {name: self._unpack(name) for name in names}
        self.documents = {name: xml_tree.parse(text, path) for name, text in texts.items()}
        """Each document's root, by its name in the archive."""
        if not any(root.tag in ("kml", "Document", "Folder") for root in self.documents.values()):
            raise FileError(_("This is not KML, nor a KMZ with KML in it.")).at(path)

    def find_all(self, tag: str) -> list[tuple[str, Element]]:
        """Return every element with this tag, each with its document's name."""
        return [(name, each) for name, root in self.documents.items() for each in root.iter(tag)]

    def linked_file(self, document: str, link: str) -> bytes:
        """Return a file that a document links to: in the archive, or beside a plain KML file."""
        for name in dict.fromkeys((link, unquote(link))):
            key = _key(posixpath.join(posixpath.dirname(document), name))
            if key in self._entries:
                return self._unpack(key)
            if self._archive is None and "://" not in name:
                beside = disk.referenced_path(self._path.parent, name)
                if beside.is_file():
                    return disk.read_bytes(beside)
        message = _(
            "Its picture “{name}” is not with it, and nothing is fetched from the network. In "
            "Google Earth, save the place as a KMZ."
        )
        raise FileError(message.format(name=link[:80]))

    def _unpack(self, key: str) -> bytes:
        assert self._archive
        entry = self._entries[key]
        self._unpacked += entry.file_size
        limits.check_unpacked(self._unpacked)
        try:
            with self._archive.open(entry) as file:
                return file.read(entry.file_size + 1)
        except _ZIP_ERRORS:
            raise FileError(_("The file is cut off or damaged.")) from None


def _key(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/")).lower()


def positions(text: str | None) -> list[list[str]]:
    """Split KML's coordinates into positions. People type spaces after the commas."""
    return [
        word.split(",") for word in re.sub(r" ?, ?", ",", " ".join((text or "").split())).split()
    ]
