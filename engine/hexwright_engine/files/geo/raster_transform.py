"""Works out where a raster's pixels lie on the Earth, from its own tags or its sidecars."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hexwright_engine.board.georeference import MAX_LATTICE_SIDE, Georeference
from hexwright_engine.errors import FileError
from hexwright_engine.files.geo import gdal, sidecars
from hexwright_engine.files.geo.placement import Placement
from hexwright_engine.text import _

_EQUATOR, _ECCENTRICITY_SQUARED = 6_378_137.0, 0.00669438
"""The radius and the squared eccentricity of WGS 84's ellipsoid."""
_TOLERANCE = 0.25
"""The furthest that the lattice may stray from the projection, in pixels."""


class RasterTransform(NamedTuple):
    """The transform from a raster's pixels to its coordinate system."""

    size: tuple[int, int]
    matrix: Any
    """The 3 × 2 matrix from (x, y, 1), in pixels from the corner, to the file's coordinates."""
    crs: Any
    """The coordinate system. If it is None, the coordinates are taken as metres."""
    messages: tuple[str, ...] = ()

    @property
    def is_mirrored(self) -> bool:
        return bool(np.linalg.det(self.matrix[:2]) > 0)

    def flipped(self) -> "RasterTransform":
        """Return the transform for the same picture with its last row first."""
        across, down, corner = self.matrix
        return self._replace(matrix=np.array([across, -down, corner + down * self.size[1]]))

    def _degrees(self, fractions: Any) -> Any:
        points = (fractions * self.size) @ self.matrix[:2] + self.matrix[2]
        return gdal.reproject(points, self.crs, gdal.wgs84())

    def to_pixels(self, degrees: Any) -> Any:
        """Return where longitudes and latitudes fall on the raster; NaN if nowhere."""
        points = gdal.reproject(degrees, gdal.wgs84(), self.crs)
        points[~np.isfinite(points)] = np.nan
        if self.crs.is_geographic:  # The file may count from 0° to 360°.
            middle = (np.array([*self.size, 2]) / 2 @ self.matrix)[0]
            points[:, 0] = (points[:, 0] - middle + 180) % 360 - 180 + middle
        return (points - self.matrix[2]) @ np.linalg.inv(self.matrix[:2])

    def pixel_metres(self) -> tuple[float, float]:
        """Return the middle pixel's real width and height, which few projections keep true."""
        if self.crs is not None:
            middle, *others = self._degrees(0.5 + np.array([(0, 0), (1, 0), (0, 1)]) / self.size)
            if np.isfinite([middle, *others]).all():
                width, height = (float(_metres(middle, other)) for other in others)
                return width, height
        return math.hypot(*self.matrix[0]), math.hypot(*self.matrix[1])

    def georeference(self) -> Georeference:
        """Return the georeference to store with the image."""
        width = self.pixel_metres()[0] * self.size[0]
        try:
            return Georeference(width, self._lattice(width))
        except ValueError:
            raise FileError(_("Its coordinates do not fit its coordinate system.")) from None

    def _lattice(self, width: float) -> tuple[tuple[float, float], ...]:
        """Return the coarsest lattice that is exact enough; empty at a pole or off the globe."""
        side = 2
        while self.crs is not None and side <= MAX_LATTICE_SIDE:
            finer = 2 * side - 1
            fractions = np.stack(np.meshgrid(*[np.linspace(0, 1, finer)] * 2), -1).reshape(-1, 2)
            exact = self._degrees(fractions).reshape(finer, finer, 2)
            if not np.isfinite(exact).all():
                break
            if not self.crs.is_geographic:
                exact[:, 0, 0] = np.unwrap(exact[:, 0, 0], period=360)
                exact[..., 0] = np.unwrap(exact[..., 0], period=360)
            knots = tuple(map(tuple, exact[::2, ::2].reshape(-1, 2).round(8).tolist()))
            error = _metres(
                Georeference(width, knots).to_degrees(fractions), exact.reshape(-1, 2)
            ).max()
            # At the limit, a thousandth of the map is still better than no place at all.
            allowed = 1e-3 if side == MAX_LATTICE_SIDE else _TOLERANCE / self.size[0]
            if error < width * allowed:
                return knots
            side = finer
        return ()


