"""A cache of a game's images, decoded for drawing."""

import ctypes
import math
import sys
import threading
import weakref
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QBuffer, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QTransform

from hexwright.render.image_pyramid import Pyramid
from hexwright_engine.errors import FileError
from hexwright_engine.files import images
from hexwright_engine.model.assets import Asset

_SMALLEST_LEVEL = 64
_MAX_PYRAMIDS = 2
_MARGIN = 2
"""Pixels around a part, so that smoothing leaves no seam between two."""
_WHOLE = QRectF(0, 0, 1, 1)
# From the image as it is stored to the upright one, each as a unit square, by EXIF's numbers.
_UPRIGHT = {
    2: QTransform(-1, 0, 0, 1, 1, 0),
    3: QTransform(-1, 0, 0, -1, 1, 1),
    4: QTransform(1, 0, 0, -1, 0, 1),
    5: QTransform(0, 1, 1, 0, 0, 0),
    6: QTransform(0, 1, -1, 0, 1, 0),
    7: QTransform(0, -1, -1, 0, 1, 1),
    8: QTransform(0, -1, 1, 0, 0, 1),
}


def to_qimage(image: Any) -> QImage:
    """Convert a pyvips image of four 8-bit bands to a QImage."""
    pixels = image.write_to_memory()
    view = QImage(pixels, image.width, image.height, QImage.Format.Format_RGBA8888)
    return view.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def to_vips(image: QImage) -> Any:
    """Wrap a QImage as a pyvips image of three bands. It shares the pixels, which may be many."""
    opaque = image.convertToFormat(QImage.Format.Format_RGB32)
    size = image.width(), image.height()
    wrapped = images.vips().Image.new_from_memory(opaque.constBits(), *size, 4, "uchar")
    images.keep_alive(wrapped, opaque)
    red, green, blue = (2, 1, 0) if sys.byteorder == "little" else (1, 2, 3)
    return wrapped[red].bandjoin([wrapped[green], wrapped[blue]]).copy(interpretation="srgb")


def to_asset(image: QImage, name: str) -> Asset:
    """Encode a QImage as a PNG asset."""
    buffer = QBuffer()
    image.save(buffer, "PNG", 80)  # type: ignore[call-overload]  # The stub wants bytes; Qt does not.
    return Asset(name, bytes(buffer.data().data()))


def _drawable(pixels: Any, width: int, height: int, bands: int, upright: QTransform) -> QImage:
    """Convert the pixels of `images.stream` to an upright QImage."""
    formats = QImage.Format
    source, target = formats.Format_RGB888, formats.Format_RGB32
    if bands == 4:
        source, target = formats.Format_RGBA8888_Premultiplied, formats.Format_ARGB32_Premultiplied
    image = QImage(pixels, width, height, width * bands, source).convertToFormat(target)
    return image if upright.isIdentity() else image.transformed(upright)


