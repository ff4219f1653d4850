"""The tool that draws rivers and other hexsides along the borders of cells."""

import math

from msgspec.structs import replace
from PySide6.QtWidgets import QInputDialog

from hexwright.render.hexside_layer import draw_hexsides
from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import ACCENT, TONE_COLOURS, Overlay
from hexwright.ui.tools.edit.base import EditTool
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.board import hexsides
from hexwright_engine.board.board import HexsideType
from hexwright_engine.board.grid import Point
from hexwright_engine.board.hexsides import STANDARD_HEXSIDES, Hexside, Pair, hexside_name
from hexwright_engine.ruleset.edits import hexside_edits
from hexwright_engine.text import N_, _

_SNAP_DISTANCE = 0.3
"""How near to a corner, in cells, the pointer takes the line there. It steadies a shaky hand."""


class HexsideTool(EditTool):
    """A tool that draws or erases hexsides along a drag, or one with a click."""

    id, name, shortcut = "hexside", N_("River or other hexside"), "H"
    usage = N_("Drag along the grid's lines, or click one side. The right button erases.")

    @property
    def is_folded(self) -> bool:
        return not self.grid.is_hex

    def build(self) -> None:
        self._start: Pointer | None = None
        self._pairs: list[Pair] = []
        self._corner: Point = 0, 0
        self.type = basics.Chooser()
        self.colour = basics.ColourButton()
        self.cost = basics.decimal_box(0, 99, 0.5)
        self.passable = basics.check_box(_("Passable"), True)
        self.options = basics.row(
            self.type,
            self.colour,
            basics.label(_("Extra cost")),
            self.cost,
            self.passable,
            basics.icon_button("add", _("Add a type of hexside"), self._add_type),
        )
        self.type.chosen.connect(self._show_type)
        self.colour.picked.connect(lambda colour: self._change_type(colour=colour))
        self.cost.valueChanged.connect(lambda cost: self._change_type(cost=cost))
        self.passable.clicked.connect(lambda passable: self._change_type(passable=passable))

    @property
    def _types(self) -> dict[str, HexsideType]:
        own = self.view.board.hexside_types
        return {**own, **{key: kind for key, kind in STANDARD_HEXSIDES.items() if key not in own}}

    def refresh(self) -> None:
        self.type.set_choices(
            (key, hexside_name(key), swatch(kind.colour)) for key, kind in self._types.items()
        )
        self._show_type()

    def _show_type(self) -> None:
        kind = self._types[self.type.key]
        with basics.signals_blocked(self.cost):
            self.cost.setValue(kind.cost)
        self.colour.set_colour(kind.colour)
        self.passable.setChecked(kind.passable)

    def _change_type(self, **changes: object) -> None:
        key = self.type.key
        self.editor.edit(hexside_edits.set_type, key, replace(self._types[key], **changes))

    def _add_type(self) -> None:
        name, accepted = QInputDialog.getText(self.canvas, _("Add a type of hexside"), _("Name"))
        if accepted and (name := name.strip()):
            kind = self._types.get(name, HexsideType("#c2255c", cost=1))
            self.editor.edit(hexside_edits.set_type, name, kind)
            self.type.set_key(name)
            self._show_type()

    def press(self, pointer: Pointer) -> None:
        self._start, self._pairs = pointer, []
        self._corner = hexsides.nearest_corner(self.grid, pointer.point)

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if not (pointer and self._start):
            return
        corner = hexsides.nearest_corner(self.grid, pointer.point)
        if math.dist(corner, pointer.point) < _SNAP_DISTANCE:
            self._extend_to(corner)

    def _extend_to(self, corner: Point) -> None:
        for one, other in hexsides.pairs_between(self.grid, self._corner, corner):
            if self._pairs[-1:] == [(other, one)]:
                self._pairs.pop()
            else:
                self._pairs.append((one, other))
        self._corner = corner

    def release(self, pointer: Pointer) -> None:
        if not (start := self._start):
            return
        if math.dist(start.point, pointer.point) > _SNAP_DISTANCE:
            self._extend_to(hexsides.nearest_corner(self.grid, pointer.point))
        elif len(self._pairs) <= 1:
            self._pairs = self._clicked(pointer)
        pairs = self._pairs_on_map()
        self.cancel()
        if pairs and self.editor.check_can_edit("hexsides"):
            if start.right:
                self.editor.edit(hexside_edits.erase, pairs)
            else:
                self.editor.edit(hexside_edits.draw, pairs, self.type.key)

    def _clicked(self, pointer: Pointer | None) -> list[Pair]:
        pair = pointer and hexsides.nearest_pair(self.grid, pointer.point)
        return [pair] if pair else []

    def _pairs_on_map(self) -> list[Pair]:
        return [pair for pair in self._pairs if all(cell in self.grid for cell in pair)]

    def cancel(self) -> bool:
        start, self._start, self._pairs = self._start, None, []
        return start is not None

    def paint(self, overlay: Overlay) -> None:
        pairs = self._pairs_on_map() or self._clicked(self.pointer)
        if self._start and not self._start.right:
            drawn = (Hexside(pair, self.type.key) for pair in pairs)
            draw_hexsides(overlay.painter, overlay.frame, drawn, self._types)
        else:
            colour = TONE_COLOURS["fatal"] if self._start else ACCENT
            for pair in pairs:
                overlay.line(hexsides.ends_of(self.grid, pair), colour)
        if self._start:
            overlay.dot(self._corner)
