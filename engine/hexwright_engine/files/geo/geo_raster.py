"""Converts a GeoTIFF, or an image with a world file, into an ordinary georeferenced picture."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from hexwright_engine.board.board import Image
from hexwright_engine.errors import FileError
from hexwright_engine.files import images
from hexwright_engine.files.geo import gdal
from hexwright_engine.files.geo.band_colours import BandColourer
from hexwright_engine.files.geo.band_selection import BandSelection, default_band_selection
from hexwright_engine.files.geo.placement import Placement
from hexwright_engine.files.geo.raster_transform import read_raster_transform
from hexwright_engine.model.assets import Asset
from hexwright_engine.text import _, valid_unicode

MAX_PICTURE_PIXELS = 64_000_000
"""The size to which a raster is reduced if it has to be redrawn."""
_LONGEST_SIDE = 65_000
"""The longest side that a JPEG can hold."""
_STRIP_PIXELS = 2_000_000
_LOSSLESS_PIXELS = 1_000_000
"""The size up to which PNG is used: a small picture is enlarged, and a JPEG's flaws with it."""
_SQUARE_ENOUGH = 0.01


class GeoRaster:
    """A georeferenced raster file, from which a map's picture can be made."""

    def __init__(self, data: bytes, path: Path, placement: Placement | None = None) -> None:
        self._data, self._path = data, path
        self.name = valid_unicode(path.name)
        if path.suffix.lower() not in images.SUFFIXES:  # The data is a picture made from the file.
            self.name = f"{valid_unicode(path.stem)}.{images.detect_format(data)}"
        with gdal.open_dataset(data, path) as dataset:
            transform = read_raster_transform(dataset, path, placement)
            self._mirrored = transform.is_mirrored
            self.earth = (transform.flipped() if self._mirrored else transform).georeference()
            self.default_selection = default_band_selection(dataset)
            self.band_names: list[str] = [name or "" for name in dataset.descriptions]
            self.copyright: str = dataset.tags().get("TIFFTAG_COPYRIGHT", "")
            turned = dataset.tags().get("EXIF_Orientation", "1") != "1"
            width, height = transform.pixel_metres()
            if not 0.01 < height / width < 100:
                raise FileError(_("Its coordinates do not fit its coordinate system."))
        tall = 1 if abs(height / width - 1) < _SQUARE_ENOUGH else height / width
        # The finer axis keeps its pixels, so that squaring them loses nothing.
        self._size = transform.size[0] * max(1, 1 / tall), transform.size[1] * max(1, tall)
        self._is_usable_as_is = (
            images.detect_format(data) not in ("tif", None)
            and not (turned or self._mirrored or self.default_selection.stretched)
            and tall == 1
        )
        self.messages = list(transform.messages)
        if transform.crs is not None and not self.earth.lattice:
            self.messages.append(
                _("It reaches a pole or the edge of its projection, so only its scale is kept.")
            )
        if not self._is_usable_as_is and math.prod(self._size) > MAX_PICTURE_PIXELS:
            message = _("The picture is reduced to {most} megapixels.")
            self.messages.append(message.format(most=MAX_PICTURE_PIXELS // 10**6))

    def picture(
        self,
        selection: BandSelection | None = None,
        max_pixels: int | None = None,
        progress: Callable[[float], None] = lambda _share: None,
    ) -> tuple[Asset, Image]:
        """Return the raster as an ordinary picture with square pixels, redrawn if necessary."""
        selection = selection or self.default_selection
        if missing := [band for band in selection.bands if not 0 < band <= len(self.band_names)]:
            message = _("It has no band {band}. Its bands run from 1 to {last}.")
            message = message.format(band=missing[0], last=len(self.band_names))
            raise FileError(message).at(self._path)
        try:
            if self._is_usable_as_is and selection == self.default_selection:
                asset = Asset(self.name, self._data)
            else:
                asset = self._redraw(selection, max_pixels or MAX_PICTURE_PIXELS, progress)
            return asset, replace(images.measure(asset), earth=self.earth)
        except FileError as error:
            raise error.at(self._path) from None

    def _redraw(
        self, selection: BandSelection, max_pixels: int, progress: Callable[[float], None]
    ) -> Asset:
        size = self._size
        scale = min(1, math.sqrt(max_pixels / math.prod(size)), _LONGEST_SIDE / max(size))
        width, height = (max(1, round(side * scale)) for side in size)
        pixels = np.empty((height, width, 4), np.uint8)
        rows = pixels[::-1] if self._mirrored else pixels
        with gdal.open_dataset(self._data, self._path) as dataset:
            colourer, ratio = BandColourer(dataset, selection), dataset.height / height
            step = max(1, _STRIP_PIXELS // width)
            for top in range(0, height, step):
                progress(top / height)
                bottom = min(height, top + step)
                last = min(bottom * ratio, dataset.height)
                rows[top:bottom] = colourer.strip(top * ratio, last, (bottom - top, width))
        image = images.vips().Image.new_from_memory(pixels.data, width, height, 4, "uchar")
        image, stem = image.copy(interpretation="srgb"), Path(self.name).stem
        if width * height <= _LOSSLESS_PIXELS or pixels[..., 3].min() < 255:
            return Asset(f"{stem}.png", image.pngsave_buffer(compression=2, filter="sub"))
        return Asset(f"{stem}.jpg", image[:3].jpegsave_buffer(Q=93))
