"""Look at the map through the rule set's lens, such as one side's supply."""

from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.tools.base import Tool
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.overviews import SupplyOverlay
from hexwright_engine.model.preview import Preview
from hexwright_engine.text import N_, _


class SupplyTool(Tool):
    id, name, shortcut = "supply", N_("Supply"), "S"
    usage = N_("Point at a cell for its line. Click one that has none to order the roads to it.")
    in_play = True

    @property
    def is_available(self) -> bool:
        return self.document.session.rules.has_supply

    def build(self) -> None:
        self.supply: SupplyOverlay | None = None
        self._here: tuple[Cell, Preview] | None = None
        self._viewer = ""
        self.side = basics.Chooser()
        self.side.chosen.connect(self._look)
        self.options = basics.row(basics.label(_("Whose")), self.side)

    def refresh(self) -> None:
        view = self.view
        self.side.set_choices((s.id, s.title, swatch(view.side_colour(s.id))) for s in view.sides)
        if view.viewer != self._viewer and view.side(view.viewer):
            self.side.set_key(view.viewer)
        self._viewer = view.viewer
        self._look()

    def _look(self) -> None:
        rules = self.document.session.rules
        self.supply = rules.lens(self.view, self.side.key) if self.side.key else None
        self._here = None
        self.canvas.card.hide()
        self.canvas.map_scene.update()

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if not (self.supply and pointer and pointer.on_map):
            self._here = None
            self.canvas.card.hide()
        elif self._here is None or self._here[0] != pointer.cell:
            here = self.supply.at(pointer.cell)
            self._here = pointer.cell, here
            self.canvas.card.display(
                self.canvas.rect_around(self.grid.centre(pointer.cell), 0.5),
                self.grid.name(pointer.cell),
                here.messages,
                clear_of=self.canvas.cell_positions(
                    cell for path in here.paths for cell in path.cells
                ),
                areas=self.supply.preview.areas,
            )

    def press(self, pointer: Pointer) -> None:
        wanted = self.supply and pointer.on_map and self.document.playing
        if self.supply and wanted and (offers := self.supply.choices(pointer.cell)):
            self.canvas.show_choices(pointer.point, offers)

    def paint(self, overlay: Overlay) -> None:
        if self.supply:
            overlay.preview(self.supply.preview)
            overlay.redraw_counters(
                cell for area in self.supply.preview.areas for cell in area.cells
            )
        if self._here:
            overlay.preview(self._here[1])
        super().paint(overlay)
