"""Real places: rasters, world files, elevation, GeoJSON, and what GDAL may not do."""

import json
import socket
import struct
import sys

import networkx
import numpy as np
import pytest
from msgspec.structs import replace

from hexwright.cli import entry_point
from hexwright_engine.board import geo_transform
from hexwright_engine.board.georeference import Length
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import formats, images, mosaic
from hexwright_engine.files.geo import elevation, geojson
from hexwright_engine.files.geo.band_selection import BandSelection
from hexwright_engine.files.geo.feature_import import FeatureImporter
from hexwright_engine.files.geo.georef_probe import probe_georeference
from hexwright_engine.ruleset.edits import board_edits, geo_edits, setup_edits
from support.files.geo_files import (
    NORTH,
    UTM,
    WEST,
    collection,
    degrees,
    feature,
    line,
    raster,
    rasterio,
    ring,
    warp,
)
from support.marks import makes_symlinks


def survey(path):
    return probe_georeference(path, needed=True).raster


def pixels(path, look=None):
    return images.decode(survey(path).picture(look)[0].data).numpy()


def board_on(path, size="1km", kind="square"):
    board = setup_edits.new_map("free", image=survey(path).picture()[1], kind=kind).board
    return replace(board, grid=geo_edits.grid_with_cell_size(board, Length.parse(size)))


@pytest.fixture
def board(tmp_path):
    """12 × 9 squares of 1 km."""
    return board_on(raster(tmp_path / "place.tif"))


def plain_png(folder, world):
    (folder / "plan.PGW").write_bytes(world if isinstance(world, bytes) else world.encode())
    return raster(folder / "plan.png", transform=None, driver="PNG")


def ramps(count, dtype, bright):
    """Only band `bright` is bright at the top."""
    ramp = np.repeat(np.arange(10, 100), 120).reshape(90, 120)
    return np.array([ramp[::-1] if n + 1 == bright else ramp for n in range(count)], dtype)


class TestPictures:
    @pytest.mark.parametrize(
        ("count", "dtype", "red"),
        [(4, "uint8", 1), (4, "uint16", 3), (6, "uint8", 3), (8, "int16", 5), (11, "float32", 4)],
    )
    def test_the_usual_bands_are_natural_colour(self, tmp_path, count, dtype, red):
        path = raster(tmp_path / "a.tif", ramps(count, dtype, red), photometric="minisblack")
        assert pixels(path)[0, 0].tolist() == [255, 0, 0, 255]
        assert pixels(path, BandSelection((2, 2, red), True))[0, 0].tolist() == [0, 0, 255, 255]

    def test_many_bands_are_not_swapped_in_a_plain_picture_either(self, tmp_path):
        path = raster(tmp_path / "a.tif", ramps(6, "uint8", 3), photometric="minisblack")
        assert images.decode(path.read_bytes())(0, 0) == [99, 10, 10, 255]

    def test_names_of_bands_count_for_more_than_their_number(self, tmp_path):
        def name(file):
            file.descriptions = ("B08", "B04", "B03", "B02")

        path = raster(tmp_path / "a.tif", ramps(4, "uint16", 2), prepare=name)
        assert survey(path).default_selection.bands == (2, 3, 4)

    def test_infrared_labelled_as_transparency_hides_nothing(self, tmp_path):
        bands = ramps(4, "uint8", 1) - 10
        assert pixels(raster(tmp_path / "a.tif", bands, alpha="yes"))[..., 3].min() == 255

    @pytest.mark.parametrize(
        ("dtype", "fill", "nodata"),
        [("uint16", 65535, 65535), ("uint16", 0, None), ("float32", np.nan, None)],
    )
    def test_a_border_is_clear_and_takes_no_part_in_the_stretch(
        self, tmp_path, dtype, fill, nodata
    ):
        bands = ramps(1, dtype, 0) + 5000
        bands[..., :30] = fill
        shown = pixels(raster(tmp_path / "a.tif", bands, nodata=nodata))
        assert (shown[:, :30, 3].max(), shown[:, 30:, 3].min()) == (0, 255)
        assert shown[[0, 45, 89], 60, 1].tolist() == pytest.approx([0, 128, 255], abs=3)

    def test_a_palette_keeps_its_colours(self, tmp_path):
        def colour(file):
            file.write_colormap(1, {0: (0, 0, 0, 255), 1: (10, 200, 30, 255)})

        path = raster(tmp_path / "a.tif", np.ones((1, 9, 9), np.uint8), prepare=colour)
        assert pixels(path)[4, 4].tolist() == [10, 200, 30, 255]

    def test_pixels_in_degrees_are_made_square(self, tmp_path):
        path = raster(tmp_path / "a.tif", crs="EPSG:4326", transform=(0.01, 0, 20, 0, -0.01, 60.45))
        image = survey(path).picture()[1]
        assert (image.width, image.height) == (120, 180)
        assert image.earth.width == pytest.approx(1.2 * 55_800, rel=1e-3)  # A degree at 60°.

    def test_rows_stored_from_the_south_are_turned_over(self, tmp_path):
        path = raster(
            tmp_path / "a.tif",
            ramps(1, "uint16", 0),
            transform=(100, 0, WEST, 0, 100, NORTH - 9000),
        )
        assert pixels(path)[0, 0, 0] == 255
        assert survey(path).earth.lattice[0] == pytest.approx(degrees(0, 0))

    @pytest.mark.parametrize(
        ("crs", "transform"),
        [
            ("EPSG:3857", (20_000, 0, 1e6, 0, -20_000, 9e6)),
            ("EPSG:32660", (3000, 0, 600_000, 0, -3000, 6e6)),  # Across the date line.
            ("EPSG:2263", (80, 30, 1e6, 30, -80, 2e5)),  # In feet, and turned.
        ],
    )
    def test_the_lattice_agrees_with_the_projection(self, tmp_path, crs, transform):
        earth = survey(raster(tmp_path / "a.tif", crs=crs, transform=transform)).earth
        shares = np.random.default_rng(1).random((200, 2))
        x, y = np.reshape(transform, (2, 3)) @ np.c_[shares * (120, 90), np.ones(200)].T
        exact = np.transpose(warp.transform(crs, "EPSG:4326", x, y))
        exact[:, 0] += 360 * np.round((earth.lattice[0][0] - exact[:, 0]) / 360)
        assert np.abs(earth.to_fractions(exact) - shares).max() * 120 < 0.3

    def test_web_mercator_gets_its_true_scale(self, tmp_path):
        at_60 = (100, 0, 0, 0, -100, 8_399_738 + 4500)
        earth = survey(raster(tmp_path / "a.tif", crs="EPSG:3857", transform=at_60)).earth
        assert earth.width == pytest.approx(6000, rel=0.005)


