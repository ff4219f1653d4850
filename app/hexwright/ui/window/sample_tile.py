"""The start page's button for a sample game: its map, its title and its rules."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton

from hexwright.ui.widgets import basics, theme

PICTURE_SIZE = QSize(236, 124)
_RADIUS = 8


class SampleTile(QToolButton):
    """A card that is blank until `show_sample` fills it."""

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._picture, self._title, self._rules = QImage(), "", ""

    def show_sample(self, picture: QImage, title: str, rules: str) -> None:
        self._picture, self._title, self._rules = picture, title, rules
        self.setText(basics.escape_mnemonic(f"{title}\n{rules}"))  # For screen readers.

    def sizeHint(self) -> QSize:
        return PICTURE_SIZE + QSize(0, 2 * self.fontMetrics().height() + 2 * theme.MARGIN)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, outline = QPainter(self), theme.colours(), QPainterPath()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        outline.addRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), _RADIUS, _RADIUS)
        painter.fillPath(outline, QColor(colours.surface))
        self._paint_picture(painter, outline)
        self._paint_line(painter, 0, self._title, colours.text)
        self._paint_line(painter, 1, self._rules, colours.quiet)
        painter.setPen(colours.link if self.underMouse() or self.hasFocus() else colours.line)
        painter.drawPath(outline)

    def _paint_picture(self, painter: QPainter, outline: QPainterPath) -> None:
        """Fill the top of the card with the middle of the picture."""
        target, whole = QRectF(0, 0, self.width(), PICTURE_SIZE.height()), self._picture.rect()
        source = QRectF()
        source.setSize(target.size().scaled(whole.size(), Qt.AspectRatioMode.KeepAspectRatio))
        source.moveCenter(QRectF(whole).center())
        painter.setClipPath(outline)
        painter.drawImage(target, self._picture, source)
        painter.setClipping(False)

    def _paint_line(self, painter: QPainter, index: int, text: str, colour: str) -> None:
        font, margin = self.font(), theme.MARGIN
        font.setBold(index == 0)
        painter.setFont(font)
        painter.setPen(colour)
        metrics = painter.fontMetrics()
        baseline = PICTURE_SIZE.height() + margin + index * metrics.height() + metrics.ascent()
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width() - 2 * margin)
        painter.drawText(margin, baseline, text)
