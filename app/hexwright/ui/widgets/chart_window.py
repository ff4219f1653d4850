"""A chart's picture, in a window that stays open beside the game."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QWidget

from hexwright_engine.text import _

_SHARE_OF_SCREEN = 0.7


class ChartWindow(QGraphicsView):
    """Shows a picture fitted to the window. The wheel zooms, and a drag pans."""

    def __init__(self, parent: QWidget, title: str, picture: QImage) -> None:
        super().__init__(parent)
        self.setWindowFlag(Qt.WindowType.Tool)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setToolTip(_("The wheel zooms, and a drag pans."))
        scene = QGraphicsScene(self)
        self._item = scene.addPixmap(QPixmap.fromImage(picture))
        self._item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.setScene(scene)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        room = (parent.screen().availableSize() * _SHARE_OF_SCREEN).boundedTo(picture.size())
        self.resize(picture.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fitInView(self._item, Qt.AspectRatioMode.KeepAspectRatio)

    def wheelEvent(self, event: QWheelEvent) -> None:
        factor = 1.2 ** (event.angleDelta().y() / 120)
        self.scale(factor, factor)