def _metres(one: Any, other: Any) -> Any:
    """Return the distance between longitudes and latitudes that lie close together."""
    east, north = np.radians((other - one + 180) % 360 - 180).T
    latitude = np.radians(one.T[1])
    squeeze = 1 - _ECCENTRICITY_SQUARED * np.sin(latitude) ** 2
    along_meridian = north * (1 - _ECCENTRICITY_SQUARED) / squeeze
    return _EQUATOR / np.sqrt(squeeze) * np.hypot(east * np.cos(latitude), along_meridian)


def read_raster_transform(
    dataset: Any, path: Path, placement: Placement | None = None
) -> RasterTransform:
    """Return a raster's transform, from `placement`, or else from its tags or its sidecars."""
    size, crs = (dataset.width, dataset.height), gdal.dataset_crs(dataset)
    points, points_crs = dataset.gcps
    if placement:
        matrix, crs = np.array(placement.matrix), gdal.parse_crs(placement.crs)
    elif not dataset.transform.is_identity:
        matrix = np.reshape(tuple(dataset.transform)[:6], (2, 3)).T
    elif world := sidecars.find_world_file(path):
        matrix = np.reshape(sidecars.read_world_file(world), (3, 2))
    elif len(ties := np.array(sidecars.read_aux_placement(path))) >= 3:
        matrix = np.linalg.lstsq(np.insert(ties[:, :2], 2, 1, axis=1), ties[:, 2:])[0]
    elif len(points) >= 3 and points_crs:
        pixels, coordinates = [(p.col, p.row, 1) for p in points], [(p.x, p.y) for p in points]
        matrix, crs = np.linalg.lstsq(pixels, coordinates)[0], gdal.parse_crs(points_crs.to_wkt())
    else:
        raise FileError(_("It does not say where it lies, and has no world file beside it."))
    if not (np.abs(matrix).max() < 1e12 and abs(np.linalg.det(matrix[:2])) > 1e-24):
        raise FileError(_("It gives the pixels no size."))
    if crs is None and (named := sidecars.read_coordinate_system(path)):
        try:
            crs = gdal.parse_crs(named[0])
        except FileError as error:
            raise error.at(named[1]) from None
    if crs is not None and (crs.is_geographic or crs.is_projected):
        return RasterTransform(size, matrix, crs)
    if unit := gdal.local_unit(crs or dataset.crs):
        message = _("Its coordinates are local, in the unit “{unit}”, so only its scale is kept.")
        return RasterTransform(size, matrix * unit[1], None, (message.format(unit=unit[0]),))
    corners = np.array([(0, 0, 1), (*size, 1)]) @ matrix
    if _looks_like_degrees(corners, math.hypot(*matrix[0])):
        message = _("No coordinate system is named, so its numbers are taken as degrees (WGS 84).")
        return RasterTransform(size, matrix, gdal.wgs84(), (message,))
    message = _(
        "No coordinate system is named, so its numbers are taken as metres. For latitude and "
        "longitude, put its .prj file beside it."
    )
    return RasterTransform(size, matrix, None, (message,))


def _looks_like_degrees(corners: Any, pixel: float) -> bool:
    """Return whether coordinates in no named system are likelier degrees than metres."""
    if not (np.abs(corners) <= (361, 91)).all():
        return False
    is_world = abs(abs(corners[1, 0] - corners[0, 0]) - 360) < 1
    # A plan in metres is as small as this only if it is measured from its own corner.
    starts_at_zero = bool((np.abs(corners).min(0) <= pixel).all())
    return bool(is_world or pixel < 0.05 or not starts_at_zero)
