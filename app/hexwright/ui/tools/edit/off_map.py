"""The brush that takes cells off the map, and puts them back."""

from msgspec.structs import replace

from hexwright.render.strokes import INK
from hexwright.ui.tools.edit.paint_terrain import StrokeTool
from hexwright.ui.widgets import basics
from hexwright_engine.board.labels import Cell
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.text import N_, _

_MAX_LISTED = 8


class OffMapTool(StrokeTool):
    """A brush that marks cells as off the map."""

    id, name, shortcut = "off-map", N_("Off-map brush"), "Z"
    usage = N_("Drag to take cells off the map. The right button puts them back.")

    def build(self) -> None:
        super().build()
        self.options = basics.row(basics.label(_("Size")), self.size)

    def _brush_cells(self, cell: Cell) -> list[Cell]:
        return replace(self.grid, off_map=frozenset()).within(cell, self.size.value() - 1)

    def colour(self) -> str:
        return INK

    def apply_stroke(self, cells: set[Cell]) -> None:
        editor, off = self.editor, not self.wiping
        if not (
            editor.check_can_edit("grid") and editor.edit(board_edits.mark_off_map, cells, off)
        ):
            return
        if off and (kept := sorted(cells - self.grid.off_map)):
            message = _("Cells with a unit, a headquarters or a goal stay on the map: {cells}.")
            names = ", ".join(map(self.grid.name, kept[:_MAX_LISTED]))
            names += "…" if len(kept) > _MAX_LISTED else ""
            self.canvas.notice.show_message(message.format(cells=names))
