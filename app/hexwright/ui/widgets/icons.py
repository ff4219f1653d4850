"""Icons, drawn in the theme's colour at whatever size is asked for."""

import tomllib
from functools import cache, lru_cache

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

import hexwright_resources
from hexwright.render.counter_symbols import blank_image, draw_symbol
from hexwright.render.image_cache import ImageCache
from hexwright.render.strokes import INK, pen, tint
from hexwright.ui.widgets import theme
from hexwright_engine.model.display import CounterStyle

_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{path}" fill="none" '
    'stroke="{colour}" stroke-opacity="{opacity}" stroke-width="1.7" stroke-linecap="round" '
    'stroke-linejoin="round"/></svg>'
)


@cache
def _paths() -> dict[str, str]:
    return tomllib.loads((hexwright_resources.FOLDER / "icons.toml").read_text("utf-8"))


class _LineIcon(QIconEngine):
    """An icon engine that draws one SVG path from icons.toml."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._path = name, _paths()[name]

    def clone(self) -> QIconEngine:
        return _LineIcon(self._name)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = theme.colours().link if state == QIcon.State.On else theme.colours().text
        opacity = 0.3 if mode == QIcon.Mode.Disabled else 0.8
        svg = _SVG.format(path=self._path, colour=colour, opacity=opacity)
        QSvgRenderer(svg.encode()).render(painter, QRectF(rect))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        if size.isEmpty():
            return QPixmap()
        image = blank_image(size.width(), size.height())
        painter = QPainter(image)
        self.paint(painter, QRect(QPoint(), size), mode, state)
        painter.end()
        return QPixmap.fromImage(image)


@cache
def icon(name: str) -> QIcon:
    """Return the icon of this name in icons.toml."""
    return QIcon(_LineIcon(name))


@lru_cache(maxsize=64)
def swatch(colour: str) -> QIcon:
    """Return an icon of a colour, or an empty outline for no colour."""
    image = blank_image(48, 48)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen("#808080", 3, None if colour else (5, 7)))
    painter.setBrush(QColor(colour) if colour else tint(INK, 0))
    painter.drawRoundedRect(QRectF(4, 4, 40, 40), 8, 8)
    painter.end()
    return QIcon(QPixmap.fromImage(image))


def symbol(
    style: CounterStyle, image_cache: ImageCache, size: int = 64, radius: float = 0.35
) -> QIcon:
    """Return an icon of a counter's symbol. Its `radius` is a share of the size."""
    image = blank_image(size, size)
    painter = QPainter(image)
    draw_symbol(painter, style, QPointF(size / 2, size / 2), size * radius, 0, image_cache)
    painter.end()
    return QIcon(QPixmap.fromImage(image))
