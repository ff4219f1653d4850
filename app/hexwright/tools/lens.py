"""Look at the map through the rule set's lens, such as one side's supply."""

from hexwright.canvas.overlay import Overlay
from hexwright.canvas.scene import Pointer
from hexwright.tools.tool import Tool
from hexwright.widgets import basics
from hexwright.widgets.icons import swatch
from hexwright_engine.board.labels import Cell
from hexwright_engine.game.pages import Lens
from hexwright_engine.game.preview import Outlook
from hexwright_engine.text import N_, _


class LensTool(Tool):
    id, name, shortcut = "supply", N_("Supply"), "S"
    usage = N_("Point at a cell for its line. Click one that has none to order the roads to it.")
    in_play = True

    @property
    def is_offered(self) -> bool:
        return self.document.session.rules.has_supply

    def build(self) -> None:
        self.lens: Lens | None = None
        self._here: tuple[Cell, Outlook] | None = None
        self._viewer = ""
        self.side = basics.Chooser()
        self.side.chosen.connect(self._look)
        self.options = basics.row(basics.label(_("Whose")), self.side)

    def refresh(self) -> None:
        view = self.view
        self.side.offer((s.id, s.title, swatch(view.side_colour(s.id))) for s in view.sides)
        if view.viewer != self._viewer and view.side(view.viewer):
            self.side.show_key(view.viewer)
        self._viewer = view.viewer
        self._look()

    def _look(self) -> None:
        rules = self.document.session.rules
        self.lens = rules.lens(self.view, self.side.key) if self.side.key else None
        self._here = None
        self.canvas.card.hide()
        self.canvas.map.update()

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if not (self.lens and pointer and pointer.on_map):
            self._here = None
            self.canvas.card.hide()
        elif self._here is None or self._here[0] != pointer.cell:
            here = self.lens.at(pointer.cell)
            self._here = pointer.cell, here
            self.canvas.card.display(
                self.canvas.around(self.grid.centre(pointer.cell), 0.5),
                self.grid.name(pointer.cell),
                here.remarks,
                clear_of=self.canvas.pixels(cell for path in here.paths for cell in path.cells),
                areas=self.lens.outlook.areas,
            )

    def press(self, pointer: Pointer) -> None:
        wanted = self.lens and pointer.on_map and self.document.playing
        if self.lens and wanted and (offers := self.lens.choices(pointer.cell)):
            self.canvas.offer(pointer.point, offers)

    def paint(self, overlay: Overlay) -> None:
        if self.lens:
            overlay.outlook(self.lens.outlook)
            overlay.lift_counters(cell for area in self.lens.outlook.areas for cell in area.cells)
        if self._here:
            overlay.outlook(self._here[1])
        super().paint(overlay)
