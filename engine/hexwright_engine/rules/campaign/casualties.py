"""Works out from events which armies were destroyed, and where.

Armies are followed by their hexes, since a name passes to a new army once it is free. One that
joins another shares its fate; a part that splits off is a new army.
"""

from hexwright_engine.model.events import Event
from hexwright_engine.model.results import Casualty
from hexwright_engine.model.state import State

_MARCHES = {"moved": "to", "took": "to", "merged": "to", "retreated": "to", "conquered": "at"}
"""The codes of the events that move an army, each with the key of its destination."""


def destroyed_armies(start: State, events: list[Event]) -> list[Casualty]:
    """Return the armies that these events destroyed, each with its names in `start`."""
    armies = {unit.at: [unit.id] for unit in start.units.values() if unit.kind == "army"}
    casualties = []
    for event in events:
        code = event.code.removeprefix("campaign.")
        # The event has a unit only if the whole army moves.
        if code in _MARCHES and event["unit"]:
            names = armies.pop(event.cell("start"), [])
            armies.setdefault(event.cell(_MARCHES[code]), []).extend(names)
        elif code == "trapped" or (code == "losses" and not event["left"]):
            at = event.cell("at")
            casualties.append(Casualty(event["side"], at, tuple(armies.pop(at, ()))))
    return casualties
