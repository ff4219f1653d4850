"""A PNG that is written as it is painted, and the limit on pictures that are not."""

import re

import numpy as np
import pytest
from PySide6.QtGui import QImage

from hexwright.export import picture
from hexwright.export.picture_settings import PictureSettings
from hexwright.render.image_cache import ImageCache
from hexwright_engine.errors import InvalidValue
from hexwright_engine.files import images
from hexwright_engine.files.formats import open_game


@pytest.fixture
def view(qapp, examples):
    return open_game(examples / "air-turn.toml").view()


def test_other_decoders_read_back_the_very_pixels(view, tmp_path):
    plan, path = PictureSettings(1501), tmp_path / "turn.png"  # Qt pads the rows of an odd width.
    size, drawn = (
        picture.render_to_file(view, ImageCache({}), plan, path),
        picture.render(view, ImageCache({}), plan),
    )
    assert size == drawn.size()
    assert QImage(str(path)) == drawn
    strict = images.vips().Image.new_from_file(str(path), fail_on="warning").numpy()
    own = np.frombuffer(drawn.constBits(), np.uint8).reshape(size.height(), -1, 4)
    assert (strict == own[..., 2::-1]).all()


def test_cancelling_midway_leaves_the_old_file_and_nothing_else(view, tmp_path):
    def cancel(share):
        if share > 0.5:
            raise KeyboardInterrupt

    (folder := tmp_path / "out").mkdir()
    (path := folder / "turn.png").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        picture.render_to_file(view, ImageCache({}), PictureSettings(800), path, cancel)
    assert [each.read_bytes() for each in folder.iterdir()] == [b"old"]


@pytest.mark.parametrize("suffix", [".png", ".jpg"])
def test_a_refusal_names_a_width_that_is_taken(view, tmp_path, suffix, monkeypatch):
    class Begun(Exception):
        pass

    def begin(*_arguments):
        raise Begun

    monkeypatch.setattr(picture, "_prepare_images", begin)
    path = tmp_path / f"turn{suffix}"
    with pytest.raises(InvalidValue, match="too large") as refusal:
        picture.render_to_file(view, ImageCache({}), PictureSettings(40_000), path)
    widest = int(re.findall(r"\d+", refusal.value.message)[-1])
    assert (widest > 8000) == (suffix == ".png")
    with pytest.raises(Begun):
        picture.render_to_file(view, ImageCache({}), PictureSettings(widest), path)
