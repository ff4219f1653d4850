"""A PNG encoder that works band by band, so that a large picture never lies whole in memory.

ISA-L compresses several times faster than the zlib in Qt or libvips, to much the same size.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
from isal import isal_zlib
from PySide6.QtGui import QImage

from hexwright_engine.files import png_chunks

_UP = 2
"""The filter that stores each byte as its difference from the one above."""
_MAX_QUEUED_BANDS = 3


def encode_bands(width: int, height: int, bands: Iterable[QImage]) -> Iterator[bytes]:
    """Yield the bytes of a PNG with no metadata.

    One band is compressed on another core while the next is painted.
    """
    yield png_chunks.header(width, height)
    compressor = _BandCompressor(width)
    waiting: deque[Future[bytes]] = deque()
    with ThreadPoolExecutor(1) as executor:
        for band in bands:
            waiting.append(executor.submit(compressor.pack, band))
            if len(waiting) > _MAX_QUEUED_BANDS:
                yield waiting.popleft().result()
    yield from (each.result() for each in waiting)
    yield compressor.finish()
    yield png_chunks.chunk(b"IEND")


class _BandCompressor:
    """The filter and compression stream that turns successive bands into IDAT chunks."""

    def __init__(self, width: int) -> None:
        self._stream = isal_zlib.compressobj(1)
        self._above = np.zeros(3 * width, np.uint8)

    def pack(self, band: QImage) -> bytes:
        band = band.convertToFormat(QImage.Format.Format_RGB888)
        padded = np.frombuffer(band.constBits(), np.uint8).reshape(band.height(), -1)
        rows = padded[:, : len(self._above)]
        filtered = np.empty((len(rows), 1 + len(self._above)), np.uint8)
        filtered[:, 0] = _UP
        np.subtract(rows[0], self._above, out=filtered[0, 1:])
        np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
        self._above = rows[-1].copy()
        return png_chunks.chunk(b"IDAT", self._stream.compress(filtered.data))

    def finish(self) -> bytes:
        return png_chunks.chunk(b"IDAT", self._stream.flush())
