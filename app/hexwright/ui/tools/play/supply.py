"""The Supply tool."""

from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.tools.base import Tool
from hexwright.ui.widgets import basics
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.preview import Preview
from hexwright_engine.text import N_, _


class SupplyTool(Tool):
    """Shows one side's supply over the map, and the supply line of the cell under the pointer."""

    id, name, shortcut = "supply", N_("Supply"), "S"
    usage = N_(
        "Point at a cell for its supply line. Where roads can be built, a click orders them."
    )
    in_play = True

    @property
    def is_available(self) -> bool:
        return self.client.features().has_supply

    def build(self) -> None:
        self.supply: Preview | None = None
        self._pointed: tuple[Cell, Preview] | None = None
        self._viewer = ""
        self.side = basics.Chooser()
        self.side.chosen.connect(self._update_supply)
        self.options = basics.row(basics.label(_("Whose")), self.side)

    def refresh(self) -> None:
        view = self.view
        self.side.set_choices(basics.side_choices(view))
        if view.viewer != self._viewer and view.side(view.viewer):
            self.side.set_key(view.viewer)
        self._viewer = view.viewer
        self._update_supply()

    def _update_supply(self) -> None:
        self.supply = self.client.supply_overlay(self.side.key) if self.side.key else None
        self._pointed = None
        self.canvas.card.hide()
        self.canvas.map_scene.update()

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if not (self.supply and pointer and pointer.on_map):
            self._pointed = None
            self.canvas.card.hide()
        elif self._pointed is None or self._pointed[0] != pointer.cell:
            line = self.client.supply_line(self.side.key, pointer.cell)
            self._pointed = pointer.cell, line
            self.canvas.card.display(
                self.canvas.rect_around(self.grid.centre(pointer.cell), 0.5),
                self.grid.name(pointer.cell),
                line.messages,
                clear_of=self.canvas.cell_positions(
                    cell for path in line.paths for cell in path.cells
                ),
                areas=self.supply.areas,
            )

    def press(self, pointer: Pointer) -> None:
        can_order = self.supply and pointer.on_map and self.view_state.playing
        if can_order and (choices := self.client.supply_choices(self.side.key, pointer.cell)):
            self.canvas.show_choices(pointer.point, choices)

    def paint(self, overlay: Overlay) -> None:
        if self.supply:
            overlay.preview(self.supply)
        if self._pointed:
            overlay.preview(self._pointed[1])
        super().paint(overlay)
