"""Sides with their briefings, their players, and their colours."""

from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from hexwright.panels.panel import Panel
from hexwright.widgets import basics
from hexwright.widgets.basics import quietly
from hexwright.widgets.editors import FieldForm
from hexwright.widgets.icons import swatch
from hexwright_engine.game.edits import setup
from hexwright_engine.game.fields import Field
from hexwright_engine.game.state import CONTROLS, ROLES, Player, Side
from hexwright_engine.text import N_, _

_NAME = Field("name", N_("Name"), "text")
_COLOUR = Field("colour", N_("Colour"), "colour", "")
_SIDE = (
    _NAME,
    _COLOUR,
    Field("role", N_("Role"), "choice", choices=ROLES),
    Field("control", N_("Run by"), "choice", choices=CONTROLS),
    Field("briefing", N_("Briefing, for this side's eyes only"), "prose"),
)
_PLAYER = (_NAME, _COLOUR, Field("aliases", N_("Forum names"), "words"))


class PeoplePanel(Panel):
    id, title, in_play = "people", N_("Sides"), False

    def build(self) -> None:
        self._rows: list[tuple[QTreeWidgetItem, Side | Player]] = []
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.currentItemChanged.connect(self._show_current)
        self.side_form = FieldForm(_SIDE, self.document, self._edited)
        self.player_form = FieldForm(_PLAYER, self.document, self._edited)
        self.add_side = basics.button(_("Side"), self._add_side, "add")
        self.add_player = basics.button(_("Player"), self._add_player, "add")
        self.remove = basics.button(_("Remove"), self._remove, "remove")
        self.box.addWidget(self.tree, 1)
        self.box.addWidget(basics.row(self.add_side, self.add_player, self.remove))
        self.box.addWidget(self.side_form)
        self.box.addWidget(self.player_form)

    @property
    def current(self) -> Side | Player | None:
        return next((who for item, who in self._rows if item is self.tree.currentItem()), None)

    def refresh(self) -> None:
        view, current = self.document.view, self.current
        place = next((place for place, row in enumerate(self._rows) if row[1] is current), 0)
        with quietly(self.tree):
            self._rows = []
            self.tree.clear()
            for side in view.sides:
                branch = QTreeWidgetItem(self.tree, [side.title])
                branch.setIcon(0, swatch(view.side_colour(side.id)))
                self._rows.append((branch, side))
                for player in (player for player in view.players if player.side == side.id):
                    units = f" ({', '.join(player.units)})" if player.units else ""
                    leaf = QTreeWidgetItem(branch, [player.name + units])
                    leaf.setIcon(0, swatch(player.colour))
                    self._rows.append((leaf, player))
            self.tree.expandAll()
            if self._rows:
                self.tree.setCurrentItem(self._rows[min(place, len(self._rows) - 1)][0])
        self._show_current()

    def _show_current(self) -> None:
        who = self.current
        self.side_form.setVisible(isinstance(who, Side))
        self.player_form.setVisible(isinstance(who, Player))
        for button in (self.add_player, self.remove):
            button.setEnabled(who is not None)
        if isinstance(who, Side):
            colour = self.document.view.side_colour(who.id)
            self.side_form.display([{**asdict(who), "name": who.title, "colour": colour}])
        elif who:
            self.player_form.display([{**asdict(who), "aliases": list(who.aliases)}])

    def _edited(self, key: str, value: Any) -> None:
        who, change = self.current, {key: tuple(value) if isinstance(value, list) else value}
        if isinstance(who, Side):
            self.document.edit(setup.set_side, replace(who, **change))
        elif who:
            self.document.edit(setup.set_player, who.name, replace(who, **change))

    def _choose(self, wanted: Side | Player) -> None:
        self.tree.setCurrentItem(next(item for item, who in self._rows if who == wanted))

    def _add_side(self) -> None:
        if self.document.edit(setup.add_side):
            self._choose(self.document.view.sides[-1])
            self.side_form.type_over("name")

    def _add_player(self) -> None:
        who = self.current
        if who and self.document.edit(
            setup.add_player, who.id if isinstance(who, Side) else who.side
        ):
            self._choose(self.document.view.players[-1])
            self.player_form.type_over("name")

    def _remove(self) -> None:
        if isinstance(who := self.current, Side):
            self.document.edit(setup.remove_side, who.id)
        elif who:
            self.document.edit(setup.set_player, who.name, None)
