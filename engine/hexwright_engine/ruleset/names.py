"""The one name by which people know a unit or a side, and what a name that they write means."""

import re
from collections.abc import Iterable

from hexwright_engine.board.labels import to_latin_upper
from hexwright_engine.errors import MalformedOrder
from hexwright_engine.model.state import GM, State, Unit
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.text import _

_NUMBER_IN_BRACKETS = re.compile(r" \([^()]*\)$")


def unit_name(view: State, unit: Unit | str) -> str:
    """Return the display name of a unit, or of an id; the id itself if the viewer knows none."""
    if isinstance(unit, str):
        if unit not in view.units:
            return view.former_names.get(unit, unit)
        unit = view.units[unit]
    return registry.kinds()[unit.kind].display_name(view, unit)


def turn_or_round(view: State, of_turn: str, of_round: str) -> str:
    """Return the one of two wordings that suits the game: some count rounds, and others turns."""
    return of_round if registry.rules_of(view).has_rounds else of_turn


def turn_title(view: State, turn: int) -> str:
    """Return "Turn 3" or "Round 3", as the game's rule book has it."""
    return turn_or_round(view, _("Turn {turn}"), _("Round {turn}")).format(turn=turn)


def turn_begins_text(view: State, turn: int) -> str:
    """Return the sentence that a turn, or a round, begins."""
    return turn_or_round(view, _("Turn {turn} begins."), _("Round {turn} begins.")).format(
        turn=turn
    )


def unit_names(view: State, units: Iterable[Unit | str]) -> str:
    """Return the units' display names, separated by commas."""
    return ", ".join(unit_name(view, unit) for unit in units)


def unit_heading(view: State, unit: Unit) -> str:
    """Return a unit's display name, followed by its type if the name does not say that."""
    name, of_type = unit_name(view, unit), registry.kinds()[unit.kind].type_name(unit.type)
    return name if of_type in name else f"{name}, {of_type}"


def who_name(view: State, who: str) -> str:
    """Return the name of a side, a player or the GM, to start a sentence with."""
    return _("The GM") if who == GM else view.side_title(who)


def _spelling(name: str) -> str:
    return to_latin_upper(name.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")).replace(" ", "")


def units_called(view: State, word: str) -> list[str]:
    """Return the ids of the units that have this id or display name, with or without its number."""
    if found := word if word in view.units else find_name(word, view.units):
        return [found]
    names = {unit.id: unit_name(view, unit) for unit in view.sorted_units()}
    wanted = _spelling(word)
    return [unit for unit, name in names.items() if _spelling(name) == wanted] or [
        unit
        for unit, name in names.items()
        if _spelling(_NUMBER_IN_BRACKETS.sub("", name)) == wanted
    ]


def find_unit(view: State, word: str) -> str:
    """Return the id of the unit that an id or a display name means, or raise MalformedOrder.

    A name's number can be left out if no other unit has that name. An unseen unit and one that
    does not exist get the same error, as the view has neither.
    """
    if not (meant := units_called(view, word)):
        raise MalformedOrder(_("No unit “{name}” is known.").format(name=word))
    if len(meant) > 1:
        meant = [unit for unit in meant if not view.units[unit].tray] or meant
        options = [unit_name(view, unit) for unit in meant]
        message = _("“{name}” could be more than one unit. Write one of: {names}.")
        listed = ", ".join(options if len(set(options)) == len(meant) else meant)
        raise MalformedOrder(message.format(name=word, names=listed))
    return meant[0]


def find_unit_argument(view: State, word: str) -> str:
    """Return the id of the unit that a command's argument names, or raise HexwrightError."""
    return registry.rules_of(view).unit_actions.find_unit(view, word) or find_unit(view, word)


class UnitNames:
    """The names of a view's units, for reading an order."""

    def __init__(self, view: State) -> None:
        self._view = view

    def find(self, word: str) -> str:
        return find_unit(self._view, word)

    def all(self) -> list[str]:
        names = [unit_name(self._view, unit) for unit in self._view.units.values()]
        return [*names, *(_NUMBER_IN_BRACKETS.sub("", name) for name in names)]
