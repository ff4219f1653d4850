"""What characters, and the shipped library's types of them, are called."""

import re
from collections import defaultdict
from collections.abc import Mapping

from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.state_cache import cached_for_last_state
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
_WORD = re.compile(r"[^\W\d_]+")
_MOST_LETTERS = 3
_EDITORS_ID = re.compile(r"C[0-9]+")
"""The id that a character gets as it is placed. As a name, it would read as a square."""
_NAMELESS = N_("Character")


@cached_for_last_state
def _by_name(state: State) -> Mapping[tuple[str, str], list[tuple[Unit, str]]]:
    """Return the units, each with its number, grouped by their kind and name."""
    groups = defaultdict(list)
    for unit in state.units.values():
        groups[unit.kind, _untranslated_name(state, unit)].append((unit, _number(unit)))
    return groups


def character_name(state: State, unit: Unit) -> str:
    """Return a character's name, with its number if another character could have the same name."""
    name, number = _untranslated_name(state, unit), _number(unit)
    group, is_type = (unit.kind, name), name == unit.type
    if is_type and name in TYPE_NAMES:
        name = _(TYPE_NAMES[name])
    elif name == _NAMELESS:
        name = _(_NAMELESS)
    if state.rules != "skirmish":
        # Other rules may hide its namesakes, and a number must not give them away.
        return f"{name} ({number})" if is_type else name
    namesakes = [(other, n) for other, n in _by_name(state).get(group, ()) if other.id != unit.id]
    if not namesakes:
        return name
    if any(n == number and other.side != unit.side for other, n in namesakes):
        number = f"{state.side_title(unit.side)} {number}"
    return f"{name} ({number})"


class _Initials:
    """The initials of a state's characters. The latest are kept for the next call."""

    def __init__(self) -> None:
        self._latest: tuple[State, dict[tuple[str, str], str]] | None = None

    def of(self, state: State, unit: Unit) -> str:
        name, latest = character_name(state, unit), self._latest
        # By the name too, which changes with the language.
        if latest is None or latest[0] is not state or (unit.id, name) not in latest[1]:
            self._latest = latest = state, _distinct_initials(state, unit.kind)
        return latest[1].get((unit.id, name)) or _possible_initials(name, unit)[0]


_INITIALS = _Initials()


def initials(state: State, unit: Unit) -> str:
    """Return what a token shows: its name's number, or else letters that no other token has."""
    return _INITIALS.of(state, unit)


def _distinct_initials(state: State, kind: str) -> dict[tuple[str, str], str]:
    """Return the initials by id and name. The first character to want some letters gets them."""
    chosen, taken = {}, set[str]()
    for unit in (each for each in state.sorted_units() if each.kind == kind):
        name = character_name(state, unit)
        possible = _possible_initials(name, unit)
        text = next((each for each in possible if each.casefold() not in taken), possible[0])
        chosen[unit.id, name] = text
        taken.add(text.casefold())
    return chosen


def _possible_initials(name: str, unit: Unit) -> list[str]:
    """Return the ways to shorten a display name, the best first.

    A letter is not joined to a number, since that would read as a square.
    """
    if len(name) <= _MOST_LETTERS:
        return [name]
    number = _number(unit)
    if number.isdecimal() and name.removesuffix(")").endswith(number):
        return [number[-_MOST_LETTERS:]]
    if not (words := _WORD.findall(name)):
        return [name[:1]]
    first, last = words[0][0].upper(), words[-1]
    usual = first + last[0].upper() if len(words) > 1 else last[:2].capitalize()
    return [usual, *(usual + letter.lower() for letter in last[1 if words[1:] else 2 :])]


def _number(unit: Unit) -> str:
    digits = _NUMBER.search(unit.id)
    return digits[0] if digits else unit.id


def _untranslated_name(state: State, unit: Unit) -> str:
    """Return its own name; else its id, if that is a name and not a number; else its type's."""
    if own := unit.values.get("name"):
        return str(own)
    if not unit.type and _EDITORS_ID.fullmatch(unit.id):
        return _NAMELESS
    if not (unit.type and _NUMBER.search(unit.id)):
        return unit.id
    return str(state.types[unit.type].values.get("name") or unit.type)
