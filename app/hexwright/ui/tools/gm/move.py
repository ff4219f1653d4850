"""The Move tool, with what only the GM can do with it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from hexwright.document.editor import GameEditor
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.overlay import ACCENT, Overlay
from hexwright.ui.tools import hit_testing
from hexwright.ui.tools.gm.menu import fill_gm_menu
from hexwright.ui.tools.play.move import MoveTool
from hexwright.ui.widgets.order_choices import choose
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.preview import MovePlan
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.shared_orders import Restack
from hexwright_engine.model.state import GM, Unit
from hexwright_engine.ruleset.edits import selection_edits, stack_edits
from hexwright_engine.text import _


class GmMoveTool(MoveTool):
    """A Move tool that has the GM's menu in play, and in Edit mode makes each move at once."""

    def __init__(self, canvas: MapView, editor: GameEditor) -> None:
        self._editor = editor
        self._dragged_for_ruling: Unit | None = None
        super().__init__(canvas)

    def press(self, pointer: Pointer) -> None:
        unit = None if pointer.right else self._unit_awaiting_ruling(pointer.cell)
        self._dragged_for_ruling = unit
        if unit is None:
            super().press(pointer)

    def _unit_awaiting_ruling(self, cell: Cell) -> Unit | None:
        """Return the unit in a cell that the GM can drag to answer the game's question."""
        here = (unit for unit in self.view.units.values() if unit.at == cell and not unit.tray)
        awaited = (unit for unit in here if self.client.gm_drag_choice(unit.id, cell))
        return next(awaited, None) if self.view_state.playing else None

    def release(self, pointer: Pointer) -> None:
        unit, self._dragged_for_ruling = self._dragged_for_ruling, None
        if unit is None:
            super().release(pointer)
        elif pointer.cell == unit.at:
            self.view_state.select(Selection.of(unit.id))
        elif pointer.on_map and (choice := self.client.gm_drag_choice(unit.id, pointer.cell)):
            self.canvas.card.hide()
            choose(self.canvas, self.view_state, choice)

    def cancel(self) -> bool:
        unit, self._dragged_for_ruling = self._dragged_for_ruling, None
        return unit is not None or super().cancel()

    def paint(self, overlay: Overlay) -> None:
        unit, pointer = self._dragged_for_ruling, self.pointer
        if unit is None:
            super().paint(overlay)
        elif pointer and pointer.on_map and pointer.cell != unit.at:
            start, end = self.grid.centre(unit.at), self.grid.centre(pointer.cell)
            style = overlay.model.style_of(unit.id)
            overlay.path([unit.at, pointer.cell], ACCENT, dashed=True)
            overlay.ghost(replace(style, facing=self.grid.facing_towards(start, end)), end)

    def make_move(self, unit: Unit, plan: MovePlan) -> bool:
        if self.view_state.playing:
            return super().make_move(unit, plan)
        return self._editor.edit(selection_edits.try_move, unit.id, plan)

    def make_free_move(self, unit: Unit, cell: Cell) -> None:
        if self.view_state.playing:
            super().make_free_move(unit, cell)
        else:
            self._editor.edit(stack_edits.put_in_cell, self.view_state.selection.units, cell)

    def restack(self, order: Restack) -> None:
        if self.view_state.playing:
            super().restack(order)
        else:
            self._editor.edit(stack_edits.restack, order)

    def context_menu(self, pointer: Pointer, unit: str | None) -> QMenu:
        menu = super().context_menu(pointer, unit)
        if self.view_state.viewer != GM:
            return menu
        model, cell_size = self.view_state.render_model, self.canvas.frame.cell_size
        items = hit_testing.items_at(model, pointer.point, cell_size)
        if items and items[0].notes:
            delete = partial(self._editor.edit, selection_edits.delete, items[0])
            menu.addAction(_("Delete this note"), delete)
        menu.addSeparator()
        cell = pointer.cell if pointer.on_map else None
        fill_gm_menu(menu, self.canvas.choices, self._editor, unit, cell)
        return menu
