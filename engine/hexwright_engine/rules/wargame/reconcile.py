"""Brings a wargame's trays and turn state back into line after a GM's edit."""

from msgspec.structs import replace

from hexwright_engine.model.dice import Dice
from hexwright_engine.model.state import GM, REINFORCEMENTS, State, Unit
from hexwright_engine.rules.wargame import combat
from hexwright_engine.rules.wargame.context import WargameContext
from hexwright_engine.rules.wargame.options import options_of
from hexwright_engine.rules.wargame.unit_kinds import FORMATION
from hexwright_engine.ruleset.core import Outcome


def _in_its_tray(before: State, after: State, unit: Unit) -> Unit:
    """Return a formation in the tray that its turn of arrival calls for (W16)."""
    old, arrives = before.units.get(unit.id), FORMATION.values(after, unit)["arrive"]
    if arrives and not unit.tray:
        was_placed = old is not None and old.tray
        return unit.with_values(arrive=0) if was_placed else replace(unit, tray=REINFORCEMENTS)
    arrived = old and old.kind == FORMATION.id and FORMATION.values(before, old)["arrive"]
    if arrived and not arrives and unit.tray == REINFORCEMENTS:
        return replace(unit, tray="")
    return unit


def reconcile_edit(before: State, after: State) -> Outcome:
    """Return the edited state with its reinforcements in their tray, and no impossible task."""
    formations = {u.id: u for u in after.units.values() if u.kind == FORMATION.id}
    placed = (_in_its_tray(before, after, unit) for unit in formations.values())
    if changed := [unit for unit in placed if unit is not formations[unit.id]]:
        after = after.with_units(*changed)
    if not after.play:
        return Outcome(after, [])
    context = WargameContext(after, Dice(0), frozenset([GM]))  # Nothing here rolls.
    turn_state = context.turn_state
    if turn_state.side and not after.side(turn_state.side):
        turn_state.side, turn_state.phase = "", 0
    turn_state.phase = min(turn_state.phase, len(options_of(after).phases) - 1)
    turn_state.acted = [name for name in turn_state.acted if name in formations]
    turn_state.queue = [t for t in turn_state.queue if t.side == GM or after.side(t.side)]
    for task in turn_state.queue:
        task.units = [name for name in task.units if name in formations]
    combat.run_queue(context)
    return context.outcome()
