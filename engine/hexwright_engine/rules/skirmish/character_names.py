"""What characters, and the shipped library's types of them, are called."""

import re

from hexwright_engine.model.state import State, Unit
from hexwright_engine.text import N_, _

TYPE_NAMES = {
    "lantern-guard": N_("Lantern guard"),
    "lantern-captain": N_("Lantern captain"),
    "lantern-marksman": N_("Lantern marksman"),
    "lantern-scout": N_("Lantern scout"),
    "lantern-pathfinder": N_("Lantern pathfinder"),
    "lantern-shieldbearer": N_("Lantern shieldbearer"),
    "lantern-envoy": N_("Lantern envoy"),
    "lantern-duellist": N_("Lantern duellist"),
    "lantern-abbess": N_("Lantern abbess"),
    "tithe-collector": N_("Tithe collector"),
    "tithe-bailiff": N_("Tithe bailiff"),
    "tithe-lurker": N_("Tithe lurker"),
    "tithe-shade": N_("Tithe shade"),
    "tithe-smuggler": N_("Tithe smuggler"),
    "tithe-wisp": N_("Tithe wisp"),
    "tithe-swarmkeeper": N_("Tithe swarmkeeper"),
    "tithe-hexer": N_("Tithe hexer"),
    "tithe-reaper": N_("Tithe reaper"),
}
_NUMBER = re.compile(r"[0-9]+$")


def character_name(state: State, unit: Unit) -> str:
    """Return a character's name, with its number if another character has the same name."""
    name, number = _plain_name(state, unit), _number(unit)
    namesakes = [
        other
        for other in state.units.values()
        if other.kind == unit.kind and other.id != unit.id and _plain_name(state, other) == name
    ]
    if not namesakes:
        return name
    if any(_number(other) == number and other.side != unit.side for other in namesakes):
        number = f"{state.side_title(unit.side)} {number}"
    return f"{name} ({number})"


def _number(unit: Unit) -> str:
    digits = _NUMBER.search(unit.id)
    return digits[0] if digits else unit.id


def _plain_name(state: State, unit: Unit) -> str:
    """Return its own name; else its id, if that is a name and not a number; else its type's."""
    if own := unit.values.get("name"):
        return str(own)
    if not (unit.type and _NUMBER.search(unit.id)):
        return unit.id
    if of_type := state.types[unit.type].values.get("name"):
        return str(of_type)
    return _(TYPE_NAMES[unit.type]) if unit.type in TYPE_NAMES else unit.type
