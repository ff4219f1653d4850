"""The map's widget, with its zoom, panning and rulers."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPolygonF,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsView

from hexwright.document.view_state import ViewState
from hexwright.render import renderer, rulers
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.ui.canvas.hover_card import HoverCard, Notice
from hexwright.ui.canvas.keyboard_cursor import KeyboardCursor
from hexwright.ui.canvas.map_scene import InputHandler, MapScene
from hexwright.ui.widgets.order_choices import ChoicePresenter
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.decisions import Choice
from hexwright_engine.session.answers import StepSummary
from hexwright_engine.text import _

ZOOM_STEP = 1.2
_MAX_CELL_SIZE = 400
_RULER, _RULER_TEXT = 20, 11
_MENU_OFFSET = QPoint(12, 12)
_TABBED = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_BUTTONS = Qt.MouseButton.LeftButton | Qt.MouseButton.RightButton

_FOCUS_MARGIN, _FOCUS_CELL_SIZE = 2.5, 56
"""The room round the cells in focus, in cells, and the most pixels that a cell then gets."""


class MapView(QGraphicsView):
    """The canvas: the widget that shows one viewer's map and hosts the active tool."""

    moved = Signal()
    """Emitted when another part of the map comes into view."""
    pointer_moved = Signal()
    """Emitted when the pointer enters another cell."""

    def __init__(self, view_state: ViewState) -> None:
        super().__init__()
        self.view_state = view_state
        self.map_scene = MapScene(view_state, self)
        self.setScene(self.map_scene)
        self.card, self.notice = HoverCard(self, self.unit_positions), Notice(self)
        self.choices = ChoicePresenter(self, view_state)
        self.explained_attack: tuple[str, str] | None = None
        """The attacker and the target last explained, until the view changes."""
        self.pointed_cell: Cell | None = None
        self.keyboard_cursor = KeyboardCursor(self)
        self._fitted = True
        self._focus: frozenset[Cell] = frozenset()
        """The cells that a fitted view shows, if it is not to show the whole map."""
        self._is_space_held = False
        self._pan_start: QPoint | None = None
        self._cursor = Qt.CursorShape.ArrowCursor

        self.setAccessibleName(_("Map"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setAcceptDrops(False)  # The window takes drops, wherever they land.
        self.viewport().setAcceptDrops(False)
        self.viewport().setMouseTracking(True)
        view_state.opened.connect(self.fit)
        view_state.changed.connect(self._keep_map_in_sight)
        view_state.changed.connect(self._forget_explained_attack)
        view_state.refused.connect(self.notice.show_message)
        view_state.stepped.connect(self._show_alerts)
        self.map_scene.image_failed.connect(self.notice.show_message)
        self.choices.threatened_changed.connect(self.map_scene.set_threatened)

    def _show_alerts(self, step: StepSummary) -> None:
        if step.alerts:
            self.notice.show_lines(step.alerts)

    def _forget_explained_attack(self) -> None:
        self.explained_attack = None

    def set_tool(self, tool: InputHandler, cursor: Qt.CursorShape) -> None:
        self.map_scene.tool, self._cursor = tool, cursor
        self.card.hide()
        self._show_cursor()
        self.map_scene.update()

    # Where things are

    @property
    def frame(self) -> CoordinateFrame:
        """The conversion between grid space and the viewport."""
        return CoordinateFrame(self.view_state.view.board, self.viewportTransform())

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def visible_scene_rect(self) -> QRectF:
        """Return the part of the scene that is on screen."""
        return self.viewportTransform().inverted()[0].mapRect(QRectF(self.viewport().rect()))

    def rect_around(self, point: Point, cells: float = 0) -> QRect:
        """Return a square of the viewport around a point, for the card to keep clear of."""
        frame = self.frame
        reach = round(cells * frame.cell_size) + 16
        return QRect(frame.point(point).toPoint(), frame.point(point).toPoint()).adjusted(
            -reach, -reach, reach, reach
        )

    def show_choices(self, point: Point, choices: Iterable[Choice]) -> None:
        """Open a menu of choices beside a point of the map."""
        self.card.hide()
        self.choices.popup_menu(choices).popup(self.screen_position(point) + _MENU_OFFSET)

    def show_unit_menu(self, unit: str, position: QPoint) -> None:
        """Open a menu of a unit's choices at a place on the screen, if it has any in play."""
        if self.view_state.playing and (choices := self.view_state.client.unit_card(unit).choices):
            self.choices.popup_menu(choices).popup(position)

    def cell_on_screen(self, position: QPoint) -> Cell | None:
        """Return the cell of the map that is at a place on the screen, if any."""
        grid, at = self.view_state.view.board.grid, self.viewport().mapFromGlobal(position)
        cell = grid.cell_at(self.frame.to_grid(QPointF(at)))
        return cell if cell in grid and self.viewport().rect().contains(at) else None

    def screen_position(self, point: Point) -> QPoint:
        """Return where a point of grid space is on the screen."""
        return self.viewport().mapToGlobal(self.frame.point(point).toPoint())

    def cell_positions(self, cells: Iterable[Cell]) -> list[QPoint]:
        """Return the cells' centres in the viewport."""
        frame = self.frame
        return [frame.centre(cell).toPoint() for cell in cells]

    def unit_positions(self) -> list[QPoint]:
        """Return points of the viewport that lie on the units in sight, and on their labels."""
        frame, model = self.frame, self.view_state.render_model
        box, size = frame.box(QRectF(self.viewport().rect())), renderer.label_size(frame.cell_size)
        # Listed three times, so that a counter matters more than its label.
        points = [placed.at for placed in model.counters.touching(box)] * 3
        for label in model.labels(size).touching(box) if size else ():
            left, top, right, bottom = label.box
            points += [(x, (top + bottom) / 2) for x in (left, right)]
        return [frame.point(point).toPoint() for point in points]

    def _bounds(self) -> QRectF:
        return CoordinateFrame(self.view_state.view.board).bounds()

    def _map_area(self) -> QRectF:
        left = rulers.ruler_width(self.frame, _RULER_TEXT)
        return QRectF(self.viewport().rect()).adjusted(left + 6, _RULER + 6, -6, -6)

    def _fitting_zoom(self) -> float:
        area, bounds = self._map_area(), self._bounds()
        return max(1e-4, min(area.width() / bounds.width(), area.height() / bounds.height()))

    # Zoom and pan

    def _set_view(self, point: QPointF, at: QPointF, zoom: float) -> None:
        """Zoom, and put a point of the scene at a position in the viewport."""
        # Room to pan until only a little of the map is left in sight.
        across, down = (max(side - 80, 1) / zoom for side in (self.width(), self.height()))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.setSceneRect(self._bounds().adjusted(-across, -down, across, down))
        self.horizontalScrollBar().setValue(round(point.x() * zoom - at.x()))
        self.verticalScrollBar().setValue(round(point.y() * zoom - at.y()))
        self.card.hide()
        self.moved.emit()

    def fit(self) -> None:
        """Show the whole map, and keep doing so when the widget is resized."""
        self._focus, self._fitted = frozenset(), True
        self._keep_position()

    def focus_on(self, cells: Iterable[Cell]) -> None:
        """Show these cells closely, or else the whole map, unless the user has set the view."""
        if (focus := frozenset(cells)) != self._focus:
            self._focus = focus
            self._keep_position()

    def _fit_focus(self) -> None:
        scene, area = CoordinateFrame(self.view_state.view.board), self._map_area()
        bounds, margin = scene.bounds(), _FOCUS_MARGIN * scene.cell_size
        centre, zoom = bounds.center(), self._fitting_zoom()
        if self._focus:
            box = QPolygonF([scene.centre(cell) for cell in self._focus]).boundingRect()
            box = box.adjusted(-margin, -margin, margin, margin) & bounds
            closest = _FOCUS_CELL_SIZE / scene.cell_size
            close = min(closest, area.width() / box.width(), area.height() / box.height())
            if close > zoom:
                centre, zoom = box.center(), close
        self._set_view(centre, area.center(), zoom)

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        """Zoom about a position in the viewport, or about its middle."""
        at = self._map_area().center() if at is None else at
        min_zoom = self._fitting_zoom() / 2
        max_zoom = max(
            _MAX_CELL_SIZE / CoordinateFrame(self.view_state.view.board).cell_size, min_zoom * 2
        )
        point = self.viewportTransform().inverted()[0].map(at)
        self._set_view(point, at, min(max(self.zoom * factor, min_zoom), max_zoom))
        self._fitted = False

    def look_at(self, point: QPointF) -> None:
        """Centre the view on a point of the scene."""
        self._set_view(point, self._map_area().center(), self.zoom)
        self._fitted = False

    def reveal(self, cell: Cell) -> None:
        """Centre the view on a cell, if it is out of sight."""
        if not self._map_area().contains(self.frame.centre(cell)):
            self.centre_on(cell)

    def centre_on(self, cell: Cell) -> None:
        self.look_at(CoordinateFrame(self.view_state.view.board).centre(cell))

    def pan_by(self, pixels: QPoint) -> None:
        for bar, by in (
            (self.horizontalScrollBar(), pixels.x()),
            (self.verticalScrollBar(), pixels.y()),
        ):
            bar.setValue(bar.value() - by)
        self._fitted = False
        self.card.hide()
        self.moved.emit()

    def _keep_map_in_sight(self) -> None:
        bounds = self._bounds()
        if not (self.sceneRect().contains(bounds) and self.visible_scene_rect().intersects(bounds)):
            self._keep_position()

    def _keep_position(self) -> None:
        if self._fitted:
            self._fit_focus()
        else:
            self._set_view(self.visible_scene_rect().topLeft(), QPointF(), self.zoom)

    # Events

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._keep_position()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
            return True
        if event.type() == QEvent.Type.Leave and self.map_scene.tool:
            self.set_pointed_cell(None)
            self.map_scene.tool.hover(None)
            self.map_scene.update()
        return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned = event.angleDelta().y() or event.angleDelta().x()
        if self.map_scene.tool and self.map_scene.tool.wheel(
            round(turned / 120), event.modifiers()
        ):
            self.map_scene.update()
        elif event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.modifiers():
            self.pan_by(event.pixelDelta())  # Two fingers on a touchpad, where a pinch zooms.
        else:
            self.zoom_by(ZOOM_STEP ** (turned / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.notice.hide()
        self.keyboard_cursor.deactivate()
        if event.button() == Qt.MouseButton.MiddleButton or self._is_space_held:
            self._pan_start = event.position().toPoint()
            self._show_cursor()
        elif event.button() & _BUTTONS:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() & _BUTTONS and not self._is_space_held:
            super().mouseDoubleClickEvent(event)
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_start is not None:
            before, self._pan_start = self._pan_start, event.position().toPoint()
            self.pan_by(self._pan_start - before)
            return
        grid = self.view_state.view.board.grid
        cell = grid.cell_at(self.frame.to_grid(event.position()))
        self.set_pointed_cell(cell if cell in grid else None)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pan_start is not None:
            self._pan_start = None
            self._show_cursor()
        elif event.button() & _BUTTONS:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.keyboard_cursor.handle_key(event):
            return
        if event.key() == Qt.Key.Key_Space:
            self._hold_space(True)
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hold_space(False)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Take the menu key for a right click. The mouse's has already come as a press."""
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.keyboard_cursor.right_click()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in _TABBED and self.view_state.is_open:
            self.keyboard_cursor.activate()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold_space(False)
        super().focusOutEvent(event)

    def _hold_space(self, held: bool) -> None:
        self._is_space_held = held
        self._show_cursor()

    def _show_cursor(self) -> None:
        idle = Qt.CursorShape.OpenHandCursor if self._is_space_held else self._cursor
        self.viewport().setCursor(
            idle if self._pan_start is None else Qt.CursorShape.ClosedHandCursor
        )

    def set_pointed_cell(self, cell: Cell | None) -> None:
        if cell != self.pointed_cell:
            self.pointed_cell = cell
            self.pointer_moved.emit()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        frame, palette = self.frame, self.palette()
        width, height = self.viewport().width(), self.viewport().height()
        left = round(rulers.ruler_width(frame, _RULER_TEXT))
        painter.save()
        painter.setWorldTransform(QTransform())
        self.keyboard_cursor.paint(painter)
        painter.fillRect(0, 0, left, _RULER, palette.window())
        strips = QRectF(left, 0, width - left, _RULER), QRectF(0, _RULER, left, height - _RULER)
        for axis, strip in enumerate(strips):
            painter.fillRect(strip, palette.window())
            cell, colour = self.pointed_cell, palette.placeholderText().color()
            current = cell and (cell, palette.highlight().color())
            rulers.draw_ruler(
                painter, frame, strip, _RULER_TEXT, colour, across=not axis, current=current
            )
        painter.restore()
