"""Dragging a unit from the library onto the map."""

from PySide6.QtCore import QMimeData, QPointF

from hexwright.document.view_state import ViewState
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.edit.unit_library import UNIT_MIME
from hexwright.ui.tools.toolbox import ToolBox


class UnitDrop:
    """Passes the window's drag events to the Place tool. Positions are in the window."""

    def __init__(self, canvas: MapView, tools: ToolBox, view_state: ViewState) -> None:
        self._canvas, self._tools, self._view_state = canvas, tools, view_state

    def accepts(self, data: QMimeData) -> bool:
        """Return whether it is a unit that is being dragged."""
        return data.hasFormat(UNIT_MIME)

    def hover(self, position: QPointF) -> bool:
        """Show where the unit would go, and return whether that is on the map."""
        pointer = self._pointer_at(position)
        self._tools.place.hover(pointer)
        self._canvas.map_scene.update()
        return pointer is not None

    def drop(self, position: QPointF) -> None:
        """Place the unit, if the position is on the map."""
        if pointer := self._pointer_at(position):
            self._tools.place.place_at(pointer.cell)
            self._tools.activate(self._tools.select, focus=True)

    def _pointer_at(self, position: QPointF) -> Pointer | None:
        viewport = self._canvas.viewport()
        at = viewport.mapFrom(self._canvas.window(), position)
        grid, point = self._view_state.view.board.grid, self._canvas.frame.to_grid(at)
        on_map = viewport.rect().contains(at.toPoint()) and grid.cell_at(point) in grid
        return Pointer(point, grid.cell_at(point), True) if on_map else None
