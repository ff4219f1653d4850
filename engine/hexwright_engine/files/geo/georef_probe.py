"""Tests whether an image is georeferenced, without the slow imports if it is not."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright_engine.errors import FileError
from hexwright_engine.files import disk
from hexwright_engine.files.geo import gdal, sidecars
from hexwright_engine.files.geo.placement import Placement
from hexwright_engine.text import _, join_sentences

if TYPE_CHECKING:
    from hexwright_engine.files.geo.geo_raster import GeoRaster


class GeorefProbe(NamedTuple):
    """The georeferenced raster, or None for a plain image; and messages for the user."""

    raster: "GeoRaster | None"
    messages: list[str]


def probe_georeference(
    path: Path,
    *,
    needed: bool = False,
    data: bytes | None = None,
    placement: Placement | None = None,
) -> GeorefProbe:
    """Open an image as a georeferenced raster, if it is one.

    If its georeference cannot be read, raise FileError if it is `needed`, and otherwise say why in
    a message. `data` is a picture that was made from the file, and `placement` its place.
    """
    is_placed = placement or (sidecars.find_world_file if data else sidecars.is_georeferenced)(path)
    if not (needed or is_placed):
        return GeorefProbe(None, [])
    try:
        gdal.rasterio()
        from hexwright_engine.files.geo.geo_raster import GeoRaster

        raster = GeoRaster(data or disk.read_bytes(path), path, placement)
    except FileError as error:
        if needed:
            raise error.at(path) from None
        cause = error.message
        if error.file and error.file != str(path):
            error.file = Path(error.file).name
            cause = str(error)
        return GeorefProbe(
            None, [join_sentences(_("It is used as a plain picture, with no scale."), cause)]
        )
    return GeorefProbe(raster, raster.messages)
