"""Scores squares by how near they are to the area that a character should take or guard (S28)."""

import math

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.skirmish.geometry import BoardGeometry
from hexwright_engine.rules.skirmish.objectives import Objective, objectives_of
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character

UNREACHABLE = 1000
"""The distance that stands for no way at all. It is more than any real one."""
_TAKING, _GUARDING = (1.5, 6.0), (0.6, 0.0)
"""The scores for being a square nearer to the area, and for being in it."""
_LAST_ROUND_AT_DEFENCES = 4
"""The round after which those with nothing to guard leave their defences to seek the enemy."""


class ObjectiveScorer:
    """Scores squares for one area to take or guard."""

    def __init__(
        self, geometry: BoardGeometry, at: Cell, area: frozenset[Cell], scores: tuple[float, float]
    ) -> None:
        self.area, self.is_taking = area, scores == _TAKING
        self._geometry, self._at = geometry, at
        self._step_score, self._inside_score = scores

    def distance(self, cell: Cell) -> float:
        """Return the walking distance to the area's centre, or 0 inside the area."""
        if cell in self.area:
            return 0
        return self._geometry.nearest_distance([self._at], cell, UNREACHABLE)

    def score(self, cell: Cell) -> float:
        return self._inside_score if cell in self.area else -self._step_score * self.distance(cell)

    def is_late(self, position: Position, character: Character) -> bool:
        """Return whether stopping to fight would make the character arrive too late."""
        rounds = position.options.turn_limit - position.state.turn
        return self.is_taking and self.distance(character.at) > character.speed * max(0, rounds - 1)


def objective_scorer_for(
    position: Position, geometry: BoardGeometry, turn_state: TurnState, character: Character
) -> ObjectiveScorer | None:
    """Return the scorer of a character's area, or None if it has only to fight.

    `geometry` must be that of the board with its doors open.
    """
    state = position.state
    wanted = [
        goal
        for goal in objectives_of(state)
        if goal.area(state) and not goal.is_met(state, turn_state)
    ]
    own = [goal for goal in wanted if goal.side == character.side]
    if (
        "melee" in character.abilities
        and not own
        and not any(goal.type == "hold" for goal in wanted)
    ):
        return None
    if wanted:
        objective = _assigned_objective(position, geometry, character, own or wanted)
        assert objective.at
        scores = _TAKING if own or objective.type == "hold" else _GUARDING
        return ObjectiveScorer(geometry, objective.at, objective.area(state), scores)
    if state.turn <= _LAST_ROUND_AT_DEFENCES and (defences := turn_state.posts.get(character.side)):
        defence = min(defences, key=lambda at: math.dist(at, character.at))
        return ObjectiveScorer(
            geometry, defence, frozenset(state.board.grid.within(defence, 2)), _GUARDING
        )
    return None


def _assigned_objective(
    position: Position, geometry: BoardGeometry, character: Character, objectives: list[Objective]
) -> Objective:
    """Return a character's objective. Each objective in turn takes the nearest free character."""
    if len(objectives) == 1:
        return objectives[0]

    def distance(objective: Objective, ally: Character) -> float:
        assert objective.at
        walked = geometry.distance(objective.at, ally.at)
        return walked if walked < math.inf else UNREACHABLE

    allies = [ally for ally in position.characters.values() if ally.side == character.side]
    pairs = sorted(
        (distance(objective, ally), one, other)
        for one, objective in enumerate(objectives)
        for other, ally in enumerate(allies)
    )
    while True:
        served, taken = set(), set()
        for _distance, one, other in pairs:
            if one not in served and other not in taken:
                if allies[other].id == character.id:
                    return objectives[one]
                served.add(one)
                taken.add(other)
                if len(served) == len(objectives):
                    break
        pairs = [pair for pair in pairs if pair[2] not in taken]
