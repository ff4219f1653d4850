import pytest
from PySide6.QtGui import QColor, QImage

from hexwright.export.picture import encode
from hexwright.render.counter_symbols import sprite
from hexwright.render.image_cache import ImageCache
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.display import CounterStyle

RADIUS = 100

pytestmark = pytest.mark.usefixtures("qapp")


def colour_at(image, x, y):
    """Return the colour at an offset from the middle, in radii."""
    middle = image.width() // 2
    return image.pixelColor(middle + round(x * RADIUS), middle + round(y * RADIUS))


def test_a_tokens_portrait_is_round_and_leaves_its_sides_rim():
    portrait = QImage(60, 90, QImage.Format.Format_RGB32)
    portrait.fill(QColor("#00ff00"))
    images = ImageCache({"face": Asset("face.png", encode(portrait, ".png"))})
    token = sprite(CounterStyle("disc", "#ff0000", picture="face"), RADIUS, 0, images)
    assert colour_at(token, 0.45, -0.45).name() == "#00ff00"
    assert colour_at(token, 0.57, -0.57).name() == "#ff0000"


def test_hit_points_show_even_when_full_and_their_bar_shortens():
    def green_at(x, **values):
        token = sprite(CounterStyle("disc", "#ff0000", **values), RADIUS, 0, ImageCache({}))
        colour = colour_at(token, x, 0.7)
        return colour.green() > 2 * colour.red()

    assert not green_at(0.55)
    assert green_at(0.55, points="9")
    assert green_at(-0.55, points="6", health=0.67)
    assert not green_at(0.55, points="6", health=0.67)
