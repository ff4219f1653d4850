"""The characters' positions on the board, and the distances and routes between them."""

import copy
import math
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.board.board import Wall
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.board.path_search import PathSearch
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.bonuses import Bonuses
from hexwright_engine.rules.skirmish.geometry import geometry_of
from hexwright_engine.rules.skirmish.options import options_of
from hexwright_engine.rules.skirmish.own_abilities import OWN_ABILITIES
from hexwright_engine.rules.skirmish.turn_state import Modifier, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character, living_characters

_RouteCost = tuple[int, int, int, tuple[Cell, ...]]
"""A route's cost, attacks of opportunity, steps and squares. Fewer steps keep a path straight."""


class Route(NamedTuple):
    """The squares of a move, including its start, and what the move costs."""

    cost: int
    path: tuple[Cell, ...]


def distance_to_wall(wall: Wall, point: Point) -> float:
    """Return the distance in squares from a point to the nearest part of a wall."""

    def distance(start: Point, end: Point) -> float:
        dx, dy = end[0] - start[0], end[1] - start[1]
        along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
        along = min(1.0, max(0.0, along))
        return math.dist(point, (start[0] + along * dx, start[1] + along * dy))

    return min((distance(*ends) for ends in pairwise(wall.points)), default=math.inf)


class Position:
    """The living characters on the board: all that sight, cover and movement depend on."""

    def __init__(self, state: State, modifiers: Mapping[str, Modifier] | None = None) -> None:
        """Take the characters from a state. `modifiers` replace those that it has stored."""
        self.state, self.options = state, options_of(state)
        self.geometry = geometry_of(state.board, self.options.diagonal)
        self.characters = self._cards = living_characters(state)
        if modifiers is None:
            modifiers = TurnState.of(state).modifiers if "modifiers" in state.play else {}
        self.bonuses = Bonuses(state, self.geometry, modifiers)
        self._has_bonuses = bool(modifiers) or OWN_ABILITIES.key in state.tables
        self._moved = {name for name, trail in state.trails.items() if trail.turn == state.turn}
        if self._has_bonuses:
            self.characters = self.bonuses.applied(self._cards, self._moved)
        self._stealth_range = power_of(state, "stealth").range
        self._commanded = {
            (each.side, each.commands.casefold()) for each in self.characters.values()
        }

    def with_moved(self, name: str, to: Cell) -> "Position":
        """Return a copy in which one character is on another square."""
        moved = copy.copy(self)
        mover = self._cards[name]
        moved.characters = moved._cards = {**self._cards, name: replace(mover, at=to)}
        if self._has_bonuses:
            moved._moved = self._moved if to == mover.at else {*self._moved, name}
            only = "" if self.bonuses.affects_others(mover) else name
            changed = self.bonuses.applied(moved._cards, moved._moved, only)
            moved.characters = {**self.characters, **changed}
        for cached in ("occupied", "_by_square"):
            moved.__dict__.pop(cached, None)
        return moved

    @cached_property
    def occupied(self) -> frozenset[Cell]:
        return frozenset(each.at for each in self.characters.values())

    @cached_property
    def _by_square(self) -> dict[Cell, list[tuple[int, Character]]]:
        """The characters on each square, with their places in `characters`."""
        squares: dict[Cell, list[tuple[int, Character]]] = {}
        for index, each in enumerate(self.characters.values()):
            squares.setdefault(each.at, []).append((index, each))
        return squares

    def adjacent_enemies(self, of: Character, cell: Cell) -> list[Character]:
        """Return a character's enemies who are adjacent to a square, in the order of `enemies`."""
        (x, y), squares = cell, self._by_square
        around = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        return [
            each
            for _index, each in sorted(entry for at in around for entry in squares.get(at, ()))
            if each.side != of.side and self.geometry.is_adjacent(each.at, cell)
        ]

    def enemies(self, of: Character) -> list[Character]:
        return [each for each in self.characters.values() if each.side != of.side]

    def distance(self, one: Character, other: Character) -> float:
        """Return the walking distance between two characters, or infinity (S3).

        It is cached by `other`'s square, so pass as `one` the character whose square varies.
        """
        return self.geometry.distance(other.at, one.at)

    def is_within(self, one: Character, other: Character, reach: int) -> bool:
        """Return whether `distance` is at most `reach`, which is quick for those far apart."""
        return self.geometry.is_within(other.at, one.at, reach)

    def stealth_range(self, character: Character) -> int:
        """Return the distance beyond which its Stealth hides a character (S8)."""
        return character.powers.get("stealth", {}).get("range", self._stealth_range)

    def has_super_stealth(self, character: Character) -> bool:
        """Return whether it has Super Stealth, by its own card or from a commander (S10)."""
        if not character.abilities.isdisjoint(("super-stealth", "cloaked")):
            return True
        group = character.group.casefold()
        is_commanded = bool(group) and (character.side, group) in self._commanded
        return is_commanded and "stealth" in character.abilities

    def diplomat_protector(self, attacker: Character, target: Character) -> Character | None:
        """Return another enemy in the attacker's sight, if the target is a diplomat (S12)."""
        if "diplomat" not in target.abilities:
            return None
        mutual = self.options.diplomats_protect_each_other
        others = (
            enemy
            for enemy in self.characters.values()
            if enemy.side != attacker.side
            and enemy.id != target.id
            and (mutual or "diplomat" not in enemy.abilities)
        )
        return next((enemy for enemy in others if self.geometry.sees(enemy.at, attacker.at)), None)

    def provoked_by(self, mover: Character, cell: Cell) -> list[Character]:
        """Return the enemies who get an attack of opportunity if the mover leaves this square."""
        if not self.options.opportunity_attacks:
            return []
        return [
            enemy
            for enemy in self.adjacent_enemies(mover, cell)
            if not self.diplomat_protector(enemy, mover)
        ]

    def routes(self, mover: Character, max_cost: int) -> dict[Cell, Route]:
        """Return the cheapest route to each square where the mover can stop (S25).

        Of equal routes, it takes the one that provokes the fewest attacks of opportunity.
        """
        blocked = {each.at for each in self.enemies(mover)}
        routes: dict[Cell, Route] = {}

        def steps(cell: Cell) -> list[tuple[Cell, _RouteCost]]:
            left, attacks = max_cost - routes[cell].cost, len(self.provoked_by(mover, cell))
            return [
                (near, (price, attacks, 1, (near,)))
                for near, price in self.geometry.steps(cell)
                if price <= left and near not in routes and near not in blocked
            ]

        def add(cost: _RouteCost, step: _RouteCost) -> _RouteCost:
            return cost[0] + step[0], cost[1] + step[1], cost[2] + step[2], cost[3] + step[3]

        search = PathSearch[Cell, _RouteCost](mover.at, (0, 0, 0, (mover.at,)))
        for cell in search.visit(steps, add):
            cost, _attacks, _steps, path = search.costs[cell]
            routes[cell] = Route(cost, path)
        return {cell: route for cell, route in routes.items() if cell not in self.occupied}
