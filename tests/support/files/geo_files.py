"""Small geographic files for tests. The default area is 12 × 9 km of UTM zone 33, at 45° north."""

import json
import warnings

import numpy as np
import pytest

rasterio = pytest.importorskip("rasterio")
warp = pytest.importorskip("rasterio.warp")

UTM = "EPSG:32633"
WEST, NORTH = 500_000, 5_000_000
DEFAULT_TRANSFORM = (100, 0, WEST, 0, -100, NORTH)


def raster(path, bands=None, *, crs=UTM, transform=DEFAULT_TRANSFORM, prepare=None, **options):
    bands = np.full((3, 90, 120), 90, np.uint8) if bands is None else np.asarray(bands)
    count, height, width = bands.shape
    options = {"driver": "GTiff", "count": count, "height": height, "width": width, **options}
    if transform:
        options |= {"crs": crs, "transform": rasterio.Affine(*transform)}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with rasterio.open(path, "w", dtype=bands.dtype, **options) as file:
            file.write(bands)
            if prepare:
                prepare(file)
    return path


def degrees(east, south):
    """Return the longitude and latitude this many kilometres from the default area's top left."""
    (x,), (y,) = warp.transform(UTM, "EPSG:4326", [WEST + east * 1000], [NORTH - south * 1000])
    return [x, y]


def feature(kind, coordinates, **properties):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def line(*spots, **properties):
    return feature("LineString", [degrees(*spot) for spot in spots], **properties)


def ring(left, top, right, bottom):
    corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
    return [degrees(*corner) for corner in corners]


def collection(path, *features, **more):
    document = {"type": "FeatureCollection", "features": features, **more}
    path.write_text(json.dumps(document, indent=1, ensure_ascii=False), encoding="utf-8")
    return path
