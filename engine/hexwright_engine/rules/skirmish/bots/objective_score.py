"""Where the objectives send a character: to take a place, or to keep the enemy from it (S28)."""

import math

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.skirmish.geometry import BoardGeometry
from hexwright_engine.rules.skirmish.objectives import Objective, objectives_of
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.turn_state import MOVE, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character

_NO_WAY = 1000
_TAKING, _GUARDING = (1.5, 6.0), (0.6, 0.0)
"""The worth of being a square nearer to the place, and of being in it."""
_MANS_POSTS_UNTIL = 4
"""The round after which those with nothing to guard leave their defences to seek the enemy."""


class ObjectiveScorer:
    def __init__(
        self, ground: BoardGeometry, at: Cell, place: frozenset[Cell], worths: tuple[float, float]
    ) -> None:
        self.area, self.is_taking = place, worths == _TAKING
        self._at, self._counts, (self._pull, self._prize) = at, ground.distances(at), worths

    def distance(self, cell: Cell) -> float:
        if cell in self.area:
            return 0
        return self._counts.get(cell, _NO_WAY + math.dist(self._at, cell))

    def score(self, cell: Cell) -> float:
        return self._prize if cell in self.area else -self._pull * self.distance(cell)

    def is_late(self, position: Position, who: Character) -> bool:
        """Whether stopping to fight on the way would bring it there too late."""
        rounds = position.options.turn_limit - position.state.turn
        return self.is_taking and self.distance(who.at) > MOVE * max(0, rounds - 1)


def objective_scorer_for(
    position: Position, ground: BoardGeometry, play: TurnState, who: Character
) -> ObjectiveScorer | None:
    """None if it has only to fight. `ground` has its doors open."""
    state = position.state
    wanted = [e for e in objectives_of(state) if e.area(state) and not e.is_met(state, play)]
    own = [each for each in wanted if each.side == who.side]
    if "melee" in who.abilities and not own and not any(e.type == "hold" for e in wanted):
        return None
    if wanted:
        objective = _share(position, ground, who, own or wanted)
        assert objective.at
        worths = _TAKING if own or objective.type == "hold" else _GUARDING
        return ObjectiveScorer(ground, objective.at, objective.area(state), worths)
    if state.turn <= _MANS_POSTS_UNTIL and (posts := play.posts.get(who.side)):
        post = min(posts, key=lambda at: math.dist(at, who.at))
        return ObjectiveScorer(ground, post, frozenset(state.board.grid.within(post, 2)), _GUARDING)
    return None


def _share(
    position: Position, ground: BoardGeometry, who: Character, among: list[Objective]
) -> Objective:
    """The places take turns at calling the nearest character who is still free."""
    free = [each for each in position.characters.values() if each.side == who.side]
    while len(among) > 1:
        pending = list(among)
        while pending:
            _count, first, second = min(
                (ground.distances(objective.at).get(each.at, _NO_WAY), one, other)
                for one, objective in enumerate(pending)
                for other, each in enumerate(free)
                if objective.at
            )
            objective = pending.pop(first)
            if free.pop(second).id == who.id:
                return objective
    return among[0]
