"""Takes features from longitude and latitude into a board's grid space."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseMultipartGeometry

from hexwright_engine.board.geo_transform import GeoTransform
from hexwright_engine.files.geo.geojson import Feature

_DIMENSIONS = {"point": 0, "line": 1, "polygon": 2}


def to_grid_space(features: list[Feature], geo_transform: GeoTransform) -> list[Feature]:
    """Return the features that lie on the map, in grid space and clipped to it."""
    west, south, east, north = geo_transform.extent()
    owners = np.array([index for index, feature in enumerate(features) for _part in feature.parts])
    whole = np.array([part for feature in features for part in feature.parts], object)
    parts_by_owner: dict[int, list[shapely.Geometry]] = {}
    for turn in (-360, 0, 360):  # A map may lie across the date line.
        near = shapely.box(west - turn, south, east - turn, north)
        hits = shapely.STRtree(whole).query(near)
        # A line that is straight in degrees is curved on most maps.
        parts = shapely.segmentize(_clip(whole[hits], near), (east - west) / 32)
        parts = shapely.transform(parts, partial(_moved, geo_transform, turn))
        parts = _clip(parts, shapely.box(*geo_transform.grid.bounds()))
        for owner, part in sorted(
            zip(owners[hits].tolist(), parts, strict=True), key=itemgetter(0)
        ):
            if kept := list(_parts_of_dimension(part, _DIMENSIONS[features[owner].shape])):
                parts_by_owner.setdefault(owner, []).extend(kept)
    return [
        features[owner]._replace(parts=parts) for owner, parts in sorted(parts_by_owner.items())
    ]


def _moved(geo_transform: GeoTransform, turn: float, degrees: Any) -> Any:
    return geo_transform.to_grid_space(degrees + np.array([turn, 0]))


def _clip(parts: Any, box: shapely.Polygon) -> Any:
    parts = shapely.make_valid(parts)
    crossing = ~shapely.covers(box, parts)
    parts[crossing] = shapely.intersection(parts[crossing], box)
    return parts


def _parts_of_dimension(geometry: shapely.Geometry, dimension: int) -> Iterator[shapely.Geometry]:
    if isinstance(geometry, BaseMultipartGeometry):
        for part in geometry.geoms:
            yield from _parts_of_dimension(part, dimension)
    elif not shapely.is_empty(geometry) and shapely.get_dimensions(geometry) == dimension:
        yield geometry
