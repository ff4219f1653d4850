"""Bringing pilots from earlier missions into a new one."""

from collections.abc import Sequence
from itertools import count

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.pilots.assignment import (
    assign_pilot,
    can_reassign,
    roster,
    with_roster,
)
from hexwright_engine.rules.air.pilots.records import PilotRecord, pilot_name, records_of
from hexwright_engine.rules.air.tables import PILOTS
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.text import _


def import_pilots(state: State, earlier: State) -> Edit:
    """Return an edit that adds the pilots of a finished mission, or of any file with a roster.

    Each takes the aircraft whose pilot has the same name.
    """
    if not can_reassign(state):
        raise InvalidValue(_("Pilots cannot change aircraft once the mission is on."), rule="A38")
    if earlier.rules != state.rules or not (records := records_of(earlier)):
        raise InvalidValue(_("That file has no pilots."), rule="A38")
    if not can_reassign(earlier) and TurnState.of(earlier).winners is None:
        raise InvalidValue(_("That mission is not over, so its pilots are not back."), rule="A38")
    aircraft_by_pilot = {pilot_name(state, unit): unit for unit in state.units.values()}
    entries = {
        pilot.name: {**pilot.table_entry(), "side": _side_for(state, earlier, pilot.side)}
        for pilot in records
    }
    state = with_roster(state, {**roster(state), **entries})
    for record in records:
        if record.can_fly and record.name in aircraft_by_pilot:
            state = assign_pilot(state, record.name, aircraft_by_pilot[record.name])
    return make_edit(state, "table", name=_(PILOTS.label))


def _side_for(state: State, earlier: State, side: str) -> str:
    """Return the same side if this mission has it, or else the first with the same role."""
    old = earlier.side(side)
    alike = (each.id for each in state.sides if old and each.role == old.role)
    return side if state.side(side) else next(alike, "")


def assign_all_pilots(state: State, earlier: Sequence[State]) -> State:
    """Return the state with a pilot in every aircraft: each side's best veterans, then new ones."""
    latest: dict[str, PilotRecord] = {}
    away = set()
    for mission in earlier:
        for record in records_of(mission):
            if record.unit or record.name not in latest:
                latest[record.name] = record
            if record.unit and TurnState.of(mission).winners is None:
                away.add(record.name)
    here = [each for each in latest.values() if state.side(each.side) and each.name not in away]
    state = with_roster(state, {each.name: each.table_entry() for each in here})
    ready = sorted(
        (r for r in here if r.can_fly), key=lambda r: (-r.piloting, -r.kills, -r.missions)
    )
    planes = [unit for unit in state.sorted_units() if unit.kind == "aircraft"]
    planes.sort(key=lambda unit: -KINDS["aircraft"].values(state, unit)["piloting"])
    for side in state.sides:
        veterans = (each.name for each in ready if each.side == side.id)
        call_signs = (f"{side.name or side.id} {number}" for number in count(1))
        for unit in (unit for unit in planes if unit.side == side.id):
            unused = (
                call_sign
                for call_sign in call_signs
                if call_sign not in latest and call_sign not in roster(state)
            )
            state = assign_pilot(state, next(veterans, "") or next(unused), unit)
    return state
