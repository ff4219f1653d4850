"""Finds the errors in a campaign's state, and warns of what is probably not meant."""

from collections.abc import Iterator

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign.options import options_of
from hexwright_engine.rules.campaign.turn_state import TurnState
from hexwright_engine.rules.campaign.unit_kinds import KINDS, MAX_ARMY_SIZE
from hexwright_engine.ruleset import validation
from hexwright_engine.text import _

_COLOUR_TOLERANCE = 40
"""The distance from black or white, out of 255, within which a colour counts as one of them."""


def _is_black_or_white(colour: str) -> bool:
    channels = bytes.fromhex(colour[1:])
    return bool(channels) and (
        max(channels) <= _COLOUR_TOLERANCE or min(channels) >= 255 - _COLOUR_TOLERANCE
    )


def errors(state: State) -> Iterator[InvalidValue]:
    """Yield what makes the state invalid."""
    colours = {
        "sides": [s.colour for s in state.sides],
        "players": [p.colour for p in state.players],
    }
    for key, listed in colours.items():
        for index, colour in enumerate(listed):
            if _is_black_or_white(colour):
                message = _("Black is the grid's and white is nobody's: choose another colour.")
                yield InvalidValue(message, key, index, "colour", rule="C2")
    for name in options_of(state).terrain_cost:
        if name not in state.board.terrain_types:
            message = _("“{word}” is not a known terrain.")
            yield validation.unknown_name_error(
                message, name, state.board.terrain_types, "options", "terrain_cost"
            )
    yield from _unit_errors(state)
    if not state.started:  # Later, the GM may put an army there, and it takes the hex.
        yield from _armies_in_enemy_hexes(state)
    yield from TurnState.errors(state)


def _unit_errors(state: State) -> Iterator[InvalidValue]:
    filled: set[tuple[str, Cell]] = set()
    largest: set[str] = set()
    for unit in (unit for unit in state.units.values() if unit.kind in KINDS):
        cell, path = state.board.grid.name(unit.at), ("units", unit.id, "at")
        if (unit.kind, unit.at) in filled:
            message = _("{cell} cannot hold two of this kind: {kind}.")
            message = message.format(cell=cell, kind=_(KINDS[unit.kind].name))
            yield InvalidValue(message, *path, rule="C6" if unit.kind == "army" else "C3")
        filled.add((unit.kind, unit.at))
        if unit.kind != "army":
            continue
        if KINDS["army"].values(state, unit)["size"] == MAX_ARMY_SIZE:
            if unit.side in largest:
                message = _("{side} has a second army of size 4, in {cell}.")
                yield InvalidValue(
                    message.format(side=state.side_title(unit.side), cell=cell), *path, rule="C6"
                )
            largest.add(unit.side)


def _armies_in_enemy_hexes(state: State) -> Iterator[InvalidValue]:
    for army in (unit for unit in state.units.values() if unit.kind == "army"):
        if (owner := state.owners.get(army.at, army.side)) != army.side:
            message = _(
                "{cell} is held by {owner}, so the army of {side} cannot stand there."
            ).format(
                cell=state.board.grid.name(army.at),
                owner=state.side_title(owner),
                side=state.side_title(army.side),
            )
            yield InvalidValue(message, "units", army.id, "at", rule="C13")


def warnings(state: State) -> Iterator[InvalidValue]:
    """Yield what is allowed, but probably a mistake."""
    yield from _armies_in_enemy_hexes(state)
    for index, side in enumerate(state.sides):
        if side.hq is None:
            message = _("{side} has no headquarters, and so no supply line.")
            yield InvalidValue(message.format(side=side.title), "sides", index, rule="C26")
        elif not state.started and state.owners.get(side.hq, side.id) != side.id:
            message = _("The headquarters of {side} is in a hex that another side holds.")
            yield InvalidValue(message.format(side=side.title), "sides", index, "hq", rule="C26")
    options = options_of(state)
    if options.victory == "hexes" and not options.turn_limit:
        message = _("It is won by most hexes, and has no last turn.")
        yield InvalidValue(message, "options", "victory", rule="C26")
