"""Turns free play's counters into formations when a map takes on the wargame's rules."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from hexwright_engine.model.fields import Values
from hexwright_engine.model.printed_counters import COUNTER, STRENGTH_KEYS
from hexwright_engine.model.state import State, Unit, UnitType
from hexwright_engine.model.unit_kinds import number_of
from hexwright_engine.rules.wargame.unit_kinds import FORMATION
from hexwright_engine.ruleset.capabilities import CounterAdoption


class FormationsFromCounters(CounterAdoption):
    """A counter with a side and strengths becomes a formation. Any other stays as it is."""

    def adopt(self, state: State) -> State:
        types = {
            name: UnitType(FORMATION.id, _converted(each.values))
            for name, each in state.types.items()
            if each.kind == COUNTER and _has_strengths(each.values)
        }
        units = {name: _adopted(state, unit, types) for name, unit in state.units.items()}
        adopted = replace(state, types={**state.types, **types}, units=units)
        changed = [unit for unit in units.values() if unit.kind != state.units[unit.id].kind]
        return adopted.with_units(*_named_apart(adopted, changed))


def _named_apart(state: State, units: list[Unit]) -> Iterator[Unit]:
    """Yield those whose names must change, so that namesakes show a number and no others do."""
    names = [FORMATION.values(state, unit)["name"] for unit in units]
    counts = Counter(names)
    for unit, name in zip(units, names, strict=True):
        if name and counts[name] == 1:
            yield unit.with_values(name=name)
        elif unit.values.get("name"):
            yield unit.with_values(name=f"{name} ({number_of(unit)})")


def _adopted(state: State, unit: Unit, types: dict[str, UnitType]) -> Unit:
    if unit.kind != COUNTER:
        return unit
    values = {**(state.types[unit.type].values if unit.type else {}), **unit.values}
    # A tray would show a formation to all, so a secret counter in one is not given away here.
    is_secret_in_tray = unit.tray and (values.get("face_down") or values.get("hidden"))
    if not (unit.side and _has_strengths(values)) or values.get("destroyed") or is_secret_in_tray:
        return replace(unit, type="", values=values) if unit.type in types else unit
    of_type = types[unit.type].values if unit.type in types else {}
    own = {key: value for key, value in _converted(values).items() if of_type.get(key) != value}
    return replace(unit, kind=FORMATION.id, type=unit.type if of_type else "", values=own)


def _has_strengths(values: Values) -> bool:
    return any(values.get(key) for key in STRENGTH_KEYS)


def _converted(values: Values) -> Values:
    def strengths(prefix: str) -> dict[str, int]:
        numbers = {key: values.get(prefix + key, 0) for key in STRENGTH_KEYS}
        return numbers | {"movement": min(99, numbers["movement"])}

    converted = {key: value for key, value in values.items() if FORMATION.field(key)}
    converted |= strengths("")
    if any((back := strengths("back_")).values()):
        converted["reduced"] = back
    if values.get("face_down"):
        converted["hidden"] = True
    return converted
