"""Tells the formats that are converted from each other, with no slow import."""

import re
from pathlib import Path

START_BYTES = 1024
SUFFIXES = (".avif", ".bmp", ".svg", ".svgz", ".pdf", ".mbtiles", ".kmz", ".kml")
_BY_CONTENT = {
    "avif": rb"....ftyp.{0,40}avi[fs]",
    "bmp": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "pdf": rb".*%PDF-",
}
_BY_SUFFIX = {".svg": "svg", ".svgz": "svg", ".mbtiles": "mbtiles", ".kmz": "kml", ".kml": "kml"}


def detect_format(start: bytes, path: Path) -> str | None:
    """Return "avif", "bmp", "pdf", "svg", "mbtiles" or "kml"; or None for any other file."""
    kinds = (kind for kind, mark in _BY_CONTENT.items() if re.match(mark, start, re.DOTALL))
    return next(kinds, _BY_SUFFIX.get(path.suffix.lower()))
