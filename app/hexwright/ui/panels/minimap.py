"""The Minimap panel."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QTransform

from hexwright.render import renderer
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.strokes import NO_BRUSH, PAPER, pen
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.overlay import ACCENT
from hexwright.ui.panels.base import Panel
from hexwright_engine.text import N_

_MARGINS = 8
"""The pixels that the picture leaves free across the panel, and down it."""


class Minimap(Panel):
    """The whole map, small, with the part on screen marked. A click or a drag goes there."""

    id, title = "minimap", N_("Minimap")

    def __init__(self, canvas: MapView) -> None:
        self._canvas = canvas
        super().__init__(canvas.view_state)

    def build(self) -> None:
        self._picture: tuple[QSize, QImage] | None = None
        self.setMinimumHeight(90)
        self._canvas.moved.connect(self.update)

    def refresh(self) -> None:
        self._picture = None
        self.update()

    def _from_scene(self) -> QTransform:
        fit = renderer.fit_transform(
            self.view_state.render_model, self.width() - _MARGINS, self.height() - _MARGINS
        )
        corner = QRectF(self.rect()).center() - fit.map(
            CoordinateFrame(self.view_state.view.board).bounds().center()
        )
        return fit * QTransform.fromTranslate(round(corner.x()), round(corner.y()))

    def picture(self) -> QImage:
        """Return the small map, with a dot for each counter. It is cached."""
        if self._picture is None or self._picture[0] != self.size():
            model, pixel_ratio = self.view_state.render_model, self.devicePixelRatioF()
            width, height = (
                (self.width() - _MARGINS) * pixel_ratio,
                (self.height() - _MARGINS) * pixel_ratio,
            )
            image = renderer.thumbnail(model, width, height, base_only=True)
            frame = CoordinateFrame(model.board, renderer.fit_transform(model, width, height))
            painter = QPainter(image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(PAPER, pixel_ratio))
            for counter in model.display.counters if model.shows("units") else ():
                painter.setBrush(QColor(counter.style.colour))
                painter.drawEllipse(frame.centre(counter.at), 3 * pixel_ratio, 3 * pixel_ratio)
            painter.end()
            image.setDevicePixelRatio(pixel_ratio)
            self._picture = self.size(), image
        return self._picture[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        transform = self._from_scene()
        bounds = transform.mapRect(CoordinateFrame(self.view_state.view.board).bounds())
        painter = QPainter(self)
        painter.drawImage(bounds.topLeft(), self.picture())
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen(ACCENT, 2))
        painter.drawRect(transform.mapRect(self._canvas.visible_scene_rect()) & bounds)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._look_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._look_at(event.position())

    def _look_at(self, position: QPointF) -> None:
        self._canvas.look_at(self._from_scene().inverted()[0].map(position))
