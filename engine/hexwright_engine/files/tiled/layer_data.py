"""Decodes a tile layer's cells from any of Tiled's encodings."""

import base64
import sys
import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hexwright_engine.errors import FileError
from hexwright_engine.files import limits, map_import
from hexwright_engine.files.tiled import model
from hexwright_engine.text import _

Cells = NDArray[np.int64]
"""An array with a line for each cell that has a tile: column, row, and tile number with flags."""

_BYTES_PER_CELL = 64
"""The memory that a cell takes during import: far more than its four bytes in the file."""


def _chunks(layer: model.Layer) -> list[model.Chunk]:
    if layer.chunks or layer.data is None:
        return layer.chunks
    return [model.Chunk(layer.data, 0, 0, layer.width, layer.height, line=layer.line)]


def check_size(layers: Iterable[model.Layer]) -> None:
    """Raise FileError if the layers declare too many cells, before any is unpacked."""
    count = sum(chunk.width * chunk.height for layer in layers for chunk in _chunks(layer))
    limits.check_unpacked(count * _BYTES_PER_CELL)


def read(layer: model.Layer) -> Cells:
    """Return the cells of a layer that have a tile."""
    parts = [np.empty((0, 3), np.int64)]
    for chunk in _chunks(layer):
        map_import.check_grid(chunk.width, chunk.height)
        gids = _gids(chunk, layer)
        if len(gids) != chunk.width * chunk.height:
            message = _("Its data does not hold {columns} × {rows} tiles.")
            raise FileError(message.format(columns=chunk.width, rows=chunk.height))
        used = np.flatnonzero(gids & model.TILE_BITS)
        rows, columns = np.divmod(used, max(1, chunk.width))
        left, top = chunk.x + int(layer.x), chunk.y + int(layer.y)
        parts.append(np.column_stack([columns + left, rows + top, gids[used]]))
    return np.concatenate(parts)


def _gids(chunk: model.Chunk, layer: model.Layer) -> NDArray[np.int64]:
    if isinstance(chunk.data, list):
        return np.array(chunk.data, np.int64)
    try:
        if layer.encoding == "base64":
            packed = base64.b64decode(chunk.data)
            data = _unpack(packed, layer.compression, 4 * chunk.width * chunk.height + 4)
            return np.frombuffer(data, "<u4").astype(np.int64)
        if layer.encoding in ("csv", ""):
            words = chunk.data.replace(",", " ").split(maxsplit=chunk.width * chunk.height)
            # Some tools write the flags as a sign.
            return np.array(words, np.int64) & 0xFFFFFFFF
    except (ValueError, OverflowError, zlib.error):
        raise FileError(_("Its tile data is damaged.")) from None
    raise _unknown(layer.encoding)


def _unpack(data: bytes, compression: str, max_bytes: int) -> bytes:
    if not compression:
        return data
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, max_bytes)  # Either header.
    if compression != "zstd":
        raise _unknown(compression)
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdDecompressor().decompress(data, max_bytes)
    except zstd.ZstdError as error:
        raise ValueError from error


def _unknown(encoding: str) -> FileError:
    return FileError(_("“{name}” is not an encoding that Tiled writes.").format(name=encoding))
