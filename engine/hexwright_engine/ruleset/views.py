"""Views: a state cut down to what one viewer knows. Nothing reaches a player any other way."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from hexwright_engine.errors import HexwrightError
from hexwright_engine.model import play_aids
from hexwright_engine.model.cards import Card
from hexwright_engine.model.display import Counter, Display, Path
from hexwright_engine.model.fields import Values
from hexwright_engine.model.state import GM, PUBLIC, State, Trail, Unit, bottom_up
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.core import visible_units
from hexwright_engine.ruleset.names import turn_or_round, unit_name
from hexwright_engine.ruleset.notation import find_name, find_side
from hexwright_engine.text import _, natural_sort_key


def find_viewer(state: State, word: str) -> str:
    """Return the side, the public or the GM that a word names, or raise HexwrightError."""
    return find_viewer_and_player(state, word)[0]


def find_viewer_and_player(state: State, word: str) -> tuple[str, str]:
    """Return the viewer that a word names, and the player's name if it names a player.

    Ids come first, then players, then the names of sides.
    """
    if viewer := find_name(word, [*(side.id for side in state.sides), PUBLIC, GM]):
        return viewer, ""
    players = {player.name: player.side for player in state.players}
    if player := find_name(word, players):
        return players[player], player
    if side_id := find_side(state, word):
        return side_id, ""
    names = dict.fromkeys([*(side.title for side in state.sides), *players, PUBLIC, GM])
    message = _("There is no side or player “{word}”. Choose one of: {names}.")
    raise HexwrightError(message.format(word=word, names=", ".join(names)))


def view_of(state: State, viewer: str) -> State:
    """Return the state with everything cut out that this viewer does not know."""
    if viewer == GM:
        return state
    rules = registry.rules_of(state)
    units = visible_units(rules, state, viewer)
    sides = state.player_sides() if viewer == PUBLIC else [viewer]
    # Numbered afresh, or a gap would show that the GM has a note.
    notes = [note for _id, note in sorted(state.board.notes.items()) if not note.gm_only]
    used_types = {unit.type for unit in units.values()}
    view = replace(
        state,
        viewer=viewer,
        seed=None,
        dice_thrown={},
        board=replace(state.board, notes=dict(enumerate(notes, 1))),
        sides=tuple(
            side if sides == [side.id] else replace(side, briefing="", hints=())
            for side in state.sides
        ),
        units=units,
        types={name: kind for name, kind in state.types.items() if name in used_types},
        players=tuple(
            replace(player, units=tuple(unit for unit in player.units if unit in units))
            for player in state.players
        ),
        contacts={},
        play={},
        tables=entries_named_by(state, units.values()),
        trails={
            unit: Trail(trail.cells, trail.turn, state.everyone())
            for unit, trail in state.trails.items()
            if unit in units and set(sides) <= set(trail.seen_by)
        },
    )
    view = rules.make_view(state, view)
    aids = {
        each.key: state.tables[each.key] for each in play_aids.TABLES if each.key in state.tables
    }
    return replace(view, tables={**view.tables, **aids}) if aids else view


def entries_named_by(state: State, units: Iterable[Unit]) -> dict[str, dict[str, Values]]:
    """Return the entries of tables, such as stores, that these units or their types name."""
    tables: dict[str, dict[str, Values]] = {}
    for unit in units if state.tables else ():
        of_type = state.types[unit.type].values if unit.type else {}
        for field in registry.kinds()[unit.kind].table_fields:
            for name in [*of_type.get(field.key, ()), *unit.values.get(field.key, ())]:
                tables.setdefault(field.table, {})[name] = state.tables[field.table][name]
    return tables


def same_view(state: State, one: str, other: str) -> bool:
    """Return whether two viewers see the same map."""

    def seen(viewer: str) -> tuple[object, ...]:
        view = view_of(state, viewer)
        notes = [note for _key, note in sorted(view.board.notes.items())]
        return view.units, view.sides, view.tables, view.play, set(view.trails), notes

    return seen(one) == seen(other)


def values_of(state: State, unit: Unit) -> dict[str, Any]:
    """Return all of a unit's values: its own, else its type's, else the defaults."""
    return registry.kinds()[unit.kind].values(state, unit)


def counter_of(state: State, unit: Unit) -> Counter:
    """Return how a unit is drawn."""
    return registry.kinds()[unit.kind].counter(state, unit)


def card_of(view: State, unit: Unit) -> Card:
    """Return a unit's card."""
    return registry.rules_of(view).unit_actions.card(view, unit) or Card(unit_name(view, unit))


def display_of(view: State) -> Display:
    """Return all that is drawn over a view's board: counters, trails and the rules' overlays."""
    rules = registry.rules_of(view)
    units = bottom_up(unit for unit in view.units.values() if not unit.tray)
    counters = {unit.id: counter_of(view, unit) for unit in units}
    if view.viewer == GM:
        for unit in counters.keys() - visible_units(rules, view, PUBLIC).keys():
            style = replace(counters[unit].style, unseen=True)
            counters[unit] = replace(counters[unit], style=style)
    trails = [
        Path(
            view.trails[unit].cells,
            counters[unit].style.colour,
            legend=turn_or_round(
                view, _("Moved in turn {turn}"), _("Moved in round {turn}")
            ).format(turn=view.trails[unit].turn),
            arrow=counters[unit].style.symbol != "triangle",
        )
        for unit in sorted(view.trails, key=natural_sort_key)
        if unit in counters
    ]
    overlays = rules.overlays(view)
    return replace(overlays, counters=tuple(counters.values()), paths=(*trails, *overlays.paths))
