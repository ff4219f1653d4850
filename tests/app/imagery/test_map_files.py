"""Maps from PDF, AVIF, BMP, SVG, MBTiles and KMZ files, and their credits."""

import gzip
import json

import numpy as np
import pytest
from PySide6.QtGui import QImage

from hexwright.cli import entry_point
from hexwright.imagery import map_files
from hexwright_engine.errors import FileError
from hexwright_engine.files import formats, images
from hexwright_engine.files.conversion import page_fitting
from hexwright_engine.files.conversion.page_layout import Margins, PageLayout
from hexwright_engine.files.conversion.pdf import Pdf
from support.files import other_maps
from support.files.other_maps import BLUE, GREEN, RED, SVG, YELLOW, kml, kmz, overlay, plain


def written(path, data):
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def pixels(asset):
    return images.decode(asset.data).numpy()[..., :3].astype(int)


def colour_at(picture, longitude, latitude):
    ((x, y),) = picture.image.earth.to_fractions(np.array([(longitude, latitude)]))
    return tuple(pixels(picture.asset)[int(y * picture.image.height), int(x * picture.image.width)])


class TestPdf:
    @pytest.fixture
    def path(self, tmp_path):
        return other_maps.tiled_pdf(tmp_path / "map.pdf")

    def test_pages_are_cropped_and_joined_into_the_map_that_was_printed(self, path, tmp_path):
        out = tmp_path / "map.toml"
        options = ["--page", "2-5", "--across", "2", "--crop", "5,5,5.1,4.9", "--overlap", "10"]
        assert entry_point.main(["new", str(out), "--image", str(path), *options]) == 0
        session = formats.open_game(out)
        image = session.state.board.image
        rows, columns = (((np.arange(n) + 0.5) * 300 / 25.4).astype(int) for n in (50, 70))
        patches = pixels(session.assets[image.asset])[np.ix_(rows, columns)]
        assert np.abs(patches - other_maps.patchwork()).max() <= 2
        assert image.credit == "Hill Games"

    def test_margins_and_overlap_are_measured(self, path):
        pdf, layout = Pdf(path.read_bytes()), PageLayout((2, 3, 4, 5), 2)
        crop = page_fitting.white_margins(pdf, layout)
        assert crop == pytest.approx((5, 5, 5, 5), abs=0.3)
        overlap = page_fitting.find_overlap(pdf, layout._replace(crop=crop))
        assert overlap == pytest.approx((10, 10), abs=0.4)
        assert page_fitting.find_overlap(pdf, PageLayout((2, 5), 2, crop)) == (0, 0)

    def test_taking_the_first_of_several_pages_is_said(self, path, tmp_path, capsys):
        entry_point.main(["new", str(tmp_path / "map.hexw"), "--image", str(path), "--json"])
        assert json.loads(capsys.readouterr().out)["remarks"] == ["This is page 1 of 5."]

    @pytest.mark.parametrize(
        ("layout", "cause"),
        [(PageLayout((6,)), "no page 6"), (PageLayout(crop=Margins(30, 0, 30)), "leave nothing")],
    )
    def test_an_impossible_layout_is_refused(self, path, layout, cause):
        with pytest.raises(FileError, match=cause):
            map_files.read(path, layout)


def test_a_bitmap_is_read_whole_or_refused(tmp_path):
    path = tmp_path / "map.bmp"
    QImage.fromData(other_maps.encoded(other_maps.patchwork())).save(str(path))
    assert (pixels(map_files.read(path).asset) == other_maps.patchwork()).all()
    with pytest.raises(FileError, match="cut off"):
        map_files.read(written(path, path.read_bytes()[:-500]))


def test_an_avif_is_known_by_its_content(tmp_path):
    data = other_maps.encoded(np.full((20, 30, 3), GREEN), ".avif", effort=0)
    picture = map_files.read(written(tmp_path / "download.jpg", data))
    assert np.abs(pixels(picture.asset) - np.full((20, 30, 3), GREEN)).max() < 6


def test_a_photo_keeps_its_copyright(tmp_path):
    library = images.vips()
    photo = library.Image.black(20, 20, bands=3).copy()
    photo.set_type(library.GValue.gstr_type, "exif-ifd0-Copyright", "Hill Games, 1999")
    photo.write_to_file(str(tmp_path / "map.jpg"))
    assert map_files.read(tmp_path / "map.jpg").image.credit == "Hill Games, 1999"


class TestSvg:
    @pytest.mark.parametrize("pack", [bytes, gzip.compress])
    def test_it_is_drawn_large_on_white(self, tmp_path, pack):
        body = (
            "<metadata><dc:creator><cc:Agent><dc:title>Hill Games</dc:title></cc:Agent>"
            "</dc:creator>"
            '</metadata><a href="elsewhere"><rect width="200" height="20" fill="#c80000"/></a>'
        )
        text = SVG.format(body).replace("<svg", '<svg xmlns:dc="d" xmlns:cc="c"')
        picture = map_files.read(written(tmp_path / "map.svg", pack(text.encode())))
        assert (picture.image.width, picture.image.credit) == (3000, "Hill Games")
        assert pixels(picture.asset)[70, [1400, 1600]].tolist() == [list(RED), [255] * 3]

    def test_a_linked_image_is_named_and_not_read(self, tmp_path):
        written(tmp_path / "land.png", plain(RED))
        with pytest.raises(FileError, match=r"links to “land\.png”"):
            map_files.read(written(tmp_path / "map.svg", SVG.format('<image href="land.png"/>')))

    def test_a_linked_style_is_not_applied(self, tmp_path):
        style = written(tmp_path / "red.css", "rect { fill: red }")
        body = f'<style>@import "{style.as_uri()}";</style><rect width="400" height="20"/>'
        picture = map_files.read(written(tmp_path / "map.svg", SVG.format(body)))
        assert pixels(picture.asset).max() == 0
        assert "drawn without them" in picture.remarks[0]


