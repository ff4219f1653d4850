"""The Sides panel."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QTreeWidget, QTreeWidgetItem, QWidget

from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.widgets import basics
from hexwright.ui.widgets.basics import signals_blocked
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import CONTROLS, ROLES, Player, Side, State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.ruleset.names import unit_heading
from hexwright_engine.text import N_, _

if TYPE_CHECKING:
    from hexwright.imagery.side_colours import Palette

_NAME = Field("name", N_("Name"), "text")
_COLOUR = Field("colour", N_("Colour"), "colour", "")
_SIDE_FIELDS = (
    _NAME,
    _COLOUR,
    Field("hq", N_("Headquarters"), "cell"),
    Field("role", N_("Role"), "choice", choices=ROLES),
    Field("control", N_("Run by"), "choice", choices=CONTROLS),
    Field("briefing", N_("Briefing, for this side's eyes only"), "prose"),
)
_PLAYER_FIELDS = (_NAME, _COLOUR, Field("aliases", N_("Forum names"), "words"))
_SUGGESTION_COUNT = 6


def _with_colours(state: State, colours: list[str]) -> Edit:
    sides = (replace(side, colour=c) for side, c in zip(state.sides, colours, strict=True))
    return make_edit(replace(state, sides=tuple(sides)), "people")


def _other_colours(view: State, who: Side | Player) -> list[str]:
    """Return the colours of every side and player but this one."""
    sides = [view.side_colour(side.id) for side in view.sides if side != who]
    return sides + [player.colour for player in view.players if player.colour and player != who]


class _ColourSuggestions(QWidget):
    """A row of buttons, one for each suggested colour."""

    def __init__(self, on_pick: Callable[[str], object]) -> None:
        super().__init__()
        self.colours: list[str] = []
        self.buttons = [QToolButton(autoRaise=True) for _each in range(_SUGGESTION_COUNT)]
        self.setToolTip(_("These stand out from the map and the others, also to the colour-blind"))
        box = QHBoxLayout(self)
        box.setContentsMargins(0, 0, 0, 0)
        box.setSpacing(0)
        for index, button in enumerate(self.buttons):
            button.setAccessibleName(_("Suggested colour {number}").format(number=index + 1))
            button.clicked.connect(lambda _checked, index=index: on_pick(self.colours[index]))
            box.addWidget(button)
        box.addStretch()

    def set_colours(self, colours: list[str]) -> None:
        self.colours = colours
        for button, colour in zip(self.buttons, colours, strict=True):
            button.setIcon(swatch(colour))


class SidesPanel(EditPanel):
    """A panel that edits the sides and their players: names, colours, roles and briefings."""

    id, title, in_play = "people", N_("Sides"), False
    scrolls = True

    def build(self) -> None:
        self._rows: list[tuple[QTreeWidgetItem, Side | Player]] = []
        self._palettes: dict[str, Palette] = {}
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.currentItemChanged.connect(self._show_current)
        self.side_form = self.make_form(_SIDE_FIELDS, self._edited)
        self.player_form = self.make_form(_PLAYER_FIELDS, self._edited)
        self.side_colours = self._add_suggestions(self.side_form)
        self.player_colours = self._add_suggestions(self.player_form)
        self.colour_all = basics.button(_("Colour all sides to stand out"), self._colour_all)
        self.add_side = basics.button(_("Side"), self._add_side, "add")
        self.add_player = basics.button(_("Player"), self._add_player, "add")
        self.remove = basics.button(_("Remove"), self._remove, "remove")
        self.tree.setFixedHeight(7 * self.fontMetrics().height())
        self.box.addWidget(self.tree)
        self.box.addWidget(basics.row(self.add_side, self.add_player, self.remove))
        column = basics.scrolling_column(self.box)
        for part in (self.side_form, self.player_form, self.colour_all):
            column.addWidget(part)

    def _add_suggestions(self, form: FieldForm) -> _ColourSuggestions:
        row = _ColourSuggestions(partial(self._edited, "colour"))
        form.rows.insertRow(list(form.editors).index("colour") + 1, _("Suggested"), row)
        return row

    @property
    def _palette(self) -> "Palette":
        from hexwright.imagery.side_colours import Palette  # It loads numpy.

        image = self.view_state.view.board.image
        key = image.asset if image else ""
        if key not in self._palettes:
            self._palettes[key] = Palette(
                self.view_state.image_cache.levels(key)[-1] if key else None
            )
        return self._palettes[key]

    @property
    def current(self) -> Side | Player | None:
        """The selected side or player, if any."""
        return next((who for item, who in self._rows if item is self.tree.currentItem()), None)

    def refresh(self) -> None:
        view, current = self.view_state.view, self.current
        index = next((index for index, row in enumerate(self._rows) if row[1] is current), 0)
        with signals_blocked(self.tree):
            self._rows = []
            self.tree.clear()
            for side in view.sides:
                branch = QTreeWidgetItem(self.tree, [side.title])
                branch.setIcon(0, swatch(view.side_colour(side.id)))
                self._rows.append((branch, side))
                for player in (player for player in view.players if player.side == side.id):
                    leaf = QTreeWidgetItem(branch, [_player_title(view, player)])
                    leaf.setIcon(0, swatch(player.colour))
                    self._rows.append((leaf, player))
            self.tree.expandAll()
            if self._rows:
                self.tree.setCurrentItem(self._rows[min(index, len(self._rows) - 1)][0])
        rules, form = registry.rules_of(view), self.side_form
        form.rows.setRowVisible(form.editors["hq"], rules.supply is not None)
        form.rows.setRowVisible(form.editors["role"], bool(rules.default_roles))
        self._show_current()

    def _show_current(self) -> None:
        who, view = self.current, self.view_state.view
        self.side_form.setVisible(isinstance(who, Side))
        self.player_form.setVisible(isinstance(who, Player))
        for button in (self.add_player, self.remove, self.colour_all):
            button.setEnabled(who is not None)
        if who is None:
            return
        suggested = self._palette.suggest(_SUGGESTION_COUNT, _other_colours(view, who))
        if isinstance(who, Side):
            colour = view.side_colour(who.id)
            self.side_form.display([{**asdict(who), "name": who.title, "colour": colour}])
            self.side_colours.set_colours(suggested)
        else:
            self.player_form.display([{**asdict(who), "aliases": list(who.aliases)}])
            self.player_colours.set_colours(suggested)

    def _colour_all(self) -> None:
        view = self.view_state.view
        taken = [player.colour for player in view.players if player.colour]
        self.editor.edit(_with_colours, self._palette.scheme(len(view.sides), taken))

    def _edited(self, key: str, value: Any) -> None:
        who, change = self.current, {key: tuple(value) if isinstance(value, list) else value}
        if isinstance(who, Side):
            self.editor.edit(setup_edits.set_side, replace(who, **change))
        elif who:
            self.editor.edit(setup_edits.set_player, who.name, replace(who, **change))

    def _select(self, wanted: Side | Player) -> None:
        self.tree.setCurrentItem(next(item for item, who in self._rows if who == wanted))

    def _add_side(self) -> None:
        if self.editor.edit(setup_edits.add_side):
            self._select(self.view_state.view.sides[-1])
            self.side_form.focus_field("name")

    def _add_player(self) -> None:
        who = self.current
        if who and self.editor.edit(
            setup_edits.add_player, who.id if isinstance(who, Side) else who.side
        ):
            self._select(self.view_state.view.players[-1])
            self.player_form.focus_field("name")

    def _remove(self) -> None:
        if isinstance(who := self.current, Side):
            self.editor.edit(setup_edits.remove_side, who.id)
        elif who:
            self.editor.edit(setup_edits.set_player, who.name, None)


def _player_title(view: State, player: Player) -> str:
    """Return a player's name and units. A unit's name is often the player's, and says both."""
    units = "; ".join(unit_heading(view, view.units[unit]) for unit in player.units)
    return units if units.startswith(player.name) else ": ".join(filter(None, [player.name, units]))
