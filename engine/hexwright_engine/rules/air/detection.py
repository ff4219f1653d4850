"""Which units can detect which, and what each side knows (A18, A34, A35)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import PUBLIC, State, Unit
from hexwright_engine.rules.air.combatants import (
    Aircraft,
    Combatant,
    active_combatants,
    combatant_of,
)
from hexwright_engine.rules.air.hill_masking import board_with_hills
from hexwright_engine.rules.air.options import Options, options_of
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import KINDS, is_enemy, team_sides
from hexwright_engine.text import natural_sort_key

if TYPE_CHECKING:
    from hexwright_engine.board.sight import Sight

VISUAL_RANGE = 3


def in_sector(grid: Grid, at: Cell, facing: int, cell: Cell, degrees: int) -> bool:
    """Return whether a hex is in the forward sector, of 60 or 120 degrees (A18)."""
    (q0, r0), (q1, r1) = grid.to_axial(at), grid.to_axial(cell)
    dq, dr = q1 - q0, r1 - r0
    (lq, lr), (rq, rr) = (grid.directions[grid.turned(facing, side) - 1] for side in (-1, 1))
    # How many steps along the row to the left, and along the row to the right, lead there.
    left, right = dq * rr - dr * rq, dr * lq - dq * lr
    if left < 0 or right < 0 or left == right == 0:
        return False
    return degrees == 120 or (left <= 2 * right and right <= 2 * left)


class _MaskingCache:
    """A cache of lines of sight for each altitude, kept for the most recently used board."""

    def __init__(self) -> None:
        self._cached: tuple[Board | None, dict[int, Sight], dict[object, bool]] = None, {}, {}

    def hidden(self, board: Board, plane: Cell, altitude: int, unit: Cell, level: int) -> bool:
        """Return whether terrain or a hill is in the way. `level` is the metres in a level."""
        from hexwright_engine.board.sight import Sight  # Slow to import.

        cached_for, sights, answers = self._cached
        if board is not cached_for:
            sights, answers = {}, {}
            self._cached = board, sights, answers
        if altitude not in sights:
            sights[altitude] = Sight(board, height=altitude)
        hidden = sights[altitude].line(plane, unit) is None
        if hidden or not board.heights:
            return hidden
        if (question := (plane, altitude, unit, level)) not in answers:
            hilly = board_with_hills(board, *question)
            answers[question] = bool(hilly and not Sight(hilly, height=altitude).line(plane, unit))
        return answers[question]


_MASKING_CACHE = _MaskingCache()


def is_masked(board: Board, options: Options, one: Combatant, other: Combatant) -> bool:
    """Return whether terrain hides an aircraft and a ground unit from each other (A35)."""
    planes = [combatant for combatant in (one, other) if isinstance(combatant, Aircraft)]
    if not options.terrain_masking or len(planes) != 1:
        return False
    plane, unit = planes[0], other if planes[0] is one else one
    return _MASKING_CACHE.hidden(board, plane.at, plane.altitude, unit.at, options.level_metres)


def can_detect(board: Board, options: Options, watcher: Combatant, target: Combatant) -> bool:
    """Return whether one unit detects another, by eye or by radar (A34)."""
    near = _in_detection_range(board.grid, watcher, target, options.sector)
    return near and not is_masked(board, options, watcher, target)


def _in_detection_range(grid: Grid, watcher: Combatant, target: Combatant, sector: int) -> bool:
    low = isinstance(target, Aircraft) and target.altitude <= 2
    distance = grid.distance(watcher.at, target.at) + low
    if distance <= VISUAL_RANGE:
        return True
    if distance > watcher.radar:
        return False
    if isinstance(watcher, Aircraft):
        return in_sector(grid, watcher.at, watcher.facing, target.at, sector)
    return True


def detectable_units(state: State, by_enemy: bool) -> set[str]:
    """Return the other team's units that this team can detect now."""
    options, combatants = options_of(state), active_combatants(state)
    watchers = [combatant for combatant in combatants if combatant.enemy == by_enemy]
    # With blocks as wide as the longest range, only the nine around a target can detect it.
    width = max([VISUAL_RANGE, *(watcher.radar for watcher in watchers)])
    blocks: dict[Cell, list[Combatant]] = defaultdict(list)
    for watcher in watchers:
        blocks[watcher.at[0] // width, watcher.at[1] // width].append(watcher)

    def watchers_near(target: Combatant) -> Iterator[Combatant]:
        column, row = target.at[0] // width, target.at[1] // width
        for across, down in product((-1, 0, 1), repeat=2):
            yield from blocks.get((column + across, row + down), ())

    return {
        target.id
        for target in combatants
        if target.enemy != by_enemy
        and any(can_detect(state.board, options, each, target) for each in watchers_near(target))
    }


def is_detectable(state: State, name: str) -> bool:
    """Return whether the other team can detect this unit where it is now."""
    options, target = options_of(state), combatant_of(state, state.units[name])
    watchers = (
        combatant for combatant in active_combatants(state) if combatant.enemy != target.enemy
    )
    return any(can_detect(state.board, options, watcher, target) for watcher in watchers)


def update_contacts(state: State) -> State:
    """Return the state with each side's contacts updated. A team shares its contacts."""
    fade = options_of(state).contacts_fade
    engaged = TurnState.of(state).engaged_units()
    detectable = {enemy: detectable_units(state, enemy) for enemy in (False, True)}
    wrecks = {unit.id for unit in state.units.values() if unit.values.get("destroyed")}
    contacts = {}
    for side in state.sides:
        kept = set(state.contacts.get(side.id, ()))
        known = detectable[side.role == "enemy"] | (kept & (wrecks | engaged) if fade else kept)
        contacts[side.id] = tuple(sorted(known, key=natural_sort_key))
    return replace(state, contacts=contacts)


def known_units(state: State, viewer: str) -> Mapping[str, Unit]:
    """Return the units that a side, or the public, knows of."""
    if viewer == state.viewer:
        return state.units
    if viewer == PUBLIC:
        known_by_side = [known_units(state, side) for side in state.player_sides()]
        return {
            name: unit
            for name, unit in state.units.items()
            if all(name in known for known in known_by_side)
            and (known_by_side or _is_known_to_all(state, unit))
        }
    return known_among(state, viewer, state.units)


def known_among(state: State, viewer: str, names: Iterable[str]) -> Mapping[str, Unit]:
    """Return those of these units that a side knows of."""
    units = {name: state.units[name] for name in names}
    if viewer == state.viewer:
        return units
    side = state.side(viewer)
    enemy = side is not None and side.role == "enemy"
    contacts = {*state.contacts.get(viewer, ()), *_named_in_goals(state, enemy)}
    if not state.started:
        contacts |= detectable_units(state, enemy)
    return {
        name: unit
        for name, unit in units.items()
        if name in contacts or is_enemy(state, unit) == enemy or _is_known_to_all(state, unit)
    }


def _is_known_to_all(state: State, unit: Unit) -> bool:
    """Return whether every side knows of a unit. Plain counters are never hidden."""
    if unit.kind not in KINDS:
        return True
    values = KINDS[unit.kind].values(state, unit)
    return bool(values["detected"] and values["arrives"] <= state.turn)


def _named_in_goals(state: State, enemy: bool) -> set[str]:
    """Return the units that a team's goals name, which it knows from its briefing."""
    team = team_sides(state, enemy=enemy)
    goals = state.tables.get("goals", {}).values()
    return {name for goal in goals if goal.get("side") in team for name in goal.get("units", ())}


def can_be_hidden(state: State, name: str) -> bool:
    """Return whether a unit is neither named in the other team's goals nor in a dogfight."""
    briefed = _named_in_goals(state, not is_enemy(state, state.units[name]))
    return name not in briefed and not TurnState.of(state).dogfight_of(name)


def reveal(state: State, name: str, *, known: bool = True) -> State:
    """Return the state with a unit added to the other team's contacts, or removed from them."""
    contacts = dict(state.contacts)
    for side in team_sides(state, enemy=not is_enemy(state, state.units[name])):
        others = set(contacts.get(side, ())) - {name}
        contacts[side] = tuple(sorted(others | {name} if known else others, key=natural_sort_key))
    return replace(state, contacts=contacts)


def witnesses(state: State, *names: str) -> tuple[str, ...]:
    """Return the sides that know of all these units."""
    return tuple(
        side.id for side in state.sides if all(knows(state, side.id, name) for name in names)
    )


def knows(state: State, side_id: str, name: str) -> bool:
    """Return whether a side knows of a unit, in a game that has begun."""
    side, unit = state.side(side_id), state.units[name]
    if side and (side.role == "enemy") == is_enemy(state, unit):
        return True
    if name in state.contacts.get(side_id, ()) or _is_known_to_all(state, unit):
        return True
    return side is not None and name in _named_in_goals(state, side.role == "enemy")
