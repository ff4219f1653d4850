"""The small print that says who made the map's image."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from hexwright.render import fonts
from hexwright.render.strokes import MUTED
from hexwright_engine.board.board import Board, credit_text

_WRAP = Qt.TextFlag.TextWordWrap


class Credit:
    """A board's credit, wrapped to a width. Its `height` is 0 if the board has none."""

    def __init__(self, board: Board, width: float, font_size: float) -> None:
        self.text = credit_text(board)
        self._font, self._width = fonts.font(font_size), width
        box = QFontMetricsF(self._font).boundingRect(QRectF(0, 0, width, 0), _WRAP, self.text)
        self.height = math.ceil(box.height() + font_size / 2) if self.text else 0

    def draw(self, painter: QPainter, corner: QPointF) -> None:
        if self.text:
            painter.setPen(QColor(MUTED))
            painter.setFont(self._font)
            box = QRectF(corner.x(), corner.y(), self._width, self.height)
            painter.drawText(box, _WRAP, self.text)
