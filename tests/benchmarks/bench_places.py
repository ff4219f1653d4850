"""A satellite scene, its elevation and its roads, beside only reading each file.

The figures are processor time, on 100 × 100 squares. The baseline reads with rasterio or `json`.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from hexwright_engine.board.geo_transform import GeoTransform
from hexwright_engine.files.geo import elevation, geojson
from hexwright_engine.files.geo.feature_import import FeatureImporter
from hexwright_engine.files.geo.georef_probe import probe_georeference
from hexwright_engine.ruleset.edits import setup_edits
from support.files.geo_files import collection, feature, raster, rasterio

SIDE = 5000


def timed(title, work, baseline):
    start = time.process_time()
    result = work()
    middle = time.process_time()
    baseline()
    reading = time.process_time() - middle
    print(f"{title}: {middle - start:.2f} s of CPU; reading alone {reading:.2f} s")
    return result


def pixels(path):
    with rasterio.open(path) as file:
        return file.read()


def main(folder):
    luck = np.random.default_rng(1)
    bands = (
        luck.integers(1, 4000, (4, SIDE // 10, SIDE // 10), np.uint16).repeat(10, 1).repeat(10, 2)
    )
    scene = raster(folder / "scene.tif", bands, compress="deflate", tiled=True)
    image = timed(
        "Picture", lambda: probe_georeference(scene).raster.picture()[1], lambda: pixels(scene)
    )
    board = setup_edits.new_map("free", image=image, kind="square", columns=100).board

    place = {"crs": "EPSG:4326", "transform": (0.002, 0, 14, 0, -0.002, 46)}
    dem = raster(folder / "dem.tif", bands[:1], compress="deflate", tiled=True, **place)
    timed("Heights", lambda: elevation.read(dem, board), lambda: pixels(dem))

    walks = luck.random((10_000, 1, 2)) * 100 + luck.normal(0, 0.4, (10_000, 20, 2)).cumsum(1)
    lines = GeoTransform(board).to_degrees(walks.reshape(-1, 2)).reshape(walks.shape).tolist()
    roads = collection(folder / "roads.geojson", *(feature("LineString", each) for each in lines))
    timed(
        "Roads",
        lambda: FeatureImporter(geojson.read(roads), board).apply(),
        lambda: json.loads(roads.read_bytes()),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
