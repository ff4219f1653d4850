"""The only access to GDAL, which by default follows a file's links to other files and servers.

It is given bytes, never a path, so it finds no sidecar; and one plain driver, chosen here by
content. The links that a plain file can still hold, to overviews and datum grids, are refused.
"""

import logging
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hexwright_engine.errors import FileError
from hexwright_engine.files import images, limits
from hexwright_engine.lazy_numpy import np
from hexwright_engine.text import _

MAX_BANDS = 512
MAX_BLOCK_BYTES = 10**9
MAX_RASTER_BYTES = 8 * 10**9

_DRIVERS = {"tif": "GTiff", "png": "PNG", "jpg": "JPEG", "gif": "GIF", "webp": "WEBP"}
_SETTINGS = {
    "GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR",
    "GDAL_PAM_ENABLED": "NO",
    "CPL_VSIL_CURL_ALLOWED_FILENAME": "none",
    "GDAL_CACHEMAX": 128 << 20,
    "GDAL_ERROR_ON_LIBJPEG_WARNING": "YES",
}
# Web Mercator is often written with the grid "@null", which is no file.
_NAMES_A_FILE = re.compile(
    r"(grids|init|file|model)\s*=(?!@null[\s\"])|PARAMETERFILE|PROJ4_GRIDS", re.IGNORECASE
)


def rasterio() -> Any:
    """Import and return rasterio, with the network off. Raise FileError if it is not installed."""
    os.environ["PROJ_NETWORK"] = "OFF"  # PROJ takes this from the environment alone.
    try:
        import rasterio
        import rasterio.warp
    except ImportError:
        message = _(
            "Real places need the “geo” extra. Start Hexwright with “python3 installer/run.py”, "
            "which installs it, or run “pip install .[geo]” in Hexwright's folder."
        )
        raise FileError(message) from None
    logging.getLogger("rasterio").setLevel(logging.CRITICAL)
    return rasterio


def _gdal_errors() -> tuple[type[Exception], ...]:
    library = rasterio()
    errors = library.errors
    return errors.RasterioError, errors.CRSError, library._err.CPLE_BaseError, UnicodeError


def _driver(data: bytes, path: Path) -> tuple[str, str]:
    """Return the driver and a file name to open the data under: an SRTM tile's gives its place."""
    if tile := re.fullmatch(r"([NS]\d\d[EW]\d{3}).*\.hgt", path.name, re.IGNORECASE):
        return "SRTMHGT", f"{tile[1]}.hgt"
    if (kind := images.detect_format(data)) and kind in _DRIVERS:
        return _DRIVERS[kind], f"raster.{kind}"
    if data[:5].lower() == b"ncols":
        return "AAIGrid", "raster.asc"
    raise FileError(_("This is not a GeoTIFF, a plain image, an ASCII grid or an SRTM tile."))


@contextmanager
def open_dataset(data: bytes, path: Path) -> Iterator[Any]:
    """Yield a rasterio dataset that is within the limits. None of its pixels has been read."""
    try:
        (driver, name), library = _driver(data, path), rasterio()
        warnings.filterwarnings("ignore", category=library.errors.NotGeoreferencedWarning)
        try:
            with (
                library.Env(**_SETTINGS),
                library.MemoryFile(data, filename=name) as file,
                file.open(driver=driver) as dataset,
            ):
                _check_dataset(dataset)
                yield dataset
        except _gdal_errors():
            raise FileError(_("The image is cut off or damaged.")) from None
    except FileError as error:
        raise error.at(path) from None


def _check_dataset(dataset: Any) -> None:
    if dataset.tags(ns="OVERVIEWS"):
        raise FileError(_("It links to another file, and such links are not followed."))
    limits.check_pixels(dataset.width, dataset.height)
    if dataset.count > MAX_BANDS:
        message = _("It has {count} bands, and the limit is {most}.")
        raise FileError(message.format(count=dataset.count, most=MAX_BANDS))
    if "complex" in dataset.dtypes[0]:
        raise FileError(_("Its pixels are complex numbers. Save their amplitude instead."))
    depth = dataset.count * np.dtype(dataset.dtypes[0]).itemsize
    rows, columns = dataset.block_shapes[0]
    for size, limit, message in (
        (dataset.width * dataset.height, MAX_RASTER_BYTES, _("It unpacks to over {most} GB.")),
        (rows * columns, MAX_BLOCK_BYTES, _("One of its tiles unpacks to over {most} GB.")),
    ):
        if size * depth > limit:
            raise FileError(message.format(most=limit // 10**9))


def parse_crs(text: str) -> Any:
    """Parse an EPSG code or well-known text. GDAL's own parser would also take a path or a URL."""
    library, text = rasterio(), text.strip()
    if _NAMES_A_FILE.search(text):
        raise FileError(_("Its coordinate system names another file, which is not read."))
    try:
        with library.Env(**_SETTINGS):
            if re.match(r"[A-Za-z_]+\s*\[", text):
                return library.crs.CRS.from_wkt(text)
            if code := re.search(r"EPSG(?:[:/][\d.]*)?[:/](\d{4,6})$", text, re.IGNORECASE):
                return library.crs.CRS.from_epsg(int(code[1]))
    except _gdal_errors():
        pass
    raise FileError(_("The coordinate system “{name}” is not known.").format(name=text[:60]))


def dataset_crs(dataset: Any) -> Any:
    """Return a dataset's coordinate system, or None if it has none that is tied to the Earth."""
    crs = dataset.crs
    known = crs and (crs.is_geographic or crs.is_projected)
    return parse_crs(crs.to_wkt()) if known else None


def local_unit(crs: Any) -> tuple[str, float] | None:
    """Return the name of a local coordinate system's unit and its metres, or None if unknown."""
    try:
        name, metres = crs.units_factor if crs else ("unknown", 1)
    except _gdal_errors():
        return None
    return (name, metres) if name != "unknown" and 0 < metres < 1e6 else None


def wgs84() -> Any:
    """Return the coordinate system of ordinary longitudes and latitudes."""
    return parse_crs("EPSG:4326")


def reproject(points: Any, source: Any, target: Any) -> Any:
    """Reproject an array of pairs, east first. Those outside the target system become infinite."""
    library = rasterio()
    if source == target or not len(points):
        return np.array(points, float)
    try:
        with library.Env(**_SETTINGS):
            return np.transpose(library.warp.transform(source, target, *np.transpose(points)))
    except _gdal_errors():
        return np.full(np.shape(points), np.inf)
