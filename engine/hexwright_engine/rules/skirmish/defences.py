"""Bunkers and low walls: counters until they are built, and then part of the board (S29)."""

import math

from msgspec.structs import replace

from hexwright_engine.board.board import STANDARD_TERRAIN, Wall
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Counter, CounterStyle
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import FACING, UnitKind
from hexwright_engine.rules.skirmish.position import Position, distance_to_wall
from hexwright_engine.rules.skirmish.unit_kinds import living_characters
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _

_SHAPES = {"bunker": N_("Bunker"), "low-wall": N_("Low wall")}
_ENEMY_CLEARANCE = 4
"""The distance from an enemy within which no defence can be placed."""
_WALL_CLEARANCE = 0.6
"""The least distance from a square's centre to a wall. One along its side, at 0.5, is too near."""


class DefenceKind(UnitKind):
    """The unit kind of a defence that is not built yet."""

    id = "defence"
    name = N_("Fortification")
    fields = (Field("shape", N_("Shape"), "choice", "bunker", choices=_SHAPES, rule="S29"), FACING)

    def display_name(self, state: State, unit: Unit) -> str:
        """Return its shape, with the number that its counter shows."""
        return f"{_(_SHAPES[self.values(state, unit)['shape']])} ({unit.id.rpartition('-')[2]})"

    def counter(self, state: State, unit: Unit) -> Counter:
        values = self.values(state, unit)
        text = unit.id.rpartition("-")[2][:3]
        look = CounterStyle(
            "tile", state.side_colour(unit.side), facing=values["facing"], text=text
        )
        return Counter(unit.id, unit.at, look, _(_SHAPES[values["shape"]]), "", _(self.name))


DEFENCE = DefenceKind()


def unbuilt_defences(state: State) -> list[Unit]:
    """Return the defences that are still counters, in the order of their ids."""
    return sorted((u for u in state.units.values() if u.kind == DEFENCE.id), key=lambda u: u.id)


def _is_bunker(state: State, unit: Unit) -> bool:
    return bool(DEFENCE.values(state, unit)["shape"] == "bunker")


def _low_squares(state: State, unit: Unit) -> list[Cell]:
    """Return the squares that become low objects when the defence is built."""
    grid, facing = state.board.grid, DEFENCE.values(state, unit)["facing"]
    if _is_bunker(state, unit):
        front = facing - (facing - 1) % 2
        return [grid.ahead(unit.at, grid.turned(front, sides)) for sides in (-2, 0, 2)]
    return [grid.ahead(unit.at, grid.turned(facing, 2), steps) for steps in range(-2, 3)]


def footprint(state: State, unit: Unit) -> frozenset[Cell]:
    """Return the squares that a defence covers. Some may be off the map."""
    if not _is_bunker(state, unit):
        return frozenset(_low_squares(state, unit))
    x, y = unit.at
    return frozenset((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))


def placement_error(state: State, unit: Unit) -> str:
    """Return why a defence cannot be where it is, or an empty text if it can."""
    board, cells = state.board, footprint(state, unit)
    if any(cell not in board.grid for cell in cells):
        return _("{unit} would be off the map.").format(unit=unit_name(state, unit))
    blocked = any((terrain := board.terrain_at(cell)) and not terrain.passable for cell in cells)
    walled = (
        distance_to_wall(wall, board.grid.centre(at)) < _WALL_CLEARANCE
        for wall in board.walls.values()
        for at in cells
    )
    taken = (
        cells & footprint(state, other) for other in unbuilt_defences(state) if other.id != unit.id
    )
    if blocked or any(walled) or any(taken):
        message = _("{unit} has no room there: it needs clear ground.")
        return message.format(unit=unit_name(state, unit))
    enemies = (enemy.at for enemy in living_characters(state).values() if enemy.side != unit.side)
    if any(board.grid.distance(at, unit.at) <= _ENEMY_CLEARANCE for at in enemies):
        return _("{unit} would be too near the enemy.").format(unit=unit_name(state, unit))
    if _is_bunker(state, unit) and _walls_off_squares(state, unit):
        return _("{unit} would wall off part of the map.").format(unit=unit_name(state, unit))
    return ""


def _walls_off_squares(state: State, bunker: Unit) -> bool:
    """Return whether building a bunker would leave squares that can no longer be walked to.

    It blocks steps only beside it, so if any square is cut off, one of those is.
    """
    before, after = Position(state).geometry, Position(with_defence_built(state, bunker)).geometry
    return any(
        after.distance(bunker.at, cell) == math.inf and before.distance(bunker.at, cell) < math.inf
        for cell in state.board.grid.within(bunker.at, 2)
    )


def with_defence_built(state: State, unit: Unit) -> State:
    """Return the state with a defence's counter replaced by its walls and terrain."""
    board, cells = state.board, footprint(state, unit)
    terrain = {cell: key for cell, key in board.terrain.items() if cell not in cells}
    terrain |= {cell: "low" for cell in _low_squares(state, unit) if cell in board.grid}
    walls = dict(board.walls)
    if _is_bunker(state, unit):
        x, y = board.grid.centre(unit.at)
        for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
            corner = ((0.5, 1.5), (1.5, 1.5), (1.5, 0.5))
            points = tuple((x + dx * across, y + dy * down) for across, down in corner)
            walls[max(walls, default=0) + 1] = Wall(points)
    terrain_types = {"low": STANDARD_TERRAIN["low"], **board.terrain_types}
    return replace(
        state.with_board(terrain=terrain, walls=walls, terrain_types=terrain_types),
        units={name: each for name, each in state.units.items() if name != unit.id},
        trails={name: each for name, each in state.trails.items() if name != unit.id},
        players=tuple(
            replace(player, units=tuple(name for name in player.units if name != unit.id))
            for player in state.players
        ),
    )
