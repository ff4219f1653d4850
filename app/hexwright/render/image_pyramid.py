"""The fine levels of a huge image, unpacked into a file so that any part can be read at once.

Pixels are stored as they are: reading a part then costs a copy, which the window's thread can
afford.
"""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable
from typing import IO, NamedTuple, TypeAlias

from hexwright_engine import large_data
from hexwright_engine.errors import FileError
from hexwright_engine.files import images, limits
from hexwright_engine.lazy_numpy import NDArray, np
from hexwright_engine.text import _

Pixels: TypeAlias = "NDArray[np.uint8]"
"""Rows of RGB, or of RGBA that is premultiplied."""

_STRIP = 64
"""Rows stored at a time. A power of two, so that it halves evenly down to the overview."""
_ROWS_PER_FETCH = 16
"""Rows asked for at once. Each stage of the decoder holds them, at full size and some as floats."""
_BLOCK = 256
"""Columns of a strip that are stored together."""
_STRIP_SECONDS = 0.2
"""Seconds in which the decoder gets through a strip."""


class _Level(NamedTuple):
    """The size of one level, and where its strips lie in the file."""

    width: int
    height: int
    strip: int
    bands: int
    start: int

    @property
    def blocks(self) -> int:
        return -(-self.width // _BLOCK)

    def offset(self, strip: int, block: int) -> int:
        return self.start + (strip * self.blocks + block) * self.strip * _BLOCK * self.bands

    @property
    def end(self) -> int:
        return self.offset(-(-self.height // self.strip), 0)


class Pyramid:
    """A huge image's levels, which a thread writes to a file from the top row down.

    Level n is the image as it is stored, halved n times.
    """

    def __init__(self, data: bytes, levels: range) -> None:
        self._data, self.finest = data, levels.start
        self.error: FileError | None = None
        self._levels: dict[int, _Level] = {}
        self._strips = 0
        self._file: IO[bytes] | None = None
        self._closed = False
        self._changed = threading.Condition()
        """The signal of progress. Its lock also guards the file's position."""

        image = images.stream(data, 2**self.finest)
        width, height, start = image.width, image.height, 0
        for index, number in enumerate(levels):
            self._levels[number] = level = _Level(
                width, height, _STRIP >> index, image.bands, start
            )
            width, height, start = -(-width // 2), -(-height // 2), level.end
        self.bytes = start
        self._thread = threading.Thread(target=self._build, args=(image,), daemon=True)
        self._thread.start()

    def size(self, number: int) -> tuple[int, int]:
        """Return a level's width and height."""
        return self._levels[number].width, self._levels[number].height

    def read(self, number: int, columns: range, rows: range, *, wait: bool) -> Pixels | None:
        """Return part of a level.

        Return None if its rows never will be ready, or are not yet and `wait` is false.
        """
        level = self._levels[number]
        strips = range(rows.start // level.strip, (rows.stop - 1) // level.strip + 1)
        blocks = range(columns.start // _BLOCK, (columns.stop - 1) // _BLOCK + 1)
        with self._changed:
            while wait and self._strips < strips.stop and not (self.error or self._closed):
                self._changed.wait()
            if self._file is None or self._strips < strips.stop:
                return None
            pixels = np.empty((len(strips), level.strip, len(blocks), _BLOCK, level.bands), "u1")
            for index, strip in enumerate(strips):
                self._file.seek(level.offset(strip, blocks.start))
                stored = np.frombuffer(self._file.read(pixels[index].size), "u1")
                pixels[index] = stored.reshape(len(blocks), level.strip, _BLOCK, -1).swapaxes(0, 1)
        top, left = rows.start % level.strip, columns.start % _BLOCK
        whole = pixels.reshape(-1, len(blocks) * _BLOCK, level.bands)
        return np.ascontiguousarray(whole[top : top + len(rows), left : left + len(columns)])

    def finish(self, on_wait: Callable[[], None]) -> None:
        """Wait until it is all written. `on_wait` is called often, and may raise to cancel."""
        while self._thread.is_alive():
            on_wait()
            self._thread.join(_STRIP_SECONDS)
        if self.error:
            raise self.error

    def close(self) -> None:
        """Stop the thread, and delete the file."""
        with self._changed:
            self._closed, file, self._file = True, self._file, None
            self._changed.notify_all()
        if file:
            with contextlib.suppress(OSError):  # What it could not write is no longer wanted.
                file.close()
        if threading.current_thread() is not self._thread:
            self._thread.join(_STRIP_SECONDS)

    def _build(self, image: images.VipsImage) -> None:
        try:
            with images.reporting_damage():
                self._open()
                self._fill(image)
        except FileError as error:
            self._fail(error)
        except (OSError, MemoryError):
            message = _("Showing the image in full detail needs {size} MB free in {folder}.")
            size = (self.bytes + large_data.SPARE_DISK_BYTES) // limits.MEGABYTE
            self._fail(FileError(message.format(size=size, folder=large_data.temporary_folder())))

    def _fail(self, error: FileError) -> None:
        self.error = error
        self.close()

    def _open(self) -> None:
        file = large_data.temporary_file(self.bytes)
        with self._changed:
            if self._closed:
                file.close()
                return
            self._file = file

    def _fill(self, image: images.VipsImage) -> None:
        region = images.vips().Region.new(image)
        for strip, top in enumerate(range(0, image.height, _STRIP)):
            rows = min(_STRIP, image.height - top)
            parts = (
                region.fetch(0, top + row, image.width, min(_ROWS_PER_FETCH, rows - row))
                for row in range(0, rows, _ROWS_PER_FETCH)
            )
            fetched = np.frombuffer(b"".join(parts), "u1")
            pixels = fetched.reshape(rows, image.width, image.bands)
            for number, level in self._levels.items():
                if number > self.finest:
                    pixels = _halved(pixels)
                blocks = _in_blocks(pixels, level)
                with self._changed:
                    if self._file is None:
                        return
                    self._file.seek(level.offset(strip, 0))
                    self._file.write(blocks.data)
            large_data.release_memory(self._data)
            with self._changed:
                self._strips = strip + 1
                self._changed.notify_all()


def _halved(pixels: Pixels) -> Pixels:
    rows, columns, bands = pixels.shape
    image = images.vips().Image.new_from_memory(pixels.data, columns, rows, bands, "uchar")
    half = image.shrink(2, 2, ceil=True)
    fetched = images.vips().Region.new(half).fetch(0, 0, half.width, half.height)
    return np.frombuffer(fetched, "u1").reshape(half.height, half.width, bands)


def _in_blocks(pixels: Pixels, level: _Level) -> Pixels:
    missing = level.strip - pixels.shape[0], level.blocks * _BLOCK - pixels.shape[1]
    if any(missing):
        pixels = np.pad(pixels, ((0, missing[0]), (0, missing[1]), (0, 0)))
    return np.ascontiguousarray(pixels.reshape(level.strip, level.blocks, -1).swapaxes(0, 1))
