"""Fog and hidden formations (W17): what each side knows of the others."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexwright_engine.model.state import PUBLIC, REINFORCEMENTS, State, Unit
from hexwright_engine.rules.wargame.combat_table import COMBAT
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.result_rules import retreat_ways
from hexwright_engine.rules.wargame.tables import EXITS, PLACES, SUPPLY_SOURCES, TURNS
from hexwright_engine.rules.wargame.turn_state import Retreat, TurnState
from hexwright_engine.rules.wargame.unit_kinds import FORMATION, flag_of

TABLES = (COMBAT, TURNS, SUPPLY_SOURCES, PLACES, EXITS)


def is_known(position: Position, unit: Unit, side: str) -> bool:
    """Return whether a side knows what a unit is, and not only that something is there."""
    if unit.side == side or unit.kind != FORMATION.id:
        return True
    if not (position.options.fog or flag_of(position.state, unit, "hidden", False)):
        return True
    return unit.tray != REINFORCEMENTS if unit.tray else position.is_next_to(unit.at, side)


def witnesses(position: Position, names: Iterable[str]) -> tuple[str, ...]:
    """Return the audience that knows all of these units."""
    state = position.state
    units = [state.units[name] for name in names]
    sides = [s.id for s in state.sides if all(is_known(position, unit, s.id) for unit in units)]
    return state.everyone() if len(sides) == len(state.sides) else tuple(sides)


def visible_units(state: State, viewer: str) -> dict[str, Unit]:
    """Return the units that a viewer knows, and one unknown formation for each other stack.

    That one's id comes from its hex, so that it tells neither what is there nor how many.
    """
    position = Position(state)
    sides = state.player_sides() if viewer == PUBLIC else [viewer]
    units: dict[str, Unit] = {}
    unknown: dict[str, Unit] = {}
    for name, unit in state.units.items():
        if all(is_known(position, unit, side) for side in sides):
            units[name] = unit
        elif not unit.tray and not any(position.is_hidden_from(unit, side) for side in sides):
            key = f"?{position.grid.name(unit.at)}"
            # Zones are drawn on the map, so whether the stack has one is no secret.
            zone = flag_of(state, unit, "zone", True) or (
                key in unknown and unknown[key].values["zone"]
            )
            values = {"unknown": True, "zone": zone}
            unknown[key] = Unit(key, FORMATION.id, unit.at, unit.side, values=values)
    return units | dict(sorted(unknown.items()))


def _ways_for_victor(state: State, view: State) -> dict[str, object]:
    """Return the `ways` of the waiting retreat, if the viewer chooses them for an enemy."""
    task = TurnState.of(state).queue[0]
    if not isinstance(task, Retreat) or task.side != view.viewer:
        return {}
    position = Position(state)
    enemies = [n for n in task.units if n in view.units and view.units[n].side != view.viewer]
    return {"ways": {name: retreat_ways(position, name, task.hexes) for name in enemies}}


def make_view(state: State, view: State) -> State:
    """Return the view with the rules' tables, and the turn state less the units that it lacks."""
    play = dict(state.play)
    if acted := [name for name in play.pop("acted", ()) if name in view.units]:
        play["acted"] = acted
    if play.get("queue"):
        play["queue"] = [
            {**task, "units": [name for name in task["units"] if name in view.units]}
            for task in play["queue"]
        ]
        play["queue"][0] |= _ways_for_victor(state, view)
    own = {table.key: state.tables[table.key] for table in TABLES if table.key in state.tables}
    return replace(view, play=play, tables={**view.tables, **own})
