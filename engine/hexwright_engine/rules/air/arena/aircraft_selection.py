"""Choosing a party's aircraft types and stores from its army list."""

from typing import Any

from hexwright_engine.model.fields import Values
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.ruleset.engagements import Party, name_words
from hexwright_engine.ruleset.rosters import Pick

AIRCRAFT_PER_SIZE = 2
DEFAULT_TYPE = "Kestrel"
BETTER_TYPE_POINTS = 150
"""The points from which an army list's entry gets its slot's better type."""
_MAX_EW = next(int(field.high) for field in KINDS["aircraft"].fields if field.key == "ew")
SCOUT_EW_BONUS = 4
"""A scout's extra EW, since it must fly through the defenders' missiles and survive."""
_FULL_LOAD = 4
"""The number of stores up to which an aircraft is filled."""
_BY_SLOT = {
    "hq": ("Kestrel", "Stoat"),
    "troops": ("MiG-21M", "Kestrel"),
    "elite": ("Kestrel", "Jackdaw"),
    "fast": ("MiG-21M", "Stoat"),
    "heavy": ("Jackdaw", "Lurcher"),
}
"""The ordinary type and the better one for each slot of an army list."""


def types_for(party: Party, library: State) -> list[str]:
    """Return a type name for each of a party's aircraft, or "" where the library lacks the type."""
    named = [(_type_named_in(pick, library), pick) for pick in party.picks]
    choices = [(name or _type_for_slot(pick), max(1, pick.points)) for name, pick in named]
    # If the list names any aircraft types, its other entries are ignored.
    flying = [choice for choice, (name, _pick) in zip(choices, named, strict=True) if name]
    choices = flying or [choice for choice in choices if choice[0]] or [(DEFAULT_TYPE, 1)]
    counts = [0] * len(choices)
    type_names = []
    # Aircraft are shared out in proportion to points, by the Sainte-Laguë method.
    for _slot in range(AIRCRAFT_PER_SIZE * party.size):
        best = max(range(len(choices)), key=lambda i: choices[i][1] / (2 * counts[i] + 1))
        counts[best] += 1
        type_names.append(choices[best][0])
    return [name if name in library.types else "" for name in type_names]


def _words(text: str) -> str:
    return f" {' '.join(name_words(text))} "


def _type_named_in(pick: Pick, library: State) -> str:
    """Return the aircraft type that an entry's name contains, as in "2 Kestrels"."""
    matches = [
        name
        for name, each in library.types.items()
        if each.kind == "aircraft" and _words(name) in _words(pick.name)
    ]
    return max(matches, key=len, default="")


def _type_for_slot(pick: Pick) -> str:
    return _BY_SLOT.get(pick.slot, ("", ""))[pick.points >= BETTER_TYPE_POINTS]


def _values(library: State, type_name: str) -> Values:
    return KINDS["aircraft"].values(library, Unit("", "aircraft", (0, 0), type=type_name))


def scout_ew(library: State, type_name: str) -> int:
    """Return a type's EW with the scout's bonus."""
    own: int = _values(library, type_name)["ew"]
    return min(own + SCOUT_EW_BONUS, _MAX_EW)


def stores_for(library: State, type_name: str, *, strikes: bool) -> Values:
    """Return the type's own stores that suit the task, topped up with the default store for it."""
    values = _values(library, type_name)
    known = library.tables.get("stores", {})
    own: dict[str, Any] = {
        name: count
        for name, count in values["stores"].items()
        if (known[name].get("type") != "air-missile") == strikes
    }
    default_store = "bomb" if strikes else "heat-seeker"
    spare = min(_FULL_LOAD, values["hardpoints"]) - sum(own.values())
    if spare > 0 and default_store in known:
        own[default_store] = own.get(default_store, 0) + spare
    return own
