"""The Scenario panel's sections on the map, the forces, the goals and the briefing."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QWidget

from hexwright.ui.panels.edit.scenario.entries import EntriesEditor
from hexwright.ui.panels.edit.scenario.section import Section, column_in, fit_rows
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright.ui.widgets.field_editors.texts import ProseEditor, TextEditor
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.model.fields import Field
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.checklist import force_summary, forces_of
from hexwright_engine.ruleset.core import option_values
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.text import N_, _

_TITLE = Field("title", N_("Title"), "text", empty=N_("The scenario's title"))
_BRIEFING = Field(
    "briefing", "", "prose", empty=N_("The situation and the task. Only this side reads it.")
)


class MapSection(Section):
    """The title, the rules and the grid's size."""

    def build(self) -> None:
        self.menu = QMenu(self)
        """The commands that change the map, which the window adds."""
        self.summary = basics.label(quiet=True)
        self.header.addWidget(self.summary)
        self.name = TextEditor(_TITLE, self.view_state)
        self.name.edited.connect(self._set_title)
        self.column.addWidget(basics.row(self.name, basics.menu_button(_("Change"), self.menu)))

    def refresh(self) -> None:
        view, grid = self.view, self.view.board.grid
        self.summary.setText(f"{_(registry.rules_of(view).name)}, {grid.columns} × {grid.rows}")
        self.name.show_value(view.title)

    def _set_title(self, title: str) -> None:
        self.editor.edit(setup_edits.set_settings, title, self.view.rules, self.view.options)


class ForceRow(QWidget):
    """What one side has on the map, and a button for more."""

    add_requested = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.side = ""
        self.colour, self.summary = QLabel(), basics.label(wrap=True)
        self.add = basics.button(_("Units"), lambda: self.add_requested.emit(self.side), "add")
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(4)
        for widget in (self.colour, self.summary, self.add):
            line.addWidget(widget, widget is self.summary)


class ForcesSection(Section):
    """Each side's units, and the pilots where the rules have them."""

    units_requested = Signal(str)
    """Emitted with the id of a side that is to get more units."""

    def build(self) -> None:
        self.rows: list[ForceRow] = []
        self._list = column_in(self.column)
        self.pilots = EntriesEditor(self.panel)
        self.column.addWidget(self.pilots)
        self.add_pilot = basics.text_button(_("Name a pilot"), self.pilots.add)
        self.army_lists = basics.text_button(_("Army lists…"))
        self.header.addWidget(self.add_pilot)
        self.header.addWidget(self.army_lists)

    def refresh(self) -> None:
        view = self.view
        fit_rows(self.rows, len(view.sides), self._list, self._make_row)
        for row, side in zip(self.rows, view.sides, strict=True):
            units = force_summary(forces_of(view, side.id))
            row.side = side.id
            row.colour.setPixmap(swatch(view.side_colour(side.id)).pixmap(14))
            size = self.setup.force_size(view, side.id)
            title = f"{side.title} ({size})" if size else side.title
            row.summary.setText(f"{title}: {units}" if units else title)
            row.add.setAccessibleName(_("Add units to {side}").format(side=side.title))
        self.pilots.display(self.setup.pilots)
        self.add_pilot.setVisible(self.setup.pilots is not None)
        self.army_lists.setVisible(registry.rules_of(view).rosters is not None)

    def start(self) -> None:
        placed = {unit.side for unit in self.view.units.values()}
        if empty := [side.id for side in self.view.sides if side.id not in placed]:
            self.units_requested.emit(empty[0])

    def _make_row(self) -> ForceRow:
        row = ForceRow()
        row.add_requested.connect(self.units_requested)
        return row


class GoalsSection(Section):
    """The goals, and the options that decide how the game ends."""

    def build(self) -> None:
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_types)
        self.add = basics.menu_button(_("Add a goal"), self.menu)
        self.header.addWidget(self.add)
        self.goals, self.victory = EntriesEditor(self.panel), basics.label(wrap=True, quiet=True)
        self.column.addWidget(self.goals)
        self.column.addWidget(self.victory)
        self._options = column_in(self.column)
        self._fields: tuple[Field, ...] | None = None
        self.options: FieldForm

    def refresh(self) -> None:
        view, setup = self.view, self.setup
        if (fields := setup.victory_fields(view)) != self._fields:
            self._fields, self.options = fields, self.panel.make_form(fields, self._set_option)
            basics.clear_layout(self._options)
            self._options.addWidget(self.options)
        self.options.display([option_values(registry.rules_of(view), view)])
        self.goals.display(setup.goals)
        self.add.setVisible(setup.goals is not None)
        has_goals = setup.goals and setup.goals.table.names(view)
        self.victory.setText("" if has_goals else setup.victory(view))
        self.victory.setVisible(bool(self.victory.text()))
        self.setVisible(bool(fields or setup.goals))

    def start(self) -> None:
        if self.setup.goals and not self.goals.rows:
            self.menu.popup(self.add.mapToGlobal(self.add.rect().bottomLeft()))

    def _list_types(self) -> None:
        self.menu.clear()
        for key, name in self.setup.goals.types.items() if self.setup.goals else ():
            self.menu.addAction(_(name), partial(self.goals.add, key))

    def _set_option(self, key: str, value: Any) -> None:
        self.editor.edit(setup_edits.set_option, key, value)


class BriefingSection(Section):
    """The briefing of one side at a time."""

    def build(self) -> None:
        self.side = basics.Chooser()
        self.side.setAccessibleName(_("Side"))
        self.side.chosen.connect(self.refresh)
        self.header.addWidget(self.side)
        self.text = ProseEditor(_BRIEFING, self.view_state)
        self.text.edited.connect(self._set_briefing)
        if box := self.text.focusProxy():
            box.setAccessibleName(self.title)
        self.column.addWidget(self.text)

    def refresh(self) -> None:
        view = self.view
        self.side.set_choices(basics.side_choices(view))
        side = view.side(self.side.key)
        self.text.setEnabled(side is not None)
        self.text.display(side.briefing if side else "")

    def start(self) -> None:
        self.text.setFocus()

    def _set_briefing(self, text: str) -> None:
        if side := self.view.side(self.side.key):
            self.editor.edit(setup_edits.set_side, replace(side, briefing=text))
