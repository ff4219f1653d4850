"""The Terrain panel."""

from itertools import count
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.basics import signals_blocked
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.board.board import Terrain, terrain_name
from hexwright_engine.model.fields import Field
from hexwright_engine.ruleset.edits import board_edits
from hexwright_engine.text import N_, _

_FIELDS = (
    Field("name", N_("Name"), "text"),
    Field("colour", N_("Colour"), "colour"),
    Field("cost", N_("Cost to enter"), "number", low=0.1, high=999),
    Field("height", N_("Height"), high=99),
    Field("passable", N_("Can be entered"), "bool"),
    Field("blocks_sight", N_("Blocks sight"), "bool"),
)


class TerrainPanel(EditPanel):
    """A panel that edits the map's terrain types, and what each does to routes and sight."""

    id, title, in_play = "terrain", N_("Terrain"), False
    builds_when_shown = True
    scrolls = True

    chosen = Signal(str)
    guess_requested = Signal()

    def build(self) -> None:
        self._names: list[str] = []
        self.list = QListWidget()
        self.list.currentRowChanged.connect(self._show_current)
        self.list.itemClicked.connect(lambda: self.chosen.emit(self.current))
        self.list.itemActivated.connect(lambda: self.chosen.emit(self.current))
        self.form = self.make_form(_FIELDS, self._edited)
        self.add = basics.button(_("Add"), self._add, "add")
        self.remove = basics.button(_("Remove"), self._remove, "remove")
        self.box.addWidget(self.list, 1)
        self.box.addWidget(basics.row(self.add, self.remove))
        self.box.addWidget(self.form)
        self.box.addWidget(
            basics.button(_("Terrain from the picture"), self.guess_requested.emit, "guess")
        )

    @property
    def current(self) -> str | None:
        """The name of the selected terrain, if any."""
        return self._names[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def refresh(self) -> None:
        types, row = self.view_state.view.board.terrain_types, max(0, self.list.currentRow())
        self._names = list(types)
        with signals_blocked(self.list):
            self.list.clear()
            for name, terrain in types.items():
                self.list.addItem(QListWidgetItem(swatch(terrain.colour), terrain_name(name)))
            self.list.setCurrentRow(min(row, len(types) - 1))
        self._show_current()

    def _show_current(self) -> None:
        name = self.current
        self.form.setVisible(name is not None)
        self.remove.setEnabled(name is not None)
        if name is not None:
            terrain = self.view_state.view.board.terrain_types[name]
            self.form.display([{**asdict(terrain), "name": terrain_name(name)}])

    def _edited(self, key: str, value: Any) -> None:
        if (name := self.current) is not None:
            terrain = self.view_state.view.board.terrain_types[name]
            if key == "name":
                self.editor.edit(board_edits.set_terrain_type, value, terrain, name)
            else:
                self.editor.edit(
                    board_edits.set_terrain_type, name, replace(terrain, **{key: value}), name
                )

    def _add(self) -> None:
        names = (_("terrain {number}").format(number=number) for number in count(1))
        name = next(name for name in names if name not in self._names)
        if self.editor.edit(board_edits.set_terrain_type, name, Terrain()):
            self.list.setCurrentRow(self._names.index(name))
            self.chosen.emit(name)
            self.form.focus_field("name")

    def _remove(self) -> None:
        if self.current is not None:
            self.editor.edit(board_edits.remove_terrain_type, self.current)
