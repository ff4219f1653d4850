"""The Scenario panel's section on sides and players."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QMenu

from hexwright.ui.panels.edit.scenario.colours import MapColours
from hexwright.ui.panels.edit.scenario.person_row import PersonRow
from hexwright.ui.panels.edit.scenario.section import Section, column_in, fit_rows
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.field_editors.texts import split_words
from hexwright.ui.widgets.map_pick import MapPick
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import Player, Side
from hexwright_engine.ruleset.edits import player_edits, setup_edits
from hexwright_engine.text import N_, _


class PlayersSection(Section):
    """The sides, each with its players, and a line in which to name more."""

    empty_status = N_("not named yet")
    unit_requested = Signal(str, str)
    """Emitted with a side's id and the name of its player who needs a unit."""

    def build(self) -> None:
        self._colours = MapColours(self.editor)
        self.menu = QMenu(self)
        self.menu.addAction(_("Add a side"), lambda: self.editor.edit(setup_edits.add_side))
        self.menu.addAction(_("Colour all sides to stand out"), self._colours.colour_all_sides)
        self.header.addWidget(basics.menu_button(_("Sides"), self.menu))
        self.rows: list[PersonRow] = []
        self._list = column_in(self.column)
        self.names = QLineEdit()
        self.names.setAccessibleName(_("Names of new players"))
        self.names.returnPressed.connect(self._add_players)
        add = basics.button(_("Add"), self._add_players, "add")
        self.column.addWidget(basics.row(self.names, add))
        self._placing = ""
        """The id of the side whose headquarters is being placed."""
        self._pick = MapPick(self, "cell")
        self._pick.cell_picked.connect(self._place_headquarters)
        self.view_state.opened.connect(self.names.clear)

    def refresh(self) -> None:
        is_first = not self.view.sides or player_edits.has_only_placeholders(self.view)
        self.names.setPlaceholderText(
            _("Players' names: Ann, Bob…") if is_first else _("More players: Cy, Di…")
        )
        people: list[Side | Player] = []
        for side in self.view.sides:
            people += [side, *(player for player in self.view.players if player.side == side.id)]
        for row in self.rows if len(people) != len(self.rows) else ():
            row.fold()  # It may now be somebody else's.
        fit_rows(self.rows, len(people), self._list, self._make_row)
        for row, who in zip(self.rows, people, strict=True):
            row.display(who)
        if not self.view.side(self._placing):
            self._pick.withdrawn.emit()

    def start(self) -> None:
        waiting = [row.who for row in self.rows if row.place.isVisible()]
        if waiting and not player_edits.has_only_placeholders(self.view):
            self._place(waiting[0])
        else:
            self.names.setFocus()

    def _make_row(self) -> PersonRow:
        row = PersonRow(self.panel, self._colours)
        row.place_requested.connect(self._place)
        return row

    def _add_players(self) -> None:
        names = split_words(self.names.text())
        if not names:
            self.panel.notice_requested.emit(_("Type the players' names, with commas between."))
        elif self.editor.edit(player_edits.add_players, names):
            self.names.clear()
        self.names.setFocus()

    def _place(self, who: Side | Player) -> None:
        if isinstance(who, Player):
            self.unit_requested.emit(who.side, who.name)
            return
        self._placing = who.id
        self._pick.prompt = _("Click the map where {side} starts.").format(side=who.title)
        self.view_state.pick_requested.emit(self._pick)

    def _place_headquarters(self, cell: Cell) -> None:
        """Place it, and go on to the next side that has none."""
        if self.editor.edit(player_edits.place_headquarters, self._placing, cell):
            self._pick.withdrawn.emit()
            if waiting := [side for side in self.view.sides if side.hq is None]:
                self._place(waiting[0])
