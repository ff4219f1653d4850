"""What the other sides see of hidden and face-down counters."""

from collections.abc import Mapping

from msgspec.structs import replace

from hexwright_engine.model.state import GM, PUBLIC, State, Unit, bottom_up
from hexwright_engine.rules.free.unit_kinds import PlainCounter
from hexwright_engine.ruleset import registry, stacks
from hexwright_engine.ruleset.views import values_of


def is_counter(unit: Unit) -> bool:
    """Return whether a unit is one of free play's own, and not another game's."""
    return isinstance(registry.kinds()[unit.kind], PlainCounter)


def owners(state: State, unit: Unit) -> tuple[str, ...]:
    """Return the viewers who know all about a counter. A counter of no side is the GM's."""
    if not unit.side:
        return ()
    return (PUBLIC, unit.side) if state.player_sides() == [unit.side] else (unit.side,)


def _is_secret(state: State, unit: Unit, key: str, viewer: str) -> bool:
    of_type = state.types[unit.type].values if unit.type else {}
    is_set = unit.values.get(key, of_type.get(key))
    return bool(is_set) and is_counter(unit) and viewer not in (GM, *owners(state, unit))


class HiddenCounters:
    """Keeps a hidden counter from all but its own side."""

    def visible_units(self, state: State, viewer: str) -> Mapping[str, Unit]:
        units = state.units.items()
        return {name: unit for name, unit in units if not _is_secret(state, unit, "hidden", viewer)}


def mask(state: State, view: State) -> State:
    """Cut from a view what is printed on the other sides' face-down counters."""
    units = dict(view.units)
    for unit in view.units.values():
        if _is_secret(state, unit, "face_down", view.viewer):
            picture = values_of(state, unit)["mask_picture"]
            values = {"face_down": True, "masked": True, "mask_picture": picture}
            units[unit.id] = replace(unit, kind=PlainCounter.id, type="", values=values)
    used = {unit.type for unit in units.values()}
    view = replace(view, units=units, types={k: t for k, t in view.types.items() if k in used})
    # Stacks are numbered afresh, or a gap would show that a counter is hidden in one.
    return stacks.with_stacks(view, bottom_up(u for u in units.values() if not u.tray))
