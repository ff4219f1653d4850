import numpy as np
import pytest

from hexwright_engine.errors import FileError
from hexwright_engine.files import images
from hexwright_engine.model.assets import Asset

vips = images.vips()
RED, BLUE = [200, 30, 30], [30, 60, 160]


def halves(left, right, dtype=np.uint8, interpretation="srgb"):
    """32 × 16, in two colours side by side."""
    array = np.array([[left] * 16 + [right] * 16] * 16, dtype)
    return vips.Image.new_from_array(array).copy(interpretation=interpretation)


def pixels(data):
    array, size = images.decode(data).numpy(), images.measure(Asset("test", data))
    assert (array.shape, array.dtype) == ((size.height, size.width, 4), np.uint8)
    assert images.grid_colour(data) in ("#000000", "#ffffff")
    return array.astype(int)


def ends(data):
    array = pixels(data)
    return [*array[0, 0], *array[-1, -1]]


@pytest.mark.parametrize(
    ("orientation", "shape", "first"),
    [(1, (16, 32), RED), (2, (16, 32), BLUE), (3, (16, 32), BLUE), (4, (16, 32), RED),
     (5, (32, 16), RED), (6, (32, 16), RED), (7, (32, 16), BLUE), (8, (32, 16), BLUE)],
)  # fmt: skip
def test_a_photo_stands_upright(orientation, shape, first):
    image = halves(RED, BLUE)
    image.set_type(vips.GValue.gint_type, "orientation", orientation)
    array = pixels(image.jpegsave_buffer(Q=95))
    assert array.shape[:2] == shape
    assert list(array[0, 0, :3]) == pytest.approx(first, abs=5)


@pytest.mark.parametrize(
    "encode",
    [
        lambda image: image.pngsave_buffer(palette=True, interlace=True),
        lambda image: image.gifsave_buffer(),
        lambda image: image.webpsave_buffer(lossless=True),
        lambda image: image.colourspace("rgb16").pngsave_buffer(bitdepth=16),
        lambda image: image.colourspace("rgb16").tiffsave_buffer(),
        lambda image: image.icc_transform("p3", input_profile="srgb").pngsave_buffer(),
        lambda image: image.bandjoin(90).tiffsave_buffer(),
    ],
    ids=["palette", "gif", "webp", "png-16", "tiff-16", "wide-gamut", "infrared"],
)
def test_colours_come_out_as_they_went_in(encode):
    assert ends(encode(halves(RED, BLUE))) == pytest.approx([*RED, 255, *BLUE, 255], abs=5)


@pytest.mark.parametrize("keep", ["all", "none"])
def test_cmyk_with_and_without_a_profile(keep):
    data = halves(RED, BLUE).icc_transform("cmyk", input_profile="srgb").jpegsave_buffer(keep=keep)
    assert ends(data) == pytest.approx([*RED, 255, *BLUE, 255], abs=30)


@pytest.mark.parametrize("options", [{}, {"palette": True}, {"bitdepth": 16}])
def test_transparency_is_kept(options):
    found = ends(halves([*RED, 255], [*BLUE, 0]).pngsave_buffer(**options))
    assert [*found[:4], found[7]] == pytest.approx([*RED, 255, 0], abs=2)


def test_grey_with_transparency():
    data = halves([90, 255], [200, 128], interpretation="b-w").pngsave_buffer()
    assert ends(data) == [90, 90, 90, 255, 200, 200, 200, 128]


@pytest.mark.parametrize(("dtype", "high"), [(np.uint16, 2000), (np.int16, 900), (np.float32, 0.4)])
def test_a_sensors_narrow_range_is_stretched(dtype, high):
    data = halves([high / 10], [high], dtype, "multiband").tiffsave_buffer()
    assert ends(data) == pytest.approx([0, 0, 0, 255, 255, 255, 255, 255], abs=2)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tif", ".gif"])
def test_an_image_that_is_cut_off_is_refused(tmp_path, suffix):
    noise = np.random.default_rng(1).integers(0, 256, (48, 48, 3), np.uint8)
    data, path = vips.Image.new_from_array(noise).write_to_buffer(suffix), tmp_path / "cut"
    for length in (0, 3, 12, 30, 200, len(data) // 2, len(data) * 9 // 10):
        path.write_bytes(data[:length])
        with pytest.raises(FileError, match=r"cut: .*(empty|not a JPEG|cut off)"):
            images.read(path)


def test_the_grid_is_white_on_a_dark_image():
    image = halves(RED, BLUE)
    assert images.grid_colour((image / 9).cast("uchar").pngsave_buffer()) == "#ffffff"
    assert images.grid_colour(image.invert().pngsave_buffer()) == "#000000"


def test_clouds_and_a_clear_margin_do_not_make_a_dark_image_light():
    sea = images.vips().Image.black(100, 100, bands=3) + 30
    cloudy = sea.insert((sea + 225).crop(0, 0, 35, 100), 0, 0).cast("uchar")
    framed = cloudy.bandjoin(255).embed(50, 50, 200, 200).copy(interpretation="srgb")
    assert images.grid_colour(framed.pngsave_buffer()) == "#ffffff"


def test_a_real_sideways_photo_matches_the_upright_one(samples):
    one, six = (pixels((samples / f"oddities/Landscape_{n}.jpg").read_bytes()) for n in (1, 6))
    assert np.abs(one[::9, ::9] - six[::9, ::9]).mean() < 3


def test_real_odd_images_are_neither_black_nor_blank(samples):
    paths = [*samples.glob("oddities/[bct]*"), *samples.glob("imagery/*.tif")]
    assert paths
    for path in paths:
        array = pixels(path.read_bytes())
        assert 25 < array[..., :3].mean() < 230, path
        assert array[..., :3].std() > 10, path
        assert (array[..., 3].min() == 0) == (path.name == "tbbn3p08.png"), path
