"""A page with a frame that is dragged to crop it."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexwright.render.strokes import pen
from hexwright_engine.files.conversion.page_layout import Margins, Size

_GRIP = 8
"""The pixels within which a press takes hold of an edge."""
_LEAST_MM = 5


class CropView(QWidget):
    """A page whose cropped margins are shaded. A drag moves an edge, or draws a new frame."""

    cropped = Signal(object)
    """Emitted with the Margins when a drag ends."""

    def __init__(self) -> None:
        super().__init__()
        self._image, self._size, self._crop = QImage(), (1.0, 1.0), Margins()
        self._frame: list[float] = []
        """During a drag, the frame's left, top, right and bottom, in millimetres."""
        self._held: list[int] = []
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_page(self, image: QImage, size: Size) -> None:
        self._image, self._size = image, size
        self.update()

    def show_crop(self, crop: Margins) -> None:
        self._crop = crop
        self.update()

    def page_rect(self) -> QRectF:
        """Return where the page is drawn."""
        room = QRectF(self.rect()).adjusted(_GRIP, _GRIP, -_GRIP, -_GRIP)
        rect = QRectF(
            QPointF(), QSizeF(*self._size).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        rect.moveCenter(room.center())
        return rect

    def _scale(self) -> float:
        return self.page_rect().width() / self._size[0]

    def _edges(self) -> list[float]:
        (left, top, right, bottom), (width, height) = self._crop, self._size
        return self._frame or [left, top, width - right, height - bottom]

    def _on_page(self, event: QMouseEvent) -> Size:
        at = (event.position() - self.page_rect().topLeft()) / self._scale()
        return min(max(at.x(), 0), self._size[0]), min(max(at.y(), 0), self._size[1])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, edges, reach = self._on_page(event), self._edges(), _GRIP / self._scale()
        self._held = [index for index in range(4) if abs(edges[index] - at[index % 2]) <= reach]
        self._frame = edges if self._held else [*at, *at]
        self._held = self._held or [2, 3]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        for index in self._held:
            self._frame[index] = self._on_page(event)[index % 2]
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        frame, self._frame, self._held = self._frame, [], []
        if frame:
            (left, right), (top, bottom) = sorted(frame[::2]), sorted(frame[1::2])
            if min(right - left, bottom - top) >= _LEAST_MM:
                self.cropped.emit(Margins(left, top, self._size[0] - right, self._size[1] - bottom))

    def paintEvent(self, event: QPaintEvent) -> None:
        page = self.page_rect()
        left, top, right, bottom = (edge * self._scale() for edge in self._edges())
        frame = QRectF(QPointF(left, top), QPointF(right, bottom)).translated(page.topLeft())
        outside = QPainterPath()
        outside.addRect(page)
        outside.addRect(frame)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(page, self._image)
            painter.fillPath(outside, QColor(0, 0, 0, 110))
            painter.setPen(pen(self.palette().highlight().color(), 2))
            painter.drawRect(frame)
