"""Huge images. Here "huge" begins at a few pixels, so that the same code runs in no time."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from hexwright.export import picture
from hexwright.export.picture_settings import PictureSettings
from hexwright.render.image_cache import ImageCache
from hexwright.render.image_pyramid import Pyramid
from hexwright_engine import large_data
from hexwright_engine.errors import FileError
from hexwright_engine.files import formats, images
from hexwright_engine.model.assets import Asset
from support.window.driver import Picture

vips = images.vips()
NOISE = np.random.default_rng(1).integers(0, 256, (333, 701, 3), np.uint8)
WHOLE = QRectF(0, 0, 1, 1)


@pytest.fixture(autouse=True)
def scratch_folder(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(images, "MAX_IN_MEMORY_PIXELS", 10_000)
    monkeypatch.setattr(images, "_THUMBNAIL_PIXELS", 5_000)
    monkeypatch.setattr(large_data, "LARGE_BYTES", 10_000)
    monkeypatch.setattr(large_data, "temporary_folder", lambda: folder)
    images.clear_thumbnail_cache()
    yield folder
    images.clear_thumbnail_cache()


def encoded(suffix, array=NOISE, orientation=1, **options):
    image = vips.Image.new_from_array(array).copy(interpretation="srgb")
    image.set_type(vips.GValue.gint_type, "orientation", orientation)
    return image.write_to_buffer(suffix, **options)


def gallery_of(data):
    return ImageCache({"key": Asset("huge", data)})


def rgba(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)


def scenario(folder, data):
    (folder / "huge.png").write_bytes(data)
    grid = 'grid = { kind = "square", columns = 2, rows = 1, opacity = 0 }'
    path = folder / "huge.toml"
    path.write_text(f'format = 1\nrules = "free"\nimage = {{ file = "huge.png" }}\n{grid}')
    return path


@pytest.mark.parametrize(
    "data",
    [
        *(encoded(".jpg", orientation=each) for each in range(1, 9)),
        encoded(".jpg", interlace=True),
        encoded(".png"),
        encoded(".png", NOISE.astype(np.uint16) * 257, bitdepth=16),
        encoded(".tif", tile=True),
        encoded(".tif", np.dstack([NOISE, NOISE[..., 0]])),
        encoded(".webp"),
    ],
    ids=lambda data: images.detect_format(data),
)
def test_any_part_has_the_images_own_pixels(data):
    whole, gallery = images.decode(data).numpy(), gallery_of(data)
    height, width = whole.shape[:2]
    assert gallery.levels("key")[0].width() < width / 4
    for area in (QRectF(0.1, 0.3, 0.5, 0.2), QRectF(0.7, 0.9, 1, 1), WHOLE):
        part, place = gallery.part("key", width, area)
        left, top = round(place.x() * width), round(place.y() * height)
        assert place.adjusted(-1e-9, -1e-9, 1e-9, 1e-9).contains(area & WHOLE)
        assert part.width() == round(place.width() * width)
        assert (rgba(part) == whole[top : top + part.height(), left : left + part.width()]).all()


def test_the_levels_between_are_averages_and_a_drawing_gets_no_more_than_it_may():
    gallery = gallery_of(encoded(".png", NOISE[:332, :700]))
    gallery.part("key", 700, WHOLE)
    expected = NOISE[:332, :700].reshape(83, 4, 175, 4, 3).mean((1, 3))
    for width, most in ((170, 1e9), (700, 20_000)):
        assert (
            np.abs(rgba(gallery.part("key", width, WHOLE, most)[0])[..., :3] - expected).max() < 3
        )


def test_the_colour_under_clear_pixels_does_not_bleed():
    stripes = np.tile(np.array([[255, 0, 0, 255], [0, 255, 0, 0]], np.uint8), (200, 200, 1))
    half = rgba(gallery_of(encoded(".png", stripes)).part("key", 200, WHOLE)[0])
    assert list(half[50, 50]) == pytest.approx([255, 0, 0, 128], abs=2)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif"])
def test_one_that_is_cut_off_is_refused(tmp_path, suffix):
    data = encoded(suffix)
    (tmp_path / "cut").write_bytes(data[: len(data) * 99 // 100])
    with pytest.raises(FileError, match="cut: The image is cut off"):
        images.read(tmp_path / "cut")


def test_it_survives_saving_and_leaves_no_file_behind(tmp_path, scratch_folder):
    data = encoded(".png")
    session = formats.open_game(scenario(tmp_path, data))
    (tmp_path / "huge.png").write_bytes(b"changed meanwhile")
    for name in ("game.hexw", "game.hexw", "again.toml"):
        formats.save_game(session, tmp_path / name)
        session = formats.open_game(tmp_path / name)
        [asset] = session.assets.values()
        assert not isinstance(asset.data, bytes)
        assert asset.data[:] == data
    assert list(scratch_folder.iterdir()) == []


def test_an_export_has_the_detail_or_says_why_not(tmp_path, dressed, monkeypatch):
    session = formats.open_game(scenario(tmp_path, encoded(".png")))
    drawn = picture.render(session.view(), ImageCache(session.assets), PictureSettings(1400))
    assert rgba(drawn)[200:400, 200:400].std((0, 1))[0] > 40
    monkeypatch.setattr(large_data, "SPARE_DISK_BYTES", 10**18)
    with pytest.raises(FileError, match="full detail needs"):
        picture.render(session.view(), ImageCache(session.assets), PictureSettings(1400))


def contrast(gm):
    return rgba(Picture(gm.canvas.viewport(), gm.canvas).image)[250:300, 250:300].std((0, 1))[0]


def test_the_window_shows_the_overview_at_once_and_then_sharpens(gm, tmp_path, monkeypatch):
    go_on, fill = threading.Event(), Pyramid._fill
    monkeypatch.setattr(Pyramid, "_fill", lambda *order: go_on.wait(10) and fill(*order))
    gm.window.files.open_path(scenario(tmp_path, encoded(".png")))
    assert 0 < contrast(gm) < 15
    assert not gm.canvas.map_scene.tiles.sharp
    go_on.set()
    gm.qtbot.waitUntil(lambda: gm.canvas.map_scene.tiles.sharp)
    assert contrast(gm) > 40


def test_with_a_full_disk_the_window_keeps_the_overview_and_says_why(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(large_data, "SPARE_DISK_BYTES", 10**18)
    gm.window.files.open_path(scenario(tmp_path, encoded(".png")))
    gm.qtbot.waitUntil(lambda: "full detail needs" in gm.notice)
    assert 0 < contrast(gm) < 15
