"""Scores squares by how near they are to the area that a character should take or guard (S28)."""

import math

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.skirmish.geometry import BoardGeometry
from hexwright_engine.rules.skirmish.objectives import Objective, objectives_of
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.turn_state import MOVE, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character

_UNREACHABLE = 1000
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
        self._at, self._distances, (self._step_score, self._inside_score) = (
            at,
            geometry.distances(at),
            scores,
        )

    def distance(self, cell: Cell) -> float:
        """Return the walking distance to the area's centre, or 0 inside the area."""
        if cell in self.area:
            return 0
        return self._distances.get(cell, _UNREACHABLE + math.dist(self._at, cell))

    def score(self, cell: Cell) -> float:
        return self._inside_score if cell in self.area else -self._step_score * self.distance(cell)

    def is_late(self, position: Position, character: Character) -> bool:
        """Return whether stopping to fight would make the character arrive too late."""
        rounds = position.options.turn_limit - position.state.turn
        return self.is_taking and self.distance(character.at) > MOVE * max(0, rounds - 1)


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
    free = [ally for ally in position.characters.values() if ally.side == character.side]
    while len(objectives) > 1:
        pending = list(objectives)
        while pending:
            _distance, first, second = min(
                (geometry.distances(objective.at).get(ally.at, _UNREACHABLE), one, other)
                for one, objective in enumerate(pending)
                for other, ally in enumerate(free)
                if objective.at
            )
            objective = pending.pop(first)
            if free.pop(second).id == character.id:
                return objective
    return objectives[0]
