"""The row of a side or a player in the Scenario panel."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.panels.edit.scenario.colours import ColourSuggestions, MapColours
from hexwright.ui.panels.edit.scenario.section import column_in
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright.ui.widgets.field_editors.places import UnitsEditor
from hexwright.ui.widgets.field_editors.texts import TextEditor
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import CONTROLS, ROLES, Player, Side, State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.checklist import force_summary
from hexwright_engine.ruleset.edits import player_edits, setup_edits
from hexwright_engine.text import N_, _

_NAME = Field("name", N_("Name"), "text")
_HQ = Field("hq", N_("Headquarters"), "cell")
_ROLE = Field("role", N_("Role"), "choice", choices=ROLES)
_CONTROL = Field("control", N_("Run by"), "choice", choices=CONTROLS)
_PLAYER_FIELDS = (
    Field("side", N_("Side"), "side"),
    Field("units", N_("Units"), "units", empty=N_("Any of the side's")),
    Field("aliases", N_("Forum names"), "words"),
)
_PLAYER_INDENT = 14
_NOTE_WIDTH = 112


class PersonRow(QWidget):
    """A colour, a name and what to do next. The other values unfold beneath it."""

    place_requested = Signal(object)
    """Emitted with the player who needs a unit, or the side that needs a headquarters."""

    def __init__(self, panel: EditPanel, colours: MapColours) -> None:
        super().__init__()
        self._panel, self._editor, self._colours = panel, panel.editor, colours
        self.who: Side | Player = Side("")
        self.colour = basics.ColourButton()
        self.colour.setAutoRaise(True)
        self.colour.picked.connect(partial(self._change, "colour"))
        self.name = TextEditor(_NAME, panel.view_state)
        self.name.edited.connect(partial(self._change, "name"))
        self.note = basics.label(quiet=True)
        self.place = basics.button(_("Place…"), lambda: self.place_requested.emit(self.who), "pick")
        for widget in (self.note, self.place):
            widget.setMinimumWidth(_NOTE_WIDTH)
        self.note.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.more = basics.icon_button("more", _("More"), self._show_details)
        self.more.setCheckable(True)
        self._line = QHBoxLayout()
        self._line.setSpacing(4)
        for each in (self.colour, self.name, self.note, self.place, self.more):
            self._line.addWidget(each, each is self.name)
        column = column_in(self)
        column.addLayout(self._line)
        self._details = column_in(column)
        self.form: FieldForm | None = None
        """The form of the other values, while they are unfolded."""
        self._fields: tuple[Field, ...] = ()

    def display(self, who: Side | Player) -> None:
        view, self.who = self._panel.view_state.view, who
        setup = registry.rules_of(view).setup
        if isinstance(who, Side):
            name, colour, note = who.title, view.side_colour(who.id), _side_note(view, who)
            is_waiting = bool(setup.start_kind) and who.hq is None
            self.place.setToolTip(_("Click the map to place its headquarters and first army."))
        else:
            name, colour = who.name, who.colour or view.side_colour(who.side)
            note = force_summary(view.units[unit] for unit in who.units)
            is_waiting = bool(setup.player_kind) and not who.units
            self.place.setToolTip(_("Choose this player's unit, and place it on the map."))
        self._line.setContentsMargins(_PLAYER_INDENT * isinstance(who, Player), 0, 0, 0)
        self.colour.set_colour(colour)
        self.name.show_value(name)
        self.note.setText(basics.elided(self.note, note, _NOTE_WIDTH))
        self.note.setToolTip(basics.plain_tooltip(note))
        self.note.setVisible(not is_waiting)
        self.place.setVisible(is_waiting)
        self._show_details()

    def fold(self) -> None:
        self.more.setChecked(False)
        self._show_details()

    def _show_details(self) -> None:
        who, rules = self.who, registry.rules_of(self._panel.view_state.view)
        fields: tuple[Field, ...] = _PLAYER_FIELDS
        if isinstance(who, Side):
            has_hq, has_role = rules.supply is not None, bool(rules.default_roles)
            fields = (*[_HQ] * has_hq, *[_ROLE] * has_role, _CONTROL)
        fields = fields if self.more.isChecked() else ()
        if fields != self._fields:
            self._fields = fields
            basics.clear_layout(self._details)
            self.form = self._add_details(fields) if fields else None
        if self.form:
            values = {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(who).items()}
            self.form.display([values])
            self.suggestions.set_colours(self._colours.suggest(who))

    def _add_details(self, fields: tuple[Field, ...]) -> FieldForm:
        form = self._panel.make_form(fields, self._change)
        form.rows.setContentsMargins(_PLAYER_INDENT, 2, 0, 8)
        self.suggestions = ColourSuggestions(partial(self._change, "colour"))
        form.rows.insertRow(0, _("Colour"), self.suggestions)
        remove = basics.button(_("Remove"), self._remove, "remove")
        if isinstance(units := form.editors.get("units"), UnitsEditor):
            units.pick.accepts = lambda unit: unit.side == self._side_id
            form.rows.addRow(basics.row(None, remove))
        else:
            add = basics.button(_("Player"), self._add_player, "add")
            form.rows.addRow(basics.row(add, None, remove))
        self._details.addWidget(form)
        form.show()
        return form

    @property
    def _side_id(self) -> str:
        return self.who.id if isinstance(self.who, Side) else self.who.side

    def _change(self, key: str, value: Any) -> None:
        who, edit = self.who, self._editor.edit
        value = tuple(value) if isinstance(value, list) else value
        if isinstance(who, Player):
            edit(player_edits.change_player, who.name, replace(who, **{key: value}))
        elif key == "hq" and value:
            edit(player_edits.place_headquarters, who.id, value)
        elif key == "name":
            edit(player_edits.rename_side, who.id, value)
        else:
            edit(setup_edits.set_side, replace(who, **{key: value}))

    def _add_player(self) -> None:
        self._editor.edit(setup_edits.add_player, self._side_id)

    def _remove(self) -> None:
        if isinstance(who := self.who, Side):
            self._editor.edit(setup_edits.remove_side, who.id)
        else:
            self._editor.edit(setup_edits.set_player, who.name, None)


def _side_note(view: State, side: Side) -> str:
    if side.hq:
        return _("HQ in {cell}").format(cell=view.board.grid.name(side.hq))
    has_roles = len(registry.rules_of(view).default_roles) > 1
    words = [*[_(ROLES[side.role])] * has_roles, *[_("bots")] * (side.control == "bot")]
    return ", ".join(words)
