"""Gaining and losing contacts as the turn runs, and telling the sides of it (A34)."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import active_combatant
from hexwright_engine.rules.air.context import AirContext
from hexwright_engine.rules.air.detection import (
    is_detectable,
    knows,
    reveal,
    update_contacts,
    witnesses,
)


def run_detection(battle: AirContext) -> None:
    before, battle.state = battle.state, update_contacts(battle.current_state())
    for name, sides in _only_in(battle.state, before).items():
        at = battle.state.units[name].at
        battle.emit_to(tuple(sides), "detected", unit=name, at=at, sides=sides)
    for name, sides in _only_in(before, battle.state).items():
        battle.emit_to(tuple(sides), "lost", unit=name, sides=sides)


def _only_in(state: State, other: State) -> dict[str, list[str]]:
    """Each contact of one state, with the sides that do not know of it in the other."""
    found: dict[str, list[str]] = {}
    for side in state.sides:
        for name in state.contacts.get(side.id, ()):
            if not knows(other, side.id, name):
                found.setdefault(name, []).append(side.id)
    return found


@contextmanager
def tracking_move(battle: AirContext, name: str) -> Iterator[None]:
    """Around a move. If the contact fades with it, the other team learns nothing of the move."""
    first = len(battle.events)
    may_fade = (
        battle.options.contacts_fade
        and active_combatant(battle.state, name) is not None
        and name not in battle.turn_state.engaged_units()
    )
    yield
    if not may_fade or is_detectable(battle.state, name):
        return
    state = reveal(battle.state, name, known=False)
    still = witnesses(state, name)
    if lost := tuple(side for side in witnesses(battle.state, name) if side not in still):
        battle.events[first:] = [
            replace(each, audience=tuple(side for side in each.audience if side in still))
            for each in battle.events[first:]
        ]
        battle.emit_to(lost, "lost", unit=name, sides=lost)
        if trail := state.trails.get(name):
            state = replace(state, trails={**state.trails, name: replace(trail, seen_by=still)})
        battle.state = state
