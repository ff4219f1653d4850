"""The map's scene, which holds the map and the tool's feedback, and passes input to the tool.

Each of the two is one item. An item for each hex or counter would cost more than a frame allows on
a large map.
"""

from typing import NamedTuple, Protocol

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QTransform
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsScene,
    QGraphicsSceneMouseEvent,
    QStyleOptionGraphicsItem,
    QWidget,
)

from hexwright.document.view_state import ViewState
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.ui.canvas.animation import StepAnimator
from hexwright.ui.canvas.move_focus import MoveFocus
from hexwright.ui.canvas.overlay import TONE_COLOURS, Overlay
from hexwright.ui.canvas.tile_cache import TileCache
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Display

BACKGROUND = QColor("#3b4046")
_SHARPEN_MS = 250
_EVERYWHERE = QRectF(-1e8, -1e8, 2e8, 2e8)


class Pointer(NamedTuple):
    """Where the mouse or the keyboard cursor is in grid space, and what is held down."""

    point: Point
    cell: Cell
    on_map: bool
    shift: bool = False
    alt: bool = False
    right: bool = False
    """Whether it is the right button, and not the left."""


class InputHandler(Protocol):
    """The methods that the scene calls on the active tool. `Tool` describes them."""

    def press(self, pointer: Pointer) -> None: ...
    def double_click(self, pointer: Pointer) -> None: ...
    def hover(self, pointer: Pointer | None) -> None: ...
    def release(self, pointer: Pointer) -> None: ...
    def key(self, event: QKeyEvent) -> bool: ...
    def wheel(self, notches: int, modifiers: Qt.KeyboardModifier) -> bool: ...
    def paint(self, overlay: Overlay) -> None: ...


class _Layer(QGraphicsItem):
    """An item that covers the whole scene and takes no input."""

    def __init__(self, scene: "MapScene") -> None:
        super().__init__()
        self._scene = scene
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def boundingRect(self) -> QRectF:
        return _EVERYWHERE


class _MapLayer(_Layer):
    """The map itself, drawn from cached tiles."""

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        pixel_ratio, view = painter.device().devicePixelRatioF(), painter.worldTransform()
        # In the screen's own pixels, so that tiles are copied and never resampled.
        corner = QPoint(round(view.dx() * pixel_ratio), round(view.dy() * pixel_ratio))
        size = (widget.size() if widget else painter.viewport().size()) * pixel_ratio
        painter.save()
        painter.setWorldTransform(QTransform.fromScale(1 / pixel_ratio, 1 / pixel_ratio))
        painter.translate(corner)
        self._scene.tiles.draw(painter, view.m11() * pixel_ratio, QRect(-corner, size), pixel_ratio)
        painter.restore()
        if not self._scene.tiles.complete:
            self._scene.frame_timer.start()
        elif not self._scene.tiles.sharp and not self._scene.sharpen_timer.isActive():
            self._scene.sharpen_timer.start()
        self._scene.report_image_error()


class _FeedbackLayer(_Layer):
    """What is drawn anew in each frame: an animation, or the tool's feedback and the selection."""

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        view_state = self._scene.view_state
        frame = CoordinateFrame(view_state.view.board, painter.worldTransform())
        area = QRectF(widget.rect() if widget else painter.viewport())
        painter.save()
        painter.setWorldTransform(QTransform())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        overlay = Overlay(painter, view_state.render_model, frame, area)
        if self._scene.animator.backdrop:
            self._scene.animator.paint(overlay)
        else:
            overlay.proposed_orders(self._scene.proposed)
            if area_in_range := self._scene.move_focus.weapon_range:
                overlay.weapon_range(area_in_range)
            if self._scene.tool:
                self._scene.tool.paint(overlay)
            overlay.selection(view_state.selection)
            overlay.cells(self._scene.threatened, TONE_COLOURS["fatal"], 0.35, 3)
        painter.restore()


class MapScene(QGraphicsScene):
    """The scene of one map, as one viewer sees it."""

    image_failed = Signal(str)
    """Emitted with the reason why an image stays blurred or blank."""

    def __init__(self, view_state: ViewState, parent: QObject) -> None:
        super().__init__(parent)
        self.view_state = view_state
        self.tool: InputHandler | None = None
        self.tiles = TileCache(view_state.render_model, BACKGROUND)
        self.frame_timer = QTimer(self, singleShot=True, interval=0)
        self.frame_timer.timeout.connect(self.update)
        self.sharpen_timer = QTimer(self, singleShot=True, interval=_SHARPEN_MS)
        self.sharpen_timer.timeout.connect(self._sharpen)
        self._reported_error: Exception | None = None
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setBackgroundBrush(BACKGROUND)
        for layer in (_MapLayer, _FeedbackLayer):
            self.addItem(layer(self))
        self.animator = StepAnimator(view_state, self)
        self.animator.changed.connect(self._refresh)
        self.animator.advanced.connect(self.update)
        view_state.selection_changed.connect(self.update)
        self.threatened: frozenset[Cell] = frozenset()
        self.proposed = Display()
        self.move_focus = MoveFocus(self)
        self.move_focus.range_changed.connect(self.update)

    def show_proposed_orders(self, orders: Display) -> None:
        """Show orders that are not in the game yet."""
        self.proposed = orders
        self.update()

    def _sharpen(self) -> None:
        self.tiles.sharpen()
        self.update()

    def report_image_error(self) -> None:
        """Emit `image_failed`, once for each error."""
        if (error := self.view_state.image_cache.error) and error is not self._reported_error:
            self._reported_error = error
            QTimer.singleShot(0, self, lambda: self.image_failed.emit(error.message))

    def set_threatened(self, cells: frozenset[Cell]) -> None:
        """Mark the cells that the choice under the pointer would hit."""
        self.threatened = cells
        self.update()

    def _refresh(self) -> None:
        self.tiles.set_model(self.animator.backdrop or self.view_state.render_model)
        self.update()

    def _pointer(self, event: QGraphicsSceneMouseEvent) -> Pointer:
        board, keys = self.view_state.view.board, event.modifiers()
        point = CoordinateFrame(board).to_grid(event.scenePos())
        cell = board.grid.cell_at(point)
        return Pointer(
            point,
            cell,
            cell in board.grid,
            bool(keys & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier)),
            bool(keys & Qt.KeyboardModifier.AltModifier),
            event.button() == Qt.MouseButton.RightButton,
        )

    def mousePressEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self.animator.skip()
        if self.tool:
            self.tool.hover(self._pointer(event))
            self.tool.press(self._pointer(event))
        self.update()

    def mouseDoubleClickEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        if self.tool:
            self.tool.double_click(self._pointer(event))
        self.update()

    def mouseMoveEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        if self.tool:
            self.tool.hover(self._pointer(event))
        self.update()

    def mouseReleaseEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        if self.tool:
            self.tool.release(self._pointer(event))
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.animator.skip()
        event.setAccepted(bool(self.tool and self.tool.key(event)))
        self.update()
