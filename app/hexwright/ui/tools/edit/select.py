"""The tool that selects, moves and turns units, walls and notes."""

import math
from typing import Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from hexwright.render import object_layers
from hexwright.ui.canvas.keyboard_cursor import ARROW_KEYS
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import ACCENT, Overlay
from hexwright.ui.tools import hit_testing
from hexwright.ui.tools.edit.base import EditTool
from hexwright.ui.tools.play.attack_verdicts import AttackVerdicts
from hexwright.ui.tools.play.destinations import paint_destinations
from hexwright.ui.tools.stack_spread import StackSpread
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.preview import Destination, Draft
from hexwright_engine.model.selection import Selection
from hexwright_engine.ruleset.edits import selection_edits, stack_edits
from hexwright_engine.text import N_

_DRAG_THRESHOLD = 4
"""The pixels that the pointer may move before a click becomes a drag."""
_HANDLE_DISTANCE = 0.78
"""The distance from a counter to the handle that turns it, in cells."""
_HANDLE_RADIUS = 8
_MIN_CELL_SIZE = 22
"""The smallest cell, in pixels, with a turn handle. Below it, the handle hinders dragging."""


class Drag(NamedTuple):
    """A drag in progress: moving the selection, drawing a selection box, or turning a unit."""

    kind: Literal["move", "band", "turn"]
    start: Pointer


