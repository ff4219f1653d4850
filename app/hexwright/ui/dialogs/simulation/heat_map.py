"""The heat map of where units are lost in a simulation."""

import math
from collections import Counter

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QImage,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QTransform,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from hexwright.render import renderer, strokes
from hexwright.render.counter_symbols import blank_image
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.render_model import RenderModel
from hexwright.render.strokes import INK, tint
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.widgets.basics import plain_tooltip
from hexwright_engine.board.labels import Cell
from hexwright_engine.text import _, ngettext

_SCALE = ("#ffffb2", "#fecc5c", "#fd8d3c", "#f03b20", "#99001f")
"""The colour scale. It darkens all the way, so it can be read without telling hues apart."""
_DIMMED, _OPACITY = 0.35, 0.88
_NUMBERED_FROM = 16
"""The cell size, in pixels, from which a cell shows its count."""
_KEY_HEIGHT, _KEY_WIDTH = 28, 160
_Align = Qt.AlignmentFlag


def _heat_colour(share: float) -> str:
    position = share * (len(_SCALE) - 1)
    step = min(int(position), len(_SCALE) - 2)
    one, other, part = QColor(_SCALE[step]), QColor(_SCALE[step + 1]), position - step
    return QColor.fromRgbF(
        one.redF() + (other.redF() - one.redF()) * part,
        one.greenF() + (other.greenF() - one.greenF()) * part,
        one.blueF() + (other.blueF() - one.blueF()) * part,
    ).name()


class HeatMap(QWidget):
    """A picture of the board, with warmer colours in the cells where more units are lost."""

    def __init__(self, model: RenderModel) -> None:
        super().__init__()
        self.setAccessibleName(_("Where units are lost"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(360, 260)
        self.deaths: Counter[Cell] = Counter()
        self.show_board(model)

    def show_board(self, model: RenderModel) -> None:
        self._model = model
        self._backdrop: tuple[object, QImage] | None = None
        self.update()

    def show_deaths(self, deaths: Counter[Cell]) -> None:
        self.deaths = deaths
        self.update()

    @property
    def frame(self) -> CoordinateFrame:
        """The frame that maps grid space to the widget."""
        width, height = self.width(), self.height() - _KEY_HEIGHT
        fitted = renderer.fit_transform(self._model, width, height)
        spare = width - CoordinateFrame(self._model.board, fitted).bounds().width()
        return CoordinateFrame(self._model.board, fitted * QTransform.fromTranslate(spare // 2, 0))

    def _board_image(self) -> QImage:
        """Return the board's picture. It is cached, as the colours change many times a second."""
        pixel_ratio = self.devicePixelRatioF()
        if self._backdrop is None or self._backdrop[0] != (self.size(), pixel_ratio):
            image = blank_image(
                round(self.width() * pixel_ratio), round(self.height() * pixel_ratio)
            )
            image.setDevicePixelRatio(pixel_ratio)
            painter, frame = QPainter(image), self.frame
            painter.setClipRect(frame.bounds())
            renderer.paint(painter, self._model, frame, frame.bounds())
            painter.end()
            self._backdrop = (self.size(), pixel_ratio), image
        return self._backdrop[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, frame = QPainter(self), self.frame
        painter.drawImage(0, 0, self._board_image())
        if not self.deaths:
            return
        painter.fillRect(frame.bounds(), tint(INK, _DIMMED))
        overlay = Overlay(painter, self._model, frame, frame.bounds())
        max_deaths = self._max_deaths()
        for cell, count in self.deaths.items():
            # Logarithmic, or one target that never moves would leave all else the palest.
            colour = _heat_colour(math.log(count, max_deaths) if max_deaths > 1 else 0)
            overlay.cells([cell], colour, _OPACITY)
            if frame.cell_size >= _NUMBERED_FROM:
                font = self.font()
                font.setPixelSize(round(min(15, frame.cell_size / max(2, 0.7 * len(str(count))))))
                painter.setFont(font)
                painter.setPen(QColor(strokes.contrast_colour(colour)))
                box = QRectF(0, 0, frame.cell_size, frame.cell_size)
                box.moveCenter(frame.centre(cell))
                painter.drawText(box, _Align.AlignCenter, str(count))
        self._paint_key(painter, frame.bounds().bottomLeft())

    def _max_deaths(self) -> int:
        return max(self.deaths.values())

    def _paint_key(self, painter: QPainter, corner: QPointF) -> None:
        painter.setFont(self.font())
        painter.setPen(self.palette().windowText().color())
        line = QRectF(corner.x(), corner.y() + 4, self.width(), _KEY_HEIGHT - 4)
        title = _("Units lost in a cell, in all the games: 1")
        painter.drawText(line, _Align.AlignVCenter, title)
        if self._max_deaths() == 1:
            return
        left = line.left() + self.fontMetrics().horizontalAdvance(title) + 6
        bar = QRectF(left, line.center().y() - 6, _KEY_WIDTH, 12)
        colours = QLinearGradient(bar.topLeft(), bar.topRight())
        for step, colour in enumerate(_SCALE):
            colours.setColorAt(step / (len(_SCALE) - 1), QColor(colour))
        painter.fillRect(bar, colours)
        line.setLeft(bar.right() + 6)
        painter.drawText(line, _Align.AlignVCenter, str(self._max_deaths()))

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        grid = self._model.board.grid
        cell, text = grid.cell_at(self.frame.to_grid(QPointF(event.pos()))), ""
        if cell in grid:
            count = self.deaths[cell]
            text = ngettext("{cell}: {count} unit lost", "{cell}: {count} units lost", count)
            text = text.format(cell=grid.name(cell), count=count)
        QToolTip.showText(event.globalPos(), plain_tooltip(text), self)
        return True
