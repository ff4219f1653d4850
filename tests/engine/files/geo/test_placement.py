"""Rasters whose place, unit or colours are given in a less usual way."""

import numpy as np
import pytest

from hexwright_engine.files import images
from hexwright_engine.files.geo.georef_probe import probe_georeference
from support.files import other_maps
from support.files.geo_files import rasterio

FEET = 'LOCAL_CS["Site",UNIT["foot",0.3048]]'
GCPS = "".join(
    f'<GCP Id="" Pixel="{x}" Line="{y}" X="{10 + x / 100}" Y="{50 - y / 100}"/>'
    for x, y in ((0, 0), (400, 0), (0, 400))
)


def png_with(folder, **sidecars):
    (folder / "map.png").write_bytes(other_maps.plain(other_maps.RED, 400))
    for suffix, text in sidecars.items():
        (folder / f"map.{suffix}").write_text(text)
    return probe_georeference(folder / "map.png").raster.earth


def tiff(path, **profile):
    transform = rasterio.Affine(10, 0, 5000, 0, -10, 5000)
    with rasterio.open(
        path, "w", "GTiff", 20, 20, 1, dtype="uint8", transform=transform, **profile
    ) as file:
        file.write(np.zeros((1, 20, 20), np.uint8))
    return probe_georeference(path).raster


@pytest.mark.parametrize(
    "body",
    [
        "<SRS>EPSG:4326</SRS><GeoTransform> 1.0e1, 0.01, 0, 50, 0, -0.01</GeoTransform>",
        f'<GCPList Projection="EPSG:4326">{GCPS}</GCPList>',
    ],
)
def test_an_aux_file_alone_places_an_image(tmp_path, body):
    earth = png_with(tmp_path, **{"png.aux.xml": f"<PAMDataset>{body}</PAMDataset>"})
    assert (*earth.lattice[0], *earth.lattice[-1]) == pytest.approx((10, 50, 14, 46))


def test_coarse_degrees_are_told_from_a_plan_in_metres(tmp_path):
    earth = png_with(tmp_path, pgw="0.1 0 0 -0.1 -10 60")
    assert earth.lattice[-1][0] - earth.lattice[0][0] == pytest.approx(40)
    plan = png_with(tmp_path, pgw="0.1 0 0 -0.1 0.05 39.95")
    assert (plan.width, plan.lattice) == (pytest.approx(40), ())


def test_local_feet_are_converted(tmp_path):
    assert png_with(tmp_path, pgw="1 0 0 -1 0 0", prj=FEET).width == pytest.approx(121.92)
    assert tiff(tmp_path / "site.tif", crs=FEET).earth.width == pytest.approx(60.96)


def test_zero_is_white_where_the_file_says_so(tmp_path):
    raster = tiff(tmp_path / "map.tif", crs="EPSG:32633", photometric="MINISWHITE")
    assert images.decode(raster.picture()[0].data).min() == 255