class TestWorldFiles:
    USUAL = f"100.0\n0\n0\n-100.0\n{WEST + 50}\n{NORTH - 50}\n"

    @pytest.mark.parametrize(
        "world", [USUAL, USUAL.replace(".", ",").replace("\n", " \r\n\r\n"), USUAL.encode("utf-16")]
    )
    def test_with_a_prj_it_places_the_image_and_keeps_its_bytes(self, tmp_path, world):
        path = plain_png(tmp_path, world)
        (tmp_path / "plan.prj").write_text(
            rasterio.CRS.from_string(UTM).to_wkt(version="WKT1_ESRI")
        )
        asset, image = probe_georeference(path).raster.picture()
        assert asset.data == path.read_bytes()
        assert image.earth.lattice[0] == pytest.approx(degrees(0, 0), abs=1e-7)

    def test_alone_it_gives_the_scale_and_says_so(self, tmp_path):
        found = probe_georeference(plain_png(tmp_path, self.USUAL))
        assert (found.raster.earth.width, found.raster.earth.lattice) == (12_000, ())
        assert "taken as metres" in found.messages[0]

    def test_degrees_are_recognised(self, tmp_path):
        found = probe_georeference(plain_png(tmp_path, "0.001 0 0 -0.001 10.0005 49.9995"))
        assert found.raster.earth.lattice[0] == pytest.approx((10, 50))

    @pytest.mark.parametrize(
        ("world", "said"),
        [("1\n0\nnan\n", "plan.PGW, line 3"), ("1\n0\n", "has 2"), ("0 0 0 0 5 5", "no size")],
    )
    def test_a_bad_one_leaves_a_plain_picture_and_says_why(self, tmp_path, world, said):
        found = probe_georeference(plain_png(tmp_path, world))
        assert found.raster is None
        assert said in found.messages[0]


