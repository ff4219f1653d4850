"""Reads a map's picture from a file of any supported format, with its place and its credit."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from hexwright.qt_offscreen import reporting_missing_libraries
from hexwright_engine.board.board import Image
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, image_decoding, images, limits, unread_formats
from hexwright_engine.files.conversion import detection
from hexwright_engine.files.conversion.page_layout import PageLayout
from hexwright_engine.files.conversion.picture import ConvertedPicture, clean_credit
from hexwright_engine.files.geo.band_selection import BandSelection
from hexwright_engine.files.geo.georef_probe import probe_georeference
from hexwright_engine.model.assets import Asset
from hexwright_engine.text import _, valid_unicode

if TYPE_CHECKING:
    from hexwright_engine.files.geo.geo_raster import GeoRaster

SUFFIXES = (*images.SUFFIXES, *detection.SUFFIXES)


class MapPicture(NamedTuple):
    """A picture for a map, and what the user should be told about it."""

    asset: Asset
    image: Image
    raster: "GeoRaster | None"
    """The raster that it was drawn from, if it is of a real place."""
    remarks: list[str]


def converted_format(path: Path) -> str | None:
    """Return the format of a file that must be converted to be a picture, or None."""
    start = disk.read_start(path, detection.START_BYTES)
    if images.detect_format(start):
        return None
    return detection.detect_format(start, path)


def read(
    path: Path,
    pages: PageLayout | None = None,
    *,
    needs_place: bool = False,
    bands: Callable[[BandSelection], BandSelection] = lambda default: default,
    progress: Callable[[float], None] = lambda _share: None,
) -> MapPicture:
    """Read a picture. `pages` is for a PDF, and `bands` changes what a raster shows."""
    try:
        kind = converted_format(path)
        if pages and kind != "pdf":
            raise FileError(_("Only a PDF has pages to choose, crop and join."))
        if kind is None:
            _check_is_image(path)
        made = _convert(kind, path, pages, progress) if kind else ConvertedPicture(b"")
        raster, remarks = probe_georeference(
            path, needed=needs_place, data=made.data, placement=made.placement
        )
        if raster:
            asset, image = raster.picture(bands(raster.default_selection))
        elif kind:
            name = f"{valid_unicode(path.stem)}.{images.detect_format(made.data)}"
            image = images.measure(asset := Asset(name, made.data))
        else:
            asset, image = images.read(path)
        credit = (
            made.credit or clean_credit(raster.copyright if raster else "") or _copyright(asset)
        )
    except FileError as error:
        raise error.at(path) from None
    return MapPicture(asset, replace(image, credit=credit), raster, [*made.remarks, *remarks])


def _check_is_image(path: Path) -> None:
    start = disk.read_start(path, unread_formats.START_BYTES)
    if not images.detect_format(start):
        unread_formats.refuse_if_known(start, path)


def _copyright(asset: Asset) -> str:
    if not image_decoding.detect_format(asset.data):
        return ""
    return clean_credit(image_decoding.copyright_of(image_decoding.open_header(asset.data)))


def _convert(
    kind: str, path: Path, pages: PageLayout | None, progress: Callable[[float], None]
) -> ConvertedPicture:
    # Each reader is imported when it is needed, since some are slow to load.
    if kind == "mbtiles":
        from hexwright_engine.files.conversion import mbtiles

        return mbtiles.convert(path)
    if kind == "kml":
        from hexwright_engine.files.conversion import kml_overlays
        from hexwright_engine.files.geo.kml_file import KmlFile

        return kml_overlays.convert(KmlFile(path))
    data = disk.read_bytes(path)
    if kind == "pdf":
        from hexwright_engine.files.conversion.pdf import Pdf

        return Pdf(data).convert(pages, progress)
    from hexwright_engine.files.conversion import avif, svg

    if kind == "svg":
        return svg.convert(data, path)
    return avif.convert(data) if kind == "avif" else _convert_bitmap(data)


def _convert_bitmap(data: bytes) -> ConvertedPicture:
    """Convert a Windows bitmap. Qt reads those, and libvips does not."""
    with reporting_missing_libraries():  # Only here, so that other formats need no Qt.
        from PySide6.QtCore import QBuffer, QByteArray
        from PySide6.QtGui import QImageReader

        from hexwright.render.image_cache import to_asset

    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer, b"bmp")
    size = reader.size()
    limits.check_pixels(size.width(), size.height())
    most = QImageReader.allocationLimit()  # In MiB, or 0 for no limit.
    if most and size.width() * size.height() * 4 > most * 2**20:
        message = _("A bitmap may unpack to {most} MB at most. Save it as a PNG.")
        raise FileError(message.format(most=most))
    # Qt would fill in the rest of a file that is cut off. Its header gives its length.
    is_whole = len(data) >= int.from_bytes(data[2:6], "little") - 2
    if not is_whole or (bitmap := reader.read()).isNull():
        raise FileError(_("The image is cut off or damaged."))
    return ConvertedPicture(to_asset(bitmap, "bitmap.png").data)
