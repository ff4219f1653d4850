"""The brush, fill and eraser tools. They paint terrain, or the cells that a side holds."""

from collections.abc import Iterable, Mapping

from hexwright.document.editor import GameEditor
from hexwright.render.strokes import PAPER
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.tools.edit.base import EditTool
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.basics import Chooser
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.board.board import terrain_name
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.text import N_, _

_PAINT_EDITS = {"terrain": board_edits.paint_terrain, "owners": board_edits.paint_owners}


class PaintChooser(Chooser):
    """A list of what can be painted, with keys like "terrain:forest" and "owners:blue"."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Paint"))
        self.setMinimumContentsLength(14)
        self._colours: dict[str, str] = {}

    def refresh(self, view: State) -> None:
        paints = [
            (f"terrain:{name}", terrain_name(name), terrain.colour)
            for name, terrain in view.board.terrain_types.items()
        ]
        for side in view.sides:
            held = _("Held by {side}").format(side=side.title)
            paints.append((f"owners:{side.id}", held, view.side_colour(side.id)))
        known, chosen = self._colours, self.key
        self._colours = {key: colour for key, _name, colour in paints}
        self.set_choices((key, name, swatch(colour)) for key, name, colour in paints)
        if chosen not in self._colours and len(new := self._colours.keys() - known) == 1:
            self.set_key(new.pop())  # It has been renamed.

    @property
    def layer(self) -> str:
        """The layer that is painted: "terrain" or "owners"."""
        return self.key.partition(":")[0] or "terrain"

    @property
    def colour(self) -> str:
        return self._colours.get(self.key, PAPER)

    def painted(self, view: State) -> Mapping[Cell, str]:
        """Return the present value of each painted cell in the chosen layer."""
        return view.owners if self.layer == "owners" else view.board.terrain

    def apply(self, editor: GameEditor, cells: Iterable[Cell], *, wipe: bool) -> None:
        """Paint the cells, or clear them if `wipe`."""
        if self.key and editor.check_can_edit(self.layer):
            editor.edit(
                _PAINT_EDITS[self.layer], cells, None if wipe else self.key.partition(":")[2]
            )


class StrokeTool(EditTool):
    """The base of the brushes. It collects the cells of a drag, to change them in one step."""

    def build(self) -> None:
        self.stroke: set[Cell] | None = None
        self.wiping = False
        self._last_cell: Cell = (0, 0)
        self.size = basics.spin_box(1, 12)
        self.size.setAccessibleName(_("Size"))

    def _brush_cells(self, cell: Cell) -> list[Cell]:
        return self.grid.within(cell, self.size.value() - 1)

    def press(self, pointer: Pointer) -> None:
        self.stroke, self._last_cell = set(self._brush_cells(pointer.cell)), pointer.cell
        self.wiping = pointer.right

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if pointer and self.stroke is not None:
            # A fast drag skips cells between two events.
            for cell in self.grid.line(self._last_cell, pointer.cell):
                self.stroke.update(self._brush_cells(cell))
            self._last_cell = pointer.cell

    def release(self, pointer: Pointer) -> None:
        stroke, self.stroke = self.stroke, None
        if stroke:
            self.apply_stroke(stroke)

    def apply_stroke(self, cells: set[Cell]) -> None:
        """Make the edit for a finished stroke."""
        raise NotImplementedError

    def colour(self) -> str:
        """Return the colour in which the stroke is previewed."""
        return PAPER

    def cancel(self) -> bool:
        stroke, self.stroke = self.stroke, None
        return stroke is not None

    def paint(self, overlay: Overlay) -> None:
        if self.stroke:
            overlay.cells(self.stroke, PAPER if self.wiping else self.colour(), 0.55)
        if self.pointer:
            overlay.cells(self._brush_cells(self.pointer.cell), self.colour(), 0.3, 2)


class BrushTool(StrokeTool):
    """A brush that paints terrain or a side's holdings."""

    id, name, shortcut = "brush", N_("Terrain brush"), "B"
    usage = N_("Drag to paint. The right button wipes.")

    def build(self) -> None:
        super().build()
        self.paint_chooser = PaintChooser()
        self.options = basics.row(self.paint_chooser, basics.label(_("Size")), self.size)

    def refresh(self) -> None:
        self.paint_chooser.refresh(self.view)

    def colour(self) -> str:
        return self.paint_chooser.colour

    def apply_stroke(self, cells: set[Cell]) -> None:
        self.paint_chooser.apply(self.editor, cells, wipe=self.wiping)


class FillTool(EditTool):
    """A tool that paints a connected region of like cells."""

    id, name, shortcut = "fill", N_("Terrain fill"), "G"
    usage = N_(
        "Click to paint all the connected cells that are alike. The right button wipes them."
    )

    def build(self) -> None:
        self.paint_chooser = PaintChooser()
        self.options = basics.row(self.paint_chooser)

    def refresh(self) -> None:
        self.paint_chooser.refresh(self.view)

    def press(self, pointer: Pointer) -> None:
        if pointer.on_map:
            cells = board_edits.fill_region(
                self.view, pointer.cell, self.paint_chooser.painted(self.view)
            )
            self.paint_chooser.apply(self.editor, cells, wipe=pointer.right)


class EraserTool(StrokeTool):
    """A brush that clears terrain, roads or holdings."""

    id, name, shortcut = "eraser", N_("Eraser"), "X"
    usage = N_("Drag to erase. To remove a unit, a wall or a note, select it and press Delete.")

    def build(self) -> None:
        super().build()
        layers = ("terrain", _("Terrain")), ("roads", _("Roads")), ("owners", _("Holdings"))
        self.layer = Chooser(layers)
        self.options = basics.row(self.layer, basics.label(_("Size")), self.size)

    def apply_stroke(self, cells: set[Cell]) -> None:
        if self.editor.check_can_edit(self.layer.key):
            self.editor.edit(board_edits.erase, cells, self.layer.key)