class _DecodedImage:
    """An image, or a huge one's overview, with its halved copies: Qt shrinks poorly by more."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        if images.detect_format(data) == "mosaic":
            from hexwright.render.mosaic_image import paint_mosaic  # It loads numpy.

            if (whole := paint_mosaic(data)) is not None:
                self.halvings, self.upright, self._levels = 0, QTransform(), [whole]
                return
        pixels, shape, self.halvings, orientation = images.thumbnail(data)
        self.upright = _UPRIGHT.get(orientation, QTransform())
        self._levels = [_drawable(pixels, *shape, self.upright)]
        if not self.halvings:  # It is large, and quick to make again.
            images.clear_thumbnail_cache()

    def at_least(self, width: float) -> QImage:
        levels = self.down_to(width)
        return next((level for level in reversed(levels) if level.width() >= width), levels[0])

    def level_for(self, width: float, share: float, max_pixels: float) -> int:
        """Return the coarsest level this wide, or coarser if `share` of it exceeds `max_pixels`."""
        overview, level = self._levels[0], self.halvings
        across, pixels = overview.width(), overview.width() * overview.height() * share
        while level and across < width and pixels * 4 <= max_pixels:
            level, across, pixels = level - 1, across * 2, pixels * 4
        return level

    def down_to(self, width: float) -> list[QImage]:
        """Return the levels, after making any that are missing down to this width."""
        levels = list(self._levels)  # Another thread may be here too.
        while (last := levels[-1]).width() // 2 >= width:
            if min(last.width(), last.height()) < 2 * _SMALLEST_LEVEL:
                break
            size, smooth = last.size() / 2, Qt.TransformationMode.SmoothTransformation
            levels.append(last.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, smooth))
        self._levels = levels
        return levels


class ImageCache:
    """A game's decoded images, by asset key.

    Of huge images, only the last two needed in detail stay on disk: a map's, and its overlay.
    """

    def __init__(self, assets: Mapping[str, Asset]) -> None:
        self._assets = assets
        self._decoded: dict[str, _DecodedImage] = {}
        self._pyramids: dict[str, Pyramid] = {}
        # Also at exit, so that no thread is still decoding when the decoder is unloaded.
        weakref.finalize(self, _close_all, self._pyramids)
        self._lock = threading.Lock()
        self._ui_thread: threading.Thread | None = None
        self.fallback_count = 0
        """The number of times that the overview was drawn because the detail was not ready."""
        self.error: FileError | None = None
        """The reason why an image, or its detail, is missing from the window."""

    def never_wait(self) -> None:
        """Mark this thread as the window's: it gets the overview until detail is ready.

        Other threads wait for the detail.
        """
        self._ui_thread = threading.current_thread()

    def _image(self, key: str) -> _DecodedImage:
        if key not in self._decoded:
            try:
                self._decoded[key] = _DecodedImage(self._assets[key].data)
            except FileError as error:
                if threading.current_thread() is not self._ui_thread:
                    raise
                # An error while a window paints would end the program.
                self.error = error
                self._decoded[key] = _DecodedImage(
                    images.vips().Image.black(1, 1, bands=4).pngsave_buffer()
                )
        return self._decoded[key]

    def levels(self, key: str) -> list[QImage]:
        """Return the sizes of an image that are held in memory, the largest first."""
        return self._image(key).down_to(0)

    def at_least(self, key: str, width: float) -> QImage:
        """Return the smallest of `levels` that is this many pixels wide, or else the largest."""
        return self._image(key).at_least(width)

    def adopt(self, other: "ImageCache") -> None:
        """Take over the images that another cache has already decoded."""
        self._decoded.update(other._decoded)

    def release(self) -> None:
        """Free the disk space. Detail is unpacked again if it is ever needed."""
        with self._lock:
            _close_all(self._pyramids)

    def prepare(self, key: str, width: float, on_wait: Callable[[], None]) -> None:
        """Unpack the detail for this width now, before a large picture takes its own memory."""
        level = self._image(key).level_for(width, 0, math.inf)
        if level < self._image(key).halvings and threading.current_thread() is not self._ui_thread:

            def meanwhile() -> None:
                _trim_heap()
                on_wait()

            images.clear_thumbnail_cache()
            self._pyramid_of(key, level, retry=True).finish(meanwhile)
            _trim_heap()

    def part(
        self, key: str, width: float, area: QRectF, max_pixels: float = math.inf
    ) -> tuple[QImage, QRectF]:
        """Return the pixels for an area of an image drawn this wide, and the area they cover.

        Both areas are in fractions of the image. Detail is given up to keep within `max_pixels`.
        """
        image, area = self._image(key), area & _WHOLE
        level = image.level_for(width, area.width() * area.height(), max_pixels)
        finer = level < image.halvings and not area.isEmpty()
        detail = self._detail(key, level, area) if finer else None
        return detail or (image.at_least(width), _WHOLE)

    def _detail(self, key: str, level: int, area: QRectF) -> tuple[QImage, QRectF] | None:
        upright, wait = self._image(key).upright, threading.current_thread() is not self._ui_thread
        pyramid = self._pyramid_of(key, level, retry=wait)
        width, height = pyramid.size(level)
        stored = upright.inverted()[0].mapRect(area)
        columns = _span(stored.left(), stored.right(), width)
        rows = _span(stored.top(), stored.bottom(), height)
        pixels = pyramid.read(level, columns, rows, wait=wait)
        if pixels is None:
            if wait and pyramid.error:
                raise pyramid.error
            if wait:  # It was released meanwhile.
                return self._detail(key, level, area)
            self.error = pyramid.error
            self.fallback_count += not pyramid.error
            return None
        rect = QRectF(columns.start / width, rows.start / height, 0, 0)
        rect.setSize(QSizeF(len(columns) / width, len(rows) / height))
        drawable = _drawable(pixels.data, len(columns), len(rows), pixels.shape[2], upright)
        return drawable, upright.mapRect(rect)

    def _pyramid_of(self, key: str, level: int, *, retry: bool) -> Pyramid:
        with self._lock:
            cached = self._pyramids.pop(key, None)
            if cached and (cached.finest > level or (retry and cached.error)):
                cached.close()
                cached = None
            if len(self._pyramids) >= _MAX_PYRAMIDS:
                self._pyramids.pop(next(iter(self._pyramids))).close()
            # A picture needs its own level alone, and whoever zooms will soon want them all.
            image, finest = self._image(key), 0 if self._ui_thread else level
            self._pyramids[key] = cached or Pyramid(image.data, range(finest, image.halvings))
            return self._pyramids[key]


def _close_all(pyramids: dict[str, Pyramid]) -> None:
    while pyramids:
        pyramids.popitem()[1].close()


def _trim_heap() -> None:
    """Return free memory to the system.

    glibc keeps what a decoder's threads have freed, and the next large image cannot use it.
    """
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _span(start: float, end: float, length: int) -> range:
    first, last = math.floor(start * length), math.ceil(end * length)
    return range(max(0, first - _MARGIN), min(length, last + _MARGIN))
