"""The tool that places units from the library."""

import math

from msgspec.structs import replace
from PySide6.QtCore import Signal

from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.tools.edit.base import EditTool
from hexwright.ui.tools.hit_testing import selected_unit
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import player_edits
from hexwright_engine.ruleset.library_entries import LibraryEntry
from hexwright_engine.ruleset.views import counter_of
from hexwright_engine.text import N_, _

_TURNING_DISTANCE = 0.6
"""How far from the pressed cell's centre, in cells, a drag begins to turn the unit."""


class PlaceTool(EditTool):
    """A tool that places a copy of the chosen library entry at each click."""

    id, name, shortcut = "place", N_("Place units"), "U"
    usage = N_(
        "Choose one under Units, then click the map. Drag as you click, or press Q or E, to turn."
    )

    design_placed = Signal()
    """Emitted when a unit is placed whose values the user is to fill in."""

    def build(self) -> None:
        self._entry: LibraryEntry | None = None
        self._side = ""
        self.player = ""
        """The name of the player who comes first, of those who have no unit yet."""
        self._facing: int | None = None
        """The facing that the user has given to this side's units, if any."""
        self._pressed_cell: Cell | None = None

    def set_entry(self, entry: LibraryEntry, side: str) -> None:
        """Set what is placed next, and for which side."""
        if side != self._side:
            self._facing = None
        self._entry, self._side = entry, side

    def _facing_at(self, cell: Cell) -> int:
        """Return the user's facing; else, for what flies, one that does not lead off the map."""
        if self._facing is not None:
            return self.grid.turned(self._facing, 0)
        if not (self._entry and registry.kinds()[self._entry.kind].flies):
            return 1
        left, top, right, bottom = self.grid.bounds()
        middle = (left + right) / 2, (top + bottom) / 2
        return self.grid.facing_towards(self.grid.centre(cell), middle)

    def _place_edit(self, state: State, entry: LibraryEntry, cell: Cell) -> Edit:
        [unit] = entry.clip.units
        field = registry.kinds()[entry.kind].field("facing")
        if field and field.default:
            unit = unit.with_values(facing=self._facing_at(cell))
        clip = replace(entry.clip, units=(unit,))
        return player_edits.place_unit(state, clip, cell, self._side, self.player)

    def place_at(self, cell: Cell) -> None:
        """Place the chosen entry in a cell, and select the new unit."""
        if self._entry is None:
            self.canvas.notice.show_message(_("Choose a unit under Units first."))
        elif self.editor.check_can_edit("units"):
            before = self.editor.state.units
            if self.editor.edit(self._place_edit, self._entry, cell):
                self.view_state.select(Selection.of(*(self.view.units.keys() - before.keys())))
                self._show_next_step()
                if self._entry.is_own_design:
                    self.design_placed.emit()

    def _show_next_step(self) -> None:
        """Say which player has got the new unit and who is next, or else what it may need."""
        if not (unit := selected_unit(self.view_state)):
            return
        if not (owner := self.view.player_of(unit)):
            if hint := registry.rules_of_kind(unit.kind).unit_editing.placing_hints.get(unit.kind):
                self.canvas.notice.show_message(_(hint))
            return
        following = player_edits.next_player(self.view, unit.side)
        placed = {each.side for each in self.view.units.values()}
        empty = next((side for side in self.view.sides if side.id not in placed), None)
        if following and not self.view.started:
            text = _("That is {player}'s. The next goes to {next}.")
            text = text.format(player=owner.name, next=following.name)
        elif empty and not self.view.started:
            text = _("That is {player}'s. {side} has no units yet: choose that side under Units.")
            text = text.format(player=owner.name, side=empty.title)
        else:
            text = _("That is {player}'s.").format(player=owner.name)
        self.canvas.notice.show_message(text)

    def press(self, pointer: Pointer) -> None:
        if pointer.right:
            self.finished.emit()
        elif pointer.on_map:
            self._pressed_cell = pointer.cell

    def hover(self, pointer: Pointer | None) -> None:
        super().hover(pointer)
        if pointer and self._pressed_cell:
            centre = self.grid.centre(self._pressed_cell)
            is_far = math.dist(centre, pointer.point) > _TURNING_DISTANCE
            if is_far and pointer.cell != self._pressed_cell:
                self._facing = self.grid.facing_towards(centre, pointer.point)

    def release(self, pointer: Pointer) -> None:
        cell, self._pressed_cell = self._pressed_cell, None
        if cell:
            self.place_at(cell)

    def cancel(self) -> bool:
        pressed, self._pressed_cell = self._pressed_cell, None
        return pressed is not None

    def turn(self, sides: int) -> bool:
        shown = self._facing_at(self.pointer.cell) if self.pointer else self._facing or 1
        self._facing = self.grid.turned(shown, sides)
        return True

    def paint(self, overlay: Overlay) -> None:
        if not self.pointer or not (self._pressed_cell or self.pointer.on_map):
            return
        cell = self._pressed_cell or self.pointer.cell
        overlay.ring(cell)
        last = selected_unit(self.view_state)
        # Over the unit just placed, the next one's ghost would pass for it, in the wrong colour.
        if self._entry and (self._pressed_cell or not last or last.at != cell):
            waiting = tuple(player for player in self.view.players if not player.units)
            empty = replace(self.view, units={}, players=waiting)
            state = self._place_edit(empty, self._entry, cell).state
            [unit] = state.units.values()
            overlay.ghost(counter_of(state, unit).style, self.grid.centre(cell))
