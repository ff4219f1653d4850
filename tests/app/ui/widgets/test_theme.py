import pytest
from PySide6.QtGui import QColor

from hexwright.ui.widgets import theme
from hexwright_engine.files.formats import open_game

pytestmark = pytest.mark.themed


def contrast(first, second):
    """The ratio that WCAG 2 defines."""

    def luminance(colour):
        parts = QColor(colour).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    low, high = sorted(map(luminance, (first, second)))
    return high / low


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_all_text_can_be_read(colours):
    for ink in ("text", "quiet", "link", "good", "risky", "fatal"):
        for ground in ("window", "surface", "control", "tint"):
            assert contrast(getattr(colours, ink), getattr(colours, ground)) >= 4.5, (ink, ground)
    assert contrast("white", colours.accent) >= 4.5


def test_the_menu_changes_the_look_at_once_and_it_is_remembered(gm, examples):
    def top_bar_colour():
        return gm.ui.top_bar.grab().toImage().pixelColor(2, 2).name()

    gm.load(open_game(examples / "air-turn.toml"))
    assert top_bar_colour() == theme.LIGHT.surface
    try:
        gm.pick("View", "Appearance", "Dark theme")
        assert (top_bar_colour(), theme.appearance()) == (theme.DARK.surface, "dark")
    finally:
        theme.set_appearance("")
