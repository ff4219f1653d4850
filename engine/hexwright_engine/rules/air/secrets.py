"""What a side does not learn even of the units that it has found (A32, A34)."""

from collections.abc import ItemsView, Mapping

from msgspec.structs import replace

from hexwright_engine.model.fields import Values
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.rules.air import deployment
from hexwright_engine.rules.air.disclosure import friendly_sides
from hexwright_engine.rules.air.pilots.names import with_plain_names
from hexwright_engine.rules.air.tables import APPROACHES, FIGURES, GOALS, PILOTS, STORES
from hexwright_engine.rules.air.turn_state import Question, Task, TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.rules.air.weapons import STRATOSPHERIC, is_stratospheric

_TEAM_SECRETS = (
    *("stores", "task", "task_units", "task_at"),
    *("arrives", "traits", "place_near", "route"),
)


def make_view(state: State, view: State) -> State:
    """Finish a view with what its team knows of units, tables and the turn state."""
    friends = friendly_sides(view)
    units = {
        name: _unit(state, view, unit, unit.side in friends) for name, unit in view.units.items()
    }
    types = {
        name: replace(each, values=_without(each.values, "detected", *_TEAM_SECRETS))
        for name, each in view.types.items()
    }
    tables = _visible_tables(state, units, friends)
    view = replace(view, units=units, types=types, tables=tables)
    return replace(view, play=_visible_turn_state(state, view).to_stored())


def _visible_tables(
    state: State, units: Mapping[str, Unit], friends: set[str]
) -> dict[str, Mapping[str, Values]]:
    """Return the tables as a team knows them, given the units that it knows."""

    def entries(table: Table) -> ItemsView[str, Values]:
        return state.tables.get(table.key, {}).items()

    known_stores = {
        name
        for unit in units.values()
        for name in (*unit.values.get("stores", ()), *unit.values.get("used", ()))
    }
    # A pilot is known with the aircraft; those on the ground, only to their own team.
    pilots = {
        name: pilot if set(pilot.get("flies", ())) <= units.keys() else _without(pilot, "flies")
        for name, pilot in entries(PILOTS)
        if pilot.get("side") in friends or units.keys() & pilot.get("flies", ())
    }
    tables = {
        STORES.key: {name: each for name, each in entries(STORES) if name in known_stores},
        FIGURES.key: dict(entries(FIGURES)),
        GOALS.key: {name: each for name, each in entries(GOALS) if each["side"] in friends},
        APPROACHES.key: {
            name: each for name, each in entries(APPROACHES) if each["side"] in friends
        },
        PILOTS.key: with_plain_names(pilots),
    }
    return {key: table for key, table in tables.items() if table}


def _without(values: Values, *keys: str) -> Values:
    return {key: value for key, value in values.items() if key not in keys}


def _unit(state: State, view: State, unit: Unit, friend: bool) -> Unit:
    """Return a unit less the values that only its own team knows, unless it is a `friend`."""
    if unit.kind not in KINDS:
        return unit
    values = KINDS[unit.kind].values(state, unit)
    # Whether the enemy was briefed about a unit is the enemy's secret.
    shown = {
        **_without(unit.values, "detected", *_TEAM_SECRETS),
        "used": values.get("used") or None,
    }
    if friend:
        shown |= {key: values.get(key) or None for key in _TEAM_SECRETS}
        shown["task_units"] = [n for n in shown["task_units"] or () if n in view.units] or None
    else:
        # One that is named in a goal is known before it arrives, and has to look absent.
        waiting = values["arrives"] if values["arrives"] > state.turn else None
        # Traits are the GM's notes, but for the one that is a rule.
        traits = [STRATOSPHERIC] if is_stratospheric(values["traits"]) else None
        shown |= {"detected": True, "arrives": waiting, "traits": traits}
    # In a fixed order, since the order in which they were set tells of what went unseen.
    keys = (field.key for field in KINDS[unit.kind].fields)
    return replace(unit, values={key: shown[key] for key in keys if shown.get(key) is not None})


def _visible_turn_state(state: State, view: State) -> TurnState:
    """Return the viewer's turn state. It starts empty, so a new field is secret until listed."""
    full, goals = TurnState.of(state), view.tables.get("goals", {})
    own = {name for name, unit in view.units.items() if unit.side == view.viewer}
    question = full.question
    if question and question.who != view.viewer:
        question = Question(question.who, "hidden")
    return TurnState(
        group=full.group,
        done=full.done,
        moves={name: order for name, order in full.moves.items() if name in own},
        attacks={name: orders for name, orders in full.attacks.items() if name in own},
        evades={name: order for name, order in full.evades.items() if name in own},
        queue=[Task(task.phase) for task in full.queue[:1]],
        question=question,
        missiles=[each for each in full.missiles if each.target in view.units],
        dogfights=[fight for fight in full.dogfights if all(n in view.units for n in fight)],
        modifiers=[
            replace(each, test="")
            for each in full.modifiers
            if not each.hidden and each.unit in view.units
        ],
        ejections={
            name: result
            for name, result in full.ejections.items()
            if full.winners is not None and name in view.units
        },
        kills={
            name: seen
            for name, victims in full.kills.items()
            if name in view.units and (seen := [each for each in victims if each in view.units])
        },
        fates={name: fate for name, fate in full.fates.items() if name in view.units},
        setting_up=[side for side in deployment.sides_setting_up(state) if side != view.viewer],
        reached={name: units for name, units in full.reached.items() if name in goals},
        goals={name: status for name, status in full.goals.items() if name in goals},
        winners=full.winners,
    )
