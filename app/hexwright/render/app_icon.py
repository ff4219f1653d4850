"""The program's own icon."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from hexwright.render.counter_symbols import blank_image, draw_symbol
from hexwright.render.image_cache import ImageCache
from hexwright.render.strokes import PAPER, pen
from hexwright_engine.board.grid import Grid
from hexwright_engine.model.display import CounterStyle


def app_icon(size: int) -> QImage:
    """Return the program's icon, this many pixels square."""
    image = blank_image(size, size)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(size / 128, size / 128)
    painter.setPen(pen(PAPER, 5))
    painter.setBrush(QColor("#2b6a4a"))
    painter.drawPolygon(QPolygonF([QPointF(64 + x * 104, 64 + y * 104) for x, y in Grid().outline]))
    draw_symbol(
        painter, CounterStyle("triangle", "#f2c200"), QPointF(64, 64), 34, 60, ImageCache({})
    )
    painter.end()
    return image
