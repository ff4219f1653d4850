"""Encodes a mosaic as a PNG that is painted as it is read, so that it works as any other image."""

import io
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from hexwright_engine.errors import FileError
from hexwright_engine.files import image_decoding, png_chunks
from hexwright_engine.files.mosaic.model import PNG_CHUNK, Mosaic, decode
from hexwright_engine.files.mosaic.painter import MosaicPainter

_BAND_PIXELS = 500_000
"""The number of pixels that are painted at a time."""


def _png_parts(mosaic: Mosaic, step: int, level: int, mosaic_data: bytes = b"") -> Iterator[bytes]:
    width, height = -(-mosaic.width // step), -(-mosaic.height // step)
    yield png_chunks.header(width, height, alpha=True)
    # A reader that wants only the size stops at this chunk, before anything is painted.
    yield png_chunks.chunk(b"IDAT")
    painter, compressor = MosaicPainter(mosaic, step), zlib.compressobj(level)
    depth = max(1, _BAND_PIXELS // width)
    for top in range(0, height, depth):
        band = painter.band(top, min(top + depth, height)).view(np.uint8)
        rows = np.pad(band, ((0, 0), (1, 0)))  # Each starts with its filter: none.
        yield png_chunks.chunk(b"IDAT", compressor.compress(rows.data))
    yield png_chunks.chunk(b"IDAT", compressor.flush())
    if mosaic_data:
        yield png_chunks.chunk(PNG_CHUNK, mosaic_data)
    yield png_chunks.chunk(b"IEND")


def encode(data: bytes) -> bytes:
    """Return a stored mosaic as a PNG file that also holds the mosaic itself."""
    with image_decoding.reporting_damage():
        return b"".join(_png_parts(decode(data), 1, 3, data))


def vips_source(data: bytes, step: int) -> Any:
    """Return a pyvips source of the PNG, with every `step`th pixel across and down."""
    parts, part = _png_parts(decode(data), step, 0), io.BytesIO()

    def read(size: int) -> bytes:
        nonlocal part
        if not (some := part.read(size)):
            try:
                with image_decoding.reporting_damage():
                    part = io.BytesIO(next(parts, b""))
            except FileError:
                return b""  # No error passes through libvips, which will find the image cut off.
            some = part.read(size)
        return some

    source = image_decoding.vips().SourceCustom()
    source.on_read(read)
    return source
