"""A mosaic as a PNG that is painted as it is read, so that it can pass for any other image."""

import io
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from hexwright_engine.errors import FileError
from hexwright_engine.files import images
from hexwright_engine.files.mosaic.model import PNG_CHUNK, Mosaic, decode
from hexwright_engine.files.mosaic.painter import MosaicPainter

_BAND = 500_000
"""Pixels painted at a time."""


def _chunk(kind: bytes, data: bytes) -> list[bytes]:
    return [len(data).to_bytes(4) + kind, data, zlib.crc32(data, zlib.crc32(kind)).to_bytes(4)]


def _pieces(mosaic: Mosaic, step: int, level: int, kept: bytes = b"") -> Iterator[bytes]:
    width, height = -(-mosaic.width // step), -(-mosaic.height // step)
    yield b"\x89PNG\r\n\x1a\n"
    yield from _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    yield from _chunk(b"IDAT", b"")  # One who wants only the size stops here: nothing is painted.
    painter, packer, depth = (
        MosaicPainter(mosaic, step),
        zlib.compressobj(level),
        max(1, _BAND // width),
    )
    for top in range(0, height, depth):
        band = painter.band(top, min(top + depth, height)).view(np.uint8)
        rows = np.pad(band, ((0, 0), (1, 0)))  # Each starts with its filter: none.
        yield from _chunk(b"IDAT", packer.compress(rows.data))
    yield from _chunk(b"IDAT", packer.flush())
    if kept:
        yield from _chunk(PNG_CHUNK, kept)
    yield from _chunk(b"IEND", b"")


def encode(data: bytes) -> bytes:
    """For saving. It still knows its tiles."""
    with images.reporting_damage():
        return b"".join(_pieces(decode(data), 1, 3, data))


def vips_source(data: bytes, step: int) -> Any:
    """A pyvips source, of every so many pixels across and down."""
    pieces, piece = filter(None, _pieces(decode(data), step, 0)), io.BytesIO()

    def read(size: int) -> bytes:
        nonlocal piece
        if not (some := piece.read(size)):
            try:
                with images.reporting_damage():
                    piece = io.BytesIO(next(pieces, b""))
            except FileError:
                return b""  # No error passes through libvips, which will find the image cut off.
            some = piece.read(size)
        return some

    made = images.vips().SourceCustom()
    made.on_read(read)
    return made