class TestCells:
    def test_neighbours_lie_the_asked_distance_apart(self, tmp_path):
        board = board_on(raster(tmp_path / "a.tif"), "2km", "hex-flat")
        cells = [(2, 2), *board.grid.neighbours((2, 2))]
        places_ = geo_transform.GeoTransform(board).to_degrees(list(map(board.grid.centre, cells)))
        x, y = np.array(warp.transform("EPSG:4326", UTM, *places_.T)) / 0.9996
        assert np.hypot(x - x[0], y - y[0])[1:] == pytest.approx([2000] * 6, abs=1)

    def test_the_scale_follows_a_resized_grid(self, board):
        state = setup_edits.new_map("free").with_board(grid=board.grid, image=board.image)
        halved = board_edits.set_grid(state, board.grid.with_cell_size(board.grid.size / 2)).state
        assert halved.board.grid.scale == 0.5

    @pytest.mark.parametrize("size", ["50km", "1m"])
    def test_a_size_that_does_not_suit_is_refused(self, board, size):
        with pytest.raises(HexwrightError, match="does not suit"):
            geo_edits.grid_with_cell_size(board, Length.parse(size))


class TestElevation:
    def test_a_file_in_another_system_lands_on_the_right_cells(self, tmp_path, board):
        east, north = np.meshgrid(
            np.arange(200) * 0.001 + 14.9805, 45.1695 - np.arange(120) * 0.001
        )
        metres = (east - 15) * 5000 + (north - 45) * 2000
        metres[east > 15.127] = -32768
        place = {"crs": "EPSG:4326", "transform": (0.001, 0, 14.98, 0, -0.001, 45.17)}
        path = raster(tmp_path / "dem.tif", metres[None].astype("float32"), **place)
        heights, remarks = elevation.read(path, board)
        assert heights.keys() == {(column, row) for column in range(10) for row in range(9)}
        for column, row in (0, 0), (8, 1), (3, 8):
            x, y = degrees(column + 0.5, row + 0.5)
            assert heights[column, row] == pytest.approx((x - 15) * 5000 + (y - 45) * 2000, abs=1)
        assert "no height for: 18" in remarks[1]

    def test_an_srtm_tile_is_placed_by_its_name(self, tmp_path, board):
        (tmp_path / "N45E015.hgt").write_bytes(np.full(1201**2, 321, ">i2").tobytes())
        assert set(elevation.read(tmp_path / "N45E015.hgt", board).heights.values()) == {321}

    def test_an_ascii_grid_in_its_prj(self, tmp_path, board):
        head = f"ncols 2\nnrows 1\nxllcorner {WEST}\nyllcorner {NORTH - 9000}\ncellsize 9000\n"
        (tmp_path / "a.asc").write_text(head + "70 70\n")
        (tmp_path / "a.prj").write_text(UTM)
        assert elevation.read(tmp_path / "a.asc", board).heights[5, 5] == 70

    def test_another_place_or_a_picture_is_refused(self, tmp_path, board):
        far = raster(tmp_path / "far.tif", ramps(1, "int16", 0), crs="EPSG:32618")
        with pytest.raises(HexwrightError, match="no heights for any part"):
            elevation.read(far, board)
        with pytest.raises(HexwrightError, match="like a picture"):
            elevation.read(tmp_path / "place.tif", board)

    def test_a_tiled_maps_mosaic_is_refused(self, tmp_path, board):
        (tmp_path / "tiles.png").write_bytes(mosaic.MAGIC + bytes(100))
        with pytest.raises(HexwrightError, match="not a GeoTIFF"):
            elevation.read(tmp_path / "tiles.png", board)


def traced(folder, board, *features, **more):
    path = collection(folder / "things.geojson", *features, **more)
    return FeatureImporter(geojson.read(path), board).apply()