class TestPlaces:
    @pytest.fixture(autouse=True)
    def _geo(self):
        pytest.importorskip("rasterio")

    @pytest.mark.parametrize(("scheme", "south", "north"), [("tms", 159, 160), ("xyz", 96, 95)])
    def test_tiles_lie_where_their_numbers_say(self, tmp_path, scheme, south, north):
        # At zoom 8, these four meet at 14.0625° E, 40.98° N.
        colours = {(137, north): RED, (138, north): GREEN, (137, south): BLUE, (138, south): YELLOW}
        tiles = {(8, *key): plain(colour, 64) for key, colour in colours.items()}
        tiles[0, 0, 0] = plain(RED, 64)
        credit = '<a href="x">&copy; Hill Games</a>'
        path = other_maps.mbtiles(tmp_path / "a.mbtiles", tiles, attribution=credit, scheme=scheme)
        picture = map_files.read(path)
        found = [colour_at(picture, x, y) for y in (41.03, 40.93) for x in (14.0, 14.12)]
        assert found == [RED, GREEN, BLUE, YELLOW]
        assert picture.image.credit == "© Hill Games"

    def test_transparent_padding_is_cut_off_and_all_else_kept(self, tmp_path):
        land = np.random.default_rng(1).integers(1, 256, (200, 200, 4), np.uint8)
        tile = other_maps.encoded(np.pad(land, ((56, 0), (0, 56), (0, 0))))
        path = other_maps.mbtiles(tmp_path / "a.mbtiles", {(8, 137, 170): tile})
        assert (images.decode(map_files.read(path).asset.data).numpy() == land).all()

    def test_a_geotiff_keeps_its_copyright(self, tmp_path):
        from support.files.geo_files import raster, rasterio

        with rasterio.open(path := raster(tmp_path / "a.tif"), "r+") as file:
            file.update_tags(TIFFTAG_COPYRIGHT="Hill Surveys")
        assert map_files.read(path).image.credit == "Hill Surveys"

    def test_a_level_that_is_too_large_gives_way_to_a_coarser(self, tmp_path):
        keys = (8, 137, 160), (16, 0, 0), (16, 9000, 9000)
        path = other_maps.mbtiles(tmp_path / "a.mbtiles", dict.fromkeys(keys, plain(RED)))
        assert "level 8 is used" in map_files.read(path).remarks[0]

    def test_an_overlay_is_turned_anticlockwise_on_the_ground(self, tmp_path):
        image = np.full((40, 40, 3), BLUE)
        image[:20] = RED
        text = kml(overlay("files/Old%20map.png", 10, 59.9, 10.4, 60.1, rotation=90))
        path = kmz(tmp_path / "a.kmz", text, {"files/old map.png": other_maps.encoded(image)})
        picture = map_files.read(path)
        assert [colour_at(picture, x, 60.08) for x in (10.02, 10.38)] == [RED, BLUE]
        assert picture.image.earth.width == pytest.approx(22_250, rel=0.01)

    def test_overlays_are_joined_with_the_finest_on_top(self, tmp_path):
        body = overlay("a.png", 0, 0, 1, 1) + overlay("b.png", 1, 0, 2, 1)
        body += overlay("c.png", 0, 0, 2, 2) + overlay("d.png", 0.7, 1.2, 1.3, 1.8, rotation=45)
        files = dict(
            zip(
                ("a.png", "b.png", "c.png", "d.png"),
                map(plain, (RED, GREEN, BLUE, YELLOW)),
                strict=True,
            )
        )
        picture = map_files.read(kmz(tmp_path / "a.kmz", kml(body), files))
        places = (0.95, 0.5), (1.05, 0.5), (0.72, 1.78), (1, 1.83)
        assert [colour_at(picture, *place) for place in places] == [RED, GREEN, BLUE, YELLOW]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        ("a.map", b"1.99.00|File can be loaded in azgaar.github.io|", "Azgaar"),
        ("a.wxx", gzip.compress(b"<map/>"), "Worldographer"),
    ],
)
@pytest.mark.parametrize("read", [map_files.read, formats.open_game])
def test_a_known_format_that_is_not_read_is_named(tmp_path, read, name, data, cause):
    with pytest.raises(FileError, match=cause):
        read(written(tmp_path / name, data))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda to: written(to / "a.pdf", b"%PDF-1.4\n1 0 obj"), "cut off"),
        (lambda to: written(to / "a.mbtiles", b"text"), "not a whole MBTiles"),
        (lambda to: other_maps.mbtiles(to / "a.mbtiles", {(0, 0, 0): b"\x1f\x8b"}), "vector"),
        (lambda to: kmz(to / "a.kmz", other_maps.PLACEMARKS, {}), "holds no picture"),
        (lambda to: kmz(to / "a.kmz", kml(overlay("a.png", 0, 0, 1, 1)), {}), "not with it"),
    ],
)
def test_a_file_with_no_picture_says_why(tmp_path, make, cause):
    with pytest.raises(FileError, match=cause) as refusal:
        map_files.read(path := make(tmp_path))
    assert refusal.value.file == str(path)