class SelectTool(EditTool):
    """The editor's default tool. It also previews a selected unit's moves and attacks."""

    id, name, shortcut = "select", N_("Select and move"), "V"
    usage = N_(
        "Click or drag a box to select; Shift adds. Drag to move. Q and E turn. F tries a move."
    )
    cursor = Qt.CursorShape.ArrowCursor

    picked = Signal()
    menu_requested = Signal()

    def build(self) -> None:
        self._drag: Drag | None = None
        self._destinations: dict[Cell, Destination] = {}
        self.verdicts = AttackVerdicts(self.canvas)
        self.spread = StackSpread(
            self.canvas, self.drop, lambda order: self.editor.edit(stack_edits.restack, order)
        )
        self.spread.counters.picked.connect(self.picked)

    def drop(self, cell: Cell) -> None:
        """Put the selected units in the cell to which they have been dragged."""
        if units := self.view_state.selection.units:
            self.editor.edit(stack_edits.put_in_cell, units, cell)

    def deactivate(self) -> None:
        super().deactivate()
        self.spread.dismiss()

    def refresh(self) -> None:
        self._destinations = {}
        if self._drag and self._drag.kind != "band" and not self.view_state.selection:
            self.cancel()  # What was held has been deleted or undone.
        client, name = self.view_state.client, self._only_unit()
        if name and client.moves_by_rule(name):
            self._destinations = dict(client.move_options(Draft.of(name)).destinations)
        self.verdicts.set_attacker(name)
        self._show_card()

    def _hovered_enemy(self) -> str | None:
        """Return the selected unit's enemy under the pointer, if there is one."""
        if self.pointer is None or self._drag or not self.verdicts.is_active:
            return None
        name = hit_testing.unit_at(
            self.view_state.render_model, self.pointer.point, movers_first=True
        )
        return name if self.verdicts.has_target(name) else None

    def _show_card(self) -> None:
        if enemy := self._hovered_enemy():
            self.verdicts.show_card(enemy, [])
        else:
            self.canvas.card.hide()

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        self.spread.point_at(None if self._drag else pointer)
        self._show_card()

    def _only_unit(self) -> str | None:
        selection = self.view_state.selection
        return next(iter(selection.units), None) if len(selection) == 1 else None

    def _turn_handle(self) -> Point | None:
        name = self._only_unit()
        if name is None or self.canvas.frame.cell_size < _MIN_CELL_SIZE:
            return None
        placed = self.view_state.render_model.counters_by_unit.get(name)
        if not (placed and placed.counter.style.facing):
            return None
        angle = math.radians(self.grid.bearing(placed.counter.style.facing))
        x, y = placed.at
        return x + _HANDLE_DISTANCE * math.sin(angle), y - _HANDLE_DISTANCE * math.cos(angle)

    def _pixel_distance(self, one: Point, other: Point) -> float:
        return math.dist(one, other) * self.canvas.frame.cell_size

    def _item_under(self, pointer: Pointer) -> Selection:
        items = hit_testing.items_at(
            self.view_state.render_model, pointer.point, self.canvas.frame.cell_size
        )
        return next(filter(None, map(self.view_state.filter_selectable, items)), Selection())

    def press(self, pointer: Pointer) -> None:
        self.spread.dismiss()
        selected, handle = self.view_state.selection, self._turn_handle()
        if (
            handle
            and not pointer.right
            and self._pixel_distance(handle, pointer.point) <= _HANDLE_RADIUS
        ):
            self._drag = Drag("turn", pointer)
            return
        hit = self._item_under(pointer)
        stack = self.view_state.render_model.stack_at(pointer.cell) if hit.units else []
        if pointer.shift and hit:
            self.view_state.select(selected ^ hit)
        elif stack:
            if selected.units.isdisjoint(stack):  # A drag takes it all, and a click its top.
                self.view_state.select(Selection.of(*stack))
        elif hit and (selected | hit) != selected:
            self.view_state.select(hit)
        if pointer.right:
            self.menu_requested.emit()
        elif not (pointer.shift and hit):
            self._drag = Drag("move" if hit else "band", pointer)

    def double_click(self, pointer: Pointer) -> None:
        hit = self._item_under(pointer)
        walls = [self.view.board.walls[key] for key in hit.walls]
        if walls and walls[0].door:
            self.editor.edit(selection_edits.set_walls_and_notes, hit, open=not walls[0].open)
        else:
            self.press(pointer)

    def release(self, pointer: Pointer) -> None:
        drag, self._drag = self._drag, None
        if drag is None:
            return
        dragged = self._pixel_distance(drag.start.point, pointer.point) > _DRAG_THRESHOLD
        if drag.kind == "band":
            boxed = hit_testing.items_in_box(
                self.view_state.render_model, drag.start.point, pointer.point
            )
            kept = self.view_state.selection if drag.start.shift else Selection()
            self.view_state.select(
                kept | self.view_state.filter_selectable(boxed) if dragged else kept
            )
        elif dragged:
            edit = self._drag_edit(drag, pointer)
            self.editor.edit(lambda _state: edit)
        elif hit := self._item_under(pointer):
            self.view_state.select(hit)
        if self.view_state.selection:
            self.picked.emit()

    def _drag_edit(self, drag: Drag, pointer: Pointer) -> Edit:
        """Return the edit that ending this drag at the pointer would make."""
        state, selection = self.editor.state, self.view_state.selection
        if drag.kind == "turn" and (name := self._only_unit()):
            facing = self.grid.facing_towards(
                self.view_state.render_model.counters_by_unit[name].at, pointer.point
            )
            return selection_edits.set_values(state, [name], {"facing": facing})
        # Notes slide freely, and so do walls with Alt; with a unit, all go by whole cells.
        free = not selection.units and (pointer.alt or not selection.walls)
        (x0, y0), (x1, y1) = drag.start.point, pointer.point
        shift = (x1 - x0, y1 - y0) if free else None
        return selection_edits.move(state, selection, drag.start.cell, pointer.cell, shift)

    def cancel(self) -> bool:
        dragging, self._drag = self._drag, None
        return dragging is not None

    def key(self, event: QKeyEvent) -> bool:
        selection = self.view_state.selection
        if event.key() == Qt.Key.Key_Escape:
            if not self.cancel():
                self.view_state.select(Selection())
            return True
        if event.key() not in ARROW_KEYS or not selection:
            return False
        across, down = ARROW_KEYS[event.key()]
        start = selection_edits.copy(self.view, selection).anchor
        self.editor.edit(
            selection_edits.move, selection, start, (start[0] + across, start[1] + down)
        )
        return True

    def paint(self, overlay: Overlay) -> None:
        drag, pointer = self._drag, self.pointer
        if (
            drag is None
            or pointer is None
            or self._pixel_distance(drag.start.point, pointer.point) <= _DRAG_THRESHOLD
        ):
            if self._destinations:
                paint_destinations(overlay, self._destinations, faint=True)
            self.verdicts.paint(overlay, self._hovered_enemy())
            if handle := self._turn_handle():
                overlay.dot(handle, ACCENT, 5.5)
        elif drag.kind == "band":
            overlay.rubber_band(drag.start.point, pointer.point)
        else:
            self._paint_result(overlay, self._drag_edit(drag, pointer))

    def _paint_result(self, overlay: Overlay, edit: Edit) -> None:
        selection, board = self.view_state.selection, edit.state.board
        overlay.painter.setOpacity(0.7)
        object_layers.draw_walls(
            overlay.painter, overlay.frame, [board.walls[k] for k in selection.walls]
        )
        for key in selection.notes:
            object_layers.draw_note(overlay.painter, overlay.frame, board.notes[key])
        overlay.painter.setOpacity(1)
        on_map = selection.units & overlay.model.counters_by_unit.keys()
        for unit in (edit.state.units[name] for name in on_map):
            style = overlay.model.style_of(unit.id)
            overlay.cells([unit.at], ACCENT, 0.3, 1.5)
            turned = replace(style, facing=unit.values.get("facing", style.facing))
            overlay.ghost(turned, self.grid.centre(unit.at))
