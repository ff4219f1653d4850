"""A QR code for a link."""

import segno
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexwright_engine.text import _

_MIN_SIDE = 200


class QrCode(QWidget):
    """Draws a text as a QR code, black on white in either theme, as large as it has room for."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("QR code of the link"))
        self.setMinimumSize(_MIN_SIDE, _MIN_SIDE)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._text = ""
        self._rows: list[tuple[int, ...]] = []

    def set_text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self._rows = [tuple(row) for row in segno.make_qr(text, error="m").matrix_iter()]
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (count := len(self._rows)):
            return
        size = max(1, min(self.width(), self.height()) // count)  # Whole pixels stay sharp.
        left, top = (self.width() - size * count) // 2, (self.height() - size * count) // 2
        with QPainter(self) as painter:
            painter.fillRect(QRect(left, top, size * count, size * count), Qt.GlobalColor.white)
            for y, row in enumerate(self._rows):
                for x in (x for x, is_dark in enumerate(row) if is_dark):
                    module = QRect(left + x * size, top + y * size, size, size)
                    painter.fillRect(module, Qt.GlobalColor.black)