class TestFeatures:
    def test_each_shape_becomes_its_own_thing_and_the_rest_is_counted(self, tmp_path, board):
        after, remarks = traced(
            tmp_path,
            board,
            line((-50, 0.5), (2.5, 0.5)),
            line((0.5, 8.5), (9, 8.5), barrier="fence"),
            feature("Polygon", [ring(5, 5, 6, 6)], natural="water"),
            feature("MultiPolygon", [[ring(4, 4, 7, 7), ring(4.1, 4.1, 5, 5)]], landuse="forest"),
            feature("Polygon", [ring(9, 1, 10, 2)], terrain="Vines"),
            feature("Polygon", [ring(1, 3, 1.1, 3.1)]),
            feature("Point", [*degrees(3.5, 2.5), 120], NAME="Łąka <b>"),
            feature("Point", degrees(4.5, 2.5)),
            feature("Point", [-70, 10], name="Far"),
            feature("LineString", [[15, "x"]]),
            {"type": "Feature", "geometry": None},
        )
        assert after.roads.keys() == {((0, 0), (1, 0)), ((1, 0), (2, 0))}
        wood = {(c, r): "forest" for c in (4, 5, 6) for r in (4, 5, 6) if (c, r) != (4, 4)}
        assert after.terrain == wood | {(5, 5): "water", (9, 1): "Vines"}
        (note,) = after.notes.values()
        assert (note.text, after.grid.cell_at(note.points[0])) == ("Łąka <b>", (3, 2))
        assert remarks[4:] == [
            "Left out, off the map: 1.",
            "Left out, too small for these cells: 1.",
            "Left out, points with no name: 1.",
            "Left out, as not wanted: 1.",
            "Left out, with no geometry: 1 (the first is feature 11).",
            "Left out, with damaged geometry: 1 (the first is feature 10).",
        ]

    @pytest.mark.parametrize("kind", ["hex-flat", "hex-pointy", "square"])
    def test_roads_that_meet_stay_joined(self, tmp_path, kind):
        board = board_on(raster(tmp_path / "a.tif"), "500m", kind)
        start, end = np.array([(1, 1.2), (11, 6.9)])
        forks = [start + (end - start) * share for share in np.linspace(0.05, 0.95, 12)]
        sides = [line(fork, fork + np.array([0, 1.5])) for fork in forks]
        roads = traced(tmp_path, board, line(start, end), *sides).board.roads
        assert all(board.grid.distance(*step) == 1 for step in roads)
        assert networkx.is_connected(networkx.Graph(list(roads)))

    def test_a_named_coordinate_system_is_followed_and_a_missing_one_asked_for(
        self, tmp_path, board
    ):
        point = feature("Point", [WEST + 3500, NORTH - 2500], name="Mill")
        crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32633"}}
        notes = traced(tmp_path, board, point, crs=crs).board.notes
        assert notes[1].points[0] == pytest.approx((3.5, 2.5), abs=0.01)
        with pytest.raises(HexwrightError, match="not a longitude and a latitude"):
            traced(tmp_path, board, point)

    @pytest.mark.parametrize(
        ("text", "said"),
        [
            ('{"features": [\n{"type": "Fea', "line 2: The file ends too soon"),
            ('{"a": 1}', "not GeoJSON"),
            ('{"features": [1,\n]}', "Delete the comma"),
            ("// roads\n{}", "line 1: JSON cannot hold comments"),
            ("```json\n{}\n```", "backticks"),
            ('{"type": "Topology"}', "TopoJSON"),
            pytest.param("[" * 100_000, "nested too deeply", id="deep"),
            pytest.param(json.dumps({"features": [0] * 200_001}), "over 200000", id="many"),
        ],
    )
    def test_bad_files(self, tmp_path, text, said):
        (tmp_path / "a.geojson").write_text(text)
        with pytest.raises(HexwrightError, match=said):
            geojson.read(tmp_path / "a.geojson")


@pytest.fixture
def server():
    """The address of a socket of our own, to which nothing may connect."""
    with socket.create_server(("127.0.0.1", 0)) as listener, rasterio.Env(GDAL_HTTP_TIMEOUT=1):
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/a.tif"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def virtual(source):
    return (
        '<VRTDataset rasterXSize="120" rasterYSize="90"><VRTRasterBand dataType="Byte" band="1">'
        f"<SimpleSource><SourceFilename>{source}</SourceFilename></SimpleSource>"
        "</VRTRasterBand></VRTDataset>"
    )


