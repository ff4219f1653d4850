"""The Move tool, with what only the GM can do with it."""

from functools import partial

from PySide6.QtWidgets import QMenu

from hexwright.document.editor import GameEditor
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.tools import hit_testing
from hexwright.ui.tools.gm.menu import fill_gm_menu
from hexwright.ui.tools.play.move import MoveTool
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.preview import MovePlan
from hexwright_engine.model.state import GM, Unit
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.text import _


class GmMoveTool(MoveTool):
    """A Move tool that has the GM's menu in play, and in Edit mode makes each move at once."""

    def __init__(self, canvas: MapView, editor: GameEditor) -> None:
        self._editor = editor
        super().__init__(canvas)

    def make_move(self, unit: Unit, plan: MovePlan) -> bool:
        if self.view_state.playing:
            return super().make_move(unit, plan)
        return self._editor.edit(selection_edits.try_move, unit.id, plan)

    def make_free_move(self, unit: Unit, cell: Cell) -> None:
        if self.view_state.playing:
            super().make_free_move(unit, cell)
        else:
            self._editor.edit(selection_edits.move, self.view_state.selection, unit.at, cell)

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
