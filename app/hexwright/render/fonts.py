"""The map's fonts. They come from packages, so that a picture is the same everywhere."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

_REFERENCE = 100
"""The font size, in pixels, at which widths are measured."""
_SYMBOL_FAMILY = "Inter"
"""The font for the arrows, stars and ticks that Roboto lacks."""


@cache
def family() -> str:
    """Load the map's font, and return its family name."""
    for weight in ("Regular", "Bold"):
        _load("font_roboto", f"Roboto-{weight}.ttf")
    _load("fontpkg_inter", "Inter[opsz,wght].ttf")
    return "Roboto"


def families() -> list[str]:
    """Return the font's family, and then the one that has the symbols."""
    return [family(), _SYMBOL_FAMILY]


def _load(package: str, file: str) -> None:
    # Found without importing the package, whose own code is slow and needs more packages.
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    QFontDatabase.addApplicationFont(str(Path(spec.origin).with_name("files") / file))


def font(pixels: float, *, bold: bool = False) -> QFont:
    """Return the map's font at the nearest whole size in pixels."""
    return _font(max(1, round(pixels)), bold)


@lru_cache(maxsize=128)
def _font(pixels: int, bold: bool) -> QFont:
    result = QFont(families())
    result.setPixelSize(pixels)
    result.setBold(bold)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


@cache
def _metrics(bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(_REFERENCE, bold=bold))


@lru_cache(maxsize=20_000)
def width(text: str, *, bold: bool = False) -> float:
    """Return a text's width, in multiples of the font's size."""
    return _metrics(bold).horizontalAdvance(text) / _REFERENCE


def elided(text: str, max_width: float, *, bold: bool = False) -> str:
    """Return a text as one line, cut with an ellipsis to at most `max_width` font sizes."""
    text = " ".join(text.split())
    if width(text, bold=bold) <= max_width:
        return text
    text = text[: int(max_width * 5) + 1]
    while text and width(text + "…", bold=bold) > max_width:
        text = text[:-1]
    return text + "…"
