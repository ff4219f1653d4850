"""Typed, read-only copies of units, with their values resolved for the rules to use."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.fields import defaults
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.state_cache import cached_for_last_state
from hexwright_engine.rules.air.unit_kinds import KINDS, MAX_SUBSONIC_SPEED, is_enemy
from hexwright_engine.text import natural_sort_key

_MAX_ONE_SIDE_MANOEUVRE = 5  # A8


class Combatant(Struct, frozen=True, kw_only=True):
    """An aircraft or ground unit, with its own values, its type's and the defaults merged."""

    id: str
    side: str
    at: Cell
    enemy: bool
    """Whether it is on the enemy team. Players and allies make up the other team."""
    health: int
    destroyed: bool
    absent: bool
    """Whether it has left the mission or has yet to arrive."""
    radar: int
    traits: list[str]

    @property
    def is_active(self) -> bool:
        """Whether it is on the map and not destroyed."""
        return not (self.destroyed or self.absent)

    @property
    def has_left(self) -> bool:
        """Whether it is an aircraft that has left the battle for good (A16)."""
        return isinstance(self, Aircraft) and self.withdrawn


class Aircraft(Combatant, frozen=True, kw_only=True):
    """An aircraft, with its pilot's values and its bot's task."""

    facing: int
    altitude: int
    speed: int
    stalled: bool
    luck: int
    piloting: int
    speeds: tuple[int, int]
    manoeuvre: int
    acceleration: int
    ceiling: int
    ew: int
    electronics: int
    stores: dict[str, int]
    used: dict[str, int]
    withdrawn: bool
    task: str
    task_units: list[str]
    task_at: Cell | None = None

    @property
    def supersonic(self) -> bool:
        return self.speed > MAX_SUBSONIC_SPEED

    @property
    def can_turn_sharply(self) -> bool:
        """Whether it may turn two sides after a hex, at its present speed and above altitude 1."""
        return self.manoeuvre > _MAX_ONE_SIDE_MANOEUVRE and not self.supersonic


class Battery(Struct, frozen=True):
    """An AA unit's gun or SAM."""

    ceiling: int
    range: int | tuple[int, int]
    accuracy: int
    damage: int
    guidance: str = ""

    @property
    def range_limits(self) -> tuple[int, int]:
        """The shortest and the longest range."""
        return (0, self.range) if isinstance(self.range, int) else self.range


class GroundUnit(Combatant, frozen=True, kw_only=True):
    """A ground target, or an AA unit if it has batteries."""

    armoured: bool
    countermeasure: int
    route: list[Cell]
    """The hexes that it has still to make for, in turn."""
    speed: int
    shots: int = 0
    gun: Battery | None = None
    sam: Battery | None = None

    @property
    def batteries(self) -> list[Battery]:
        return [battery for battery in (self.gun, self.sam) if battery]


_BATTERY_DEFAULTS = {f.key: defaults(f.fields) for f in KINDS["aa"].fields if f.shape == "group"}


def combatant_of(state: State, unit: Unit) -> Aircraft | GroundUnit:
    """Return the combatant for a unit of one of this game's kinds."""
    values = KINDS[unit.kind].values(state, unit)
    values.update(id=unit.id, side=unit.side, at=unit.at, enemy=is_enemy(state, unit))
    values["absent"] = values.get("withdrawn", False) or values["arrives"] > state.turn
    if unit.kind == "aircraft":
        return msgspec.convert(values, Aircraft)
    for key, default_values in _BATTERY_DEFAULTS.items():
        values[key] = {**default_values, **values[key]} if values.get(key) else None
    return msgspec.convert(values, GroundUnit)


def aircraft_of(state: State, name: str) -> Aircraft:
    """Return the combatant for a unit that is known to be an aircraft."""
    combatant = combatant_of(state, state.units[name])
    assert isinstance(combatant, Aircraft)
    return combatant


def all_combatants(state: State) -> list[Aircraft | GroundUnit]:
    """Return every combatant, the destroyed and the absent too."""
    return [combatant_of(state, unit) for unit in state.units.values() if unit.kind in KINDS]


@cached_for_last_state
def active_combatants(state: State) -> Sequence[Aircraft | GroundUnit]:
    """Return every combatant that is on the map and not destroyed."""
    return [combatant for combatant in all_combatants(state) if combatant.is_active]


def active_combatant(state: State, name: str) -> Aircraft | GroundUnit | None:
    """Return the named combatant, or None if it is missing, absent or destroyed."""
    unit = state.units.get(name)
    combatant = combatant_of(state, unit) if unit and unit.kind in KINDS else None
    return combatant if combatant and combatant.is_active else None


def acting_order(combatant: Combatant) -> tuple[object, ...]:
    """Return a sort key: higher piloting first, then higher luck, then unit id (A6)."""
    if isinstance(combatant, Aircraft):
        return -combatant.piloting, -combatant.luck, natural_sort_key(combatant.id)
    return 0, 0, natural_sort_key(combatant.id)
