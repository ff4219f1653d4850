"""The tool that draws roads from cell to cell."""

import math

from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import TONE_COLOURS, Overlay
from hexwright.ui.tools.edit.base import EditTool
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.board.board import NO_SIDE
from hexwright_engine.board.labels import Cell
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.text import N_, _

_CENTRE_RADIUS = 0.3
"""How near to a cell's centre, in cells, the pointer counts as deliberately in that cell."""


class RoadTool(EditTool):
    """A tool that lays or removes a road along a drag."""

    id, name, shortcut = "road", N_("Road"), "R"
    usage = N_(
        "Drag along the road's course; drag back to shorten it. The right button takes a road up."
    )

    @property
    def is_folded(self) -> bool:
        return not self.grid.is_hex

    def build(self) -> None:
        self._cells: list[Cell] = []
        self._deliberate_cells: set[Cell] = set()
        self._removing = False
        self.side = basics.Chooser()
        self.options = basics.row(basics.label(_("Whose")), self.side)

    def refresh(self) -> None:
        sides = [(NO_SIDE, _("Nobody's")), *((side.id, side.title) for side in self.view.sides)]
        self.side.set_choices(
            (key, name, swatch(self.view.side_colour(key))) for key, name in sides
        )

    def press(self, pointer: Pointer) -> None:
        if pointer.on_map:
            self._cells, self._removing = [pointer.cell], pointer.right
            self._deliberate_cells = set()

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if not (pointer and pointer.on_map and self._cells):
            return
        for cell in self.grid.line(self._cells[-1], pointer.cell)[1:]:
            if self._cells[-2:-1] == [cell]:
                self._cells.pop()
            elif self._cuts_corner(cell):
                self._cells[-1] = cell
            else:
                self._cells.append(cell)
        if math.dist(self.grid.centre(pointer.cell), pointer.point) < _CENTRE_RADIUS:
            self._deliberate_cells.add(pointer.cell)

    def _cuts_corner(self, cell: Cell) -> bool:
        """Return whether the pointer only clipped the last cell on its way to this one."""
        if len(self._cells) < 2 or self._cells[-1] in self._deliberate_cells:
            return False
        return self.grid.distance(self._cells[-2], cell) == 1

    def release(self, pointer: Pointer) -> None:
        cells, self._cells = self._cells, []
        if len(cells) > 1 and self.editor.check_can_edit("roads"):
            self.editor.edit(board_edits.lay_road, cells, None if self._removing else self.side.key)

    def cancel(self) -> bool:
        cells, self._cells = self._cells, []
        return bool(cells)

    def paint(self, overlay: Overlay) -> None:
        super().paint(overlay)
        colour = TONE_COLOURS["fatal"] if self._removing else self.view.side_colour(self.side.key)
        overlay.path(self._cells, colour, dashed=self._removing)
