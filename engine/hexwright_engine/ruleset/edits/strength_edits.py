"""The strengths and sides of all the types of counter, read and changed together."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.edit import Edit, make_edit
from hexwright_engine.model.fields import Values
from hexwright_engine.model.printed_counters import COUNTER, STRENGTH_KEYS
from hexwright_engine.model.state import State
from hexwright_engine.text import _

_BACK_KEYS = tuple(f"back_{key}" for key in STRENGTH_KEYS)


class StrengthRow(NamedTuple):
    """What can be typed for one type of counter."""

    front: str
    """Its strengths, like 4-3-6, or "" for none."""
    back: str
    side: str | None
    """Its counters' side, or None if it has no counters, or they differ."""


def rows_of(state: State) -> dict[str, StrengthRow]:
    """Return a row for each type of counter, by the type's name."""
    sides: dict[str, set[str]] = {}
    for unit in state.units.values():
        sides.setdefault(unit.type, set()).add(unit.side)
    return {
        name: StrengthRow(
            _written(each.values, STRENGTH_KEYS),
            _written(each.values, _BACK_KEYS),
            min(sides[name]) if len(sides.get(name, ())) == 1 else None,
        )
        for name, each in state.types.items()
        if each.kind == COUNTER
    }


def parse(text: str) -> tuple[int, ...]:
    """Return the three numbers in a text like 4-3-6 or 4 3 6, or none for an empty text."""
    if not text.strip():
        return ()
    if not (match := re.fullmatch(r"[-–/\s]+".join([r"(\d\d?)"] * 3), text.strip())):
        message = _("“{text}” is not an attack, a defence and a movement, like 4-3-6.")
        raise InvalidValue(message.format(text=text))
    return tuple(map(int, match.groups()))


def set_rows(state: State, rows: Mapping[str, StrengthRow]) -> Edit:
    """Give these types their strengths, and their counters their sides."""
    types = dict(state.types)
    for name, row in rows.items():
        old = types[name].values.items()
        values = {key: value for key, value in old if key not in (*STRENGTH_KEYS, *_BACK_KEYS)}
        for keys, text in ((STRENGTH_KEYS, row.front), (_BACK_KEYS, row.back)):
            values |= {key: n for key, n in zip(keys, parse(text), strict=False) if n}
        types[name] = replace(types[name], values=values)
    sides = {name: row.side for name, row in rows.items() if row.side is not None}
    units = {key: replace(u, side=sides.get(u.type, u.side)) for key, u in state.units.items()}
    players = tuple(
        replace(player, units=tuple(u for u in player.units if units[u].side == player.side))
        for player in state.players
    )
    return make_edit(replace(state, types=types, units=units, players=players), "strengths")


def _written(values: Values, keys: tuple[str, ...]) -> str:
    numbers = [values.get(key, 0) for key in keys]
    return "-".join(map(str, numbers)) if any(numbers) else ""
