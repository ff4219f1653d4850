"""Decodes many small PNGs as one tall image, since libvips is slow to start on each."""

import struct
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from hexwright_engine.files import image_decoding, png_chunks
from hexwright_engine.files.vassal import pictures

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_HEADER_BYTES = 33
_BANDS = {b"\x08\x02\0\0\0": 3, b"\x08\x06\0\0\0": 4}
"""The number of bands, by a header's last five bytes: 8-bit RGB and RGBA, not interlaced."""
_COLOUR_CHUNKS = (b"iCCP", b"cICP", b"tRNS")
_LAST_FILTER = 4
_LONGEST_SIDE = 200


class _Rows(NamedTuple):
    width: int
    height: int
    bands: int
    filtered: bytes


def decode(files: Iterable[tuple[str, bytes]]) -> dict[str, NDArray[np.uint8]]:
    """Return the pixels, by name, of those files that are small, whole RGB or RGBA PNGs."""
    alike: dict[tuple[int, int], dict[str, _Rows]] = {}
    for name, data in files:
        if rows := _unpack(data):
            alike.setdefault((rows.width, rows.bands), {})[name] = rows
    decoded = {}
    for (width, bands), group in alike.items():
        # A row's filter may refer to the row above, which for an image's first row is all zeros.
        blank = bytes(1 + width * bands)
        filtered = b"".join(part for rows in group.values() for part in (blank, rows.filtered))
        height = len(filtered) // len(blank)
        header = png_chunks.header(width, height, alpha=bands == 4)
        body = png_chunks.chunk(b"IDAT", zlib.compress(filtered, 0))
        file = b"".join((header, body, png_chunks.chunk(b"IEND")))
        image = image_decoding.open_header(file, access="sequential")
        pixels = np.frombuffer(pictures.small_pixels(image, width, height), np.uint8)
        pixels, top = pixels.reshape(height, width, bands), 1
        for name, rows in group.items():
            decoded[name] = pixels[top : top + rows.height].copy()
            top += rows.height + 1
    return decoded


def _unpack(data: bytes) -> _Rows | None:
    if data[:16] != _START or not (bands := _BANDS.get(data[24:29])):
        return None
    width, height = struct.unpack_from(">II", data, 16)
    if not (0 < width <= _LONGEST_SIDE and 0 < height <= _LONGEST_SIDE):
        return None
    packed, at = [], _HEADER_BYTES
    while (kind := data[at + 4 : at + 8]) != b"IEND":
        if not kind.isalpha() or kind in _COLOUR_CHUNKS:
            return None
        end = at + 8 + int.from_bytes(data[at : at + 4])
        if kind == b"IDAT":
            packed.append(data[at + 8 : end])
        at = end + 4
    stride, unpacker = 1 + width * bands, isal_zlib.decompressobj()
    try:
        filtered = unpacker.decompress(b"".join(packed), stride * height + 1)
    except isal_zlib.error:  # type: ignore[misc]  # Its stub declares an instance.
        return None
    is_whole = unpacker.eof and len(filtered) == stride * height
    if not is_whole or max(filtered[::stride]) > _LAST_FILTER:
        return None
    return _Rows(width, height, bands, filtered)
