"""Gaining and losing contacts during a turn, and the events that report it (A34)."""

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


def run_detection(context: AirContext) -> None:
    """Update every side's contacts, and emit an event for each one gained or lost."""
    before, context.state = context.state, update_contacts(context.current_state())
    for name, sides in _contacts_only_in(context.state, before).items():
        at = context.state.units[name].at
        context.emit_to(tuple(sides), "detected", unit=name, at=at, sides=sides)
    for name, sides in _contacts_only_in(before, context.state).items():
        context.emit_to(tuple(sides), "lost", unit=name, sides=sides)


def _contacts_only_in(state: State, other: State) -> dict[str, list[str]]:
    """Return each contact of `state`, with the sides that do not know of it in `other`."""
    contacts: dict[str, list[str]] = {}
    for side in state.sides:
        for name in state.contacts.get(side.id, ()):
            if not knows(other, side.id, name):
                contacts.setdefault(name, []).append(side.id)
    return contacts


@contextmanager
def tracking_move(context: AirContext, name: str) -> Iterator[None]:
    """Wrap a unit's move, and hide the move from the other team if it loses the contact."""
    first = len(context.events)
    may_fade = (
        context.options.contacts_fade
        and active_combatant(context.state, name) is not None
        and name not in context.turn_state.engaged_units()
    )
    yield
    if not may_fade or is_detectable(context.state, name):
        return
    state = reveal(context.state, name, known=False)
    still = witnesses(state, name)
    if lost := tuple(side for side in witnesses(context.state, name) if side not in still):
        context.events[first:] = [
            replace(event, audience=tuple(side for side in event.audience if side in still))
            for event in context.events[first:]
        ]
        context.emit_to(lost, "lost", unit=name, sides=lost)
        if trail := state.trails.get(name):
            state = replace(state, trails={**state.trails, name: replace(trail, seen_by=still)})
        context.state = state