class TestOtherPeoplesFiles:
    @pytest.mark.parametrize("start", ["", "II*\0", "ncols "])
    def test_a_virtual_raster_under_another_name_is_refused(self, tmp_path, board, server, start):
        for source in (tmp_path / "place.tif", f"/vsicurl/{server}"):
            (path := tmp_path / "a.tif").write_text(start + virtual(source))
            with pytest.raises(HexwrightError, match=r"not a GeoTIFF|damaged"):
                elevation.read(path, board)

    def test_gdals_own_sidecars_are_not_read(self, tmp_path, server):
        path = raster(tmp_path / "a.tif")
        for suffix in (".ovr", ".msk"):
            (tmp_path / f"a.tif{suffix}").write_text(virtual(f"/vsicurl/{server}"))
        moved = "<PAMDataset><GeoTransform>0,1,0,0,0,-1</GeoTransform></PAMDataset>"
        (tmp_path / "a.tif.aux.xml").write_text(moved)
        asset, image = survey(path).picture(max_pixels=100)
        assert images.decode(asset.data).numpy()[0, 0].tolist() == [90, 90, 90, 255]
        assert image.earth.lattice[0] == pytest.approx(degrees(0, 0))

    def test_a_link_to_overviews_is_refused(self, tmp_path, server):
        def link(file):
            file.update_tags(ns="OVERVIEWS", OVERVIEW_FILE=f"/vsicurl/{server}")

        with pytest.raises(HexwrightError, match="links to another file"):
            survey(raster(tmp_path / "a.tif", prepare=link))

    def test_a_coordinate_system_cannot_name_a_file_or_an_address(self, tmp_path, board, server):
        path, wkt = (
            plain_png(tmp_path, TestWorldFiles.USUAL),
            rasterio.CRS.from_string(UTM).to_wkt(),
        )
        (other := tmp_path / "other.wkt").write_text(wkt)
        gridded = f'{wkt[:-1]},EXTENSION["PROJ4","+proj=utm +zone=33 +nadgrids={server}"]]'
        for name in (server, str(other), gridded):
            (tmp_path / "plan.prj").write_text(name)
            with pytest.raises(HexwrightError, match=r"plan\.prj: .*(not known|another file)"):
                survey(path)
            crs = {"type": "link", "properties": {"href": name}}
            with pytest.raises(HexwrightError, match="not known"):
                traced(tmp_path, board, line((1, 1), (3, 3)), crs=crs)

    @makes_symlinks
    def test_a_world_file_that_links_out_of_the_folder_is_not_read(self, tmp_path):
        (folder := tmp_path / "theirs").mkdir()
        path = raster(folder / "plan.png", transform=None, driver="PNG")
        (tmp_path / "mine").write_text(TestWorldFiles.USUAL)
        (folder / "plan.pgw").symlink_to(tmp_path / "mine")
        assert probe_georeference(path) == (None, [])

    @pytest.mark.parametrize(
        ("side", "bands", "tile", "said"),
        [
            (60_000, 1, 512, "megapixels"),
            (16, 600, 16, "600 bands"),
            (30_000, 20, 512, "It unpacks"),
            (16, 1, 40_000, "tiles"),
        ],
    )
    def test_limits_are_checked_from_the_header(self, tmp_path, side, bands, tile, said):
        tags = {256: side, 257: side, 258: 8, 259: 8, 262: 1, 277: bands}
        tags |= {322: tile, 323: tile, 324: 8, 325: 1}
        entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
        (tmp_path / "a.tif").write_bytes(b"II*\0" + struct.pack("<IH", 8, 10) + entries + bytes(4))
        with pytest.raises(HexwrightError, match=said):
            survey(tmp_path / "a.tif")


@pytest.mark.parametrize("suffix", [".hexw", ".toml"])
def test_a_new_map_is_saved_whole_and_needs_no_extra_afterwards(
    tmp_path, monkeypatch, capsys, suffix
):
    out, image = tmp_path / f"map{suffix}", raster(tmp_path / "a.tif")
    dem = raster(tmp_path / "dem.tif", np.full((1, 90, 120), 250, np.int16))
    roads = collection(tmp_path / "roads.geojson", line((0.5, 0.5), (0.5, 3.5)))
    new = ["new", str(out), "--image", str(image), "--grid", "square", "--cell-size", "1 km"]
    assert entry_point.main([*new, "--elevation", str(dem), "--features", str(roads)]) == 0

    monkeypatch.setitem(sys.modules, "rasterio", None)
    board = formats.open_game(out).view("public").board
    assert (board.grid.columns, board.grid.scale, len(board.roads)) == (12, 1, 3)
    east, north = degrees(2.5, 1.5)
    assert geo_transform.describe_cell_geography(board, (2, 1)) == [
        "250 m",
        f"{north:.4f}° N, {east:.4f}° E",
    ]
    assert entry_point.main(new) == 1
    assert "installer/run.py" in capsys.readouterr().err
    assert entry_point.main(new[:4]) == 0
    assert "plain picture" in capsys.readouterr().out
