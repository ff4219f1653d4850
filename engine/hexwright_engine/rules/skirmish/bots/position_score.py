"""What it is worth to a character to end its activation on a square."""

import math

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.skirmish import power_targets
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.bots.damage_score import damage_score, expected_score
from hexwright_engine.rules.skirmish.bots.objective_score import objective_scorer_for
from hexwright_engine.rules.skirmish.geometry import geometry_of
from hexwright_engine.rules.skirmish.position import Position, Route
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import MOVE, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character

_CAUTION = 0.4
"""Below 1, because an enemy has other targets, and can move to spoil any cover."""
_BOLD_BY_ROUND = 12
"""One who has nothing to attack minds fire less each round, so that stand-offs end."""
_CLOSING, _FIGHTING = 0.6, 0.02
"""The worth of being a square nearer, to one who needs to be and to one who does not."""
_NO_WAY = 1000


class PositionScorer:
    def __init__(
        self, position: Position, play: TurnState, who: Character, *, engaged: bool
    ) -> None:
        """`engaged` if it attacks in this activation."""
        self._position, self._who, self._enemies = position, who, position.enemies(who)
        self._pull = _FIGHTING if engaged and "melee" not in who.abilities else _CLOSING
        patience = 1 if engaged else max(0, 1 - position.state.turn / _BOLD_BY_ROUND)
        self._caution = _CAUTION * patience
        # Counting through closed doors leads it to stop beside one, which opens it.
        board = position.state.board
        walls = {key: replace(w, open=True) if w.door else w for key, w in board.walls.items()}
        ground = geometry_of(replace(board, walls=walls), position.options.diagonal)
        self.objective = objective_scorer_for(position, ground, play, who)
        self._counts = [(each.at, ground.distances(each.at)) for each in self._enemies]
        self._threats = [
            (
                each,
                expected_score(each, who, cover=False, ranged="melee" not in each.abilities),
                expected_score(each, who, cover=True, ranged=True),
            )
            for each in self._enemies
        ]

    def enemy_distance(self, cell: Cell) -> float:
        """To the nearest enemy; as the crow flies where there is no way."""
        return min(
            (counts.get(cell, _NO_WAY + math.dist(at, cell)) for at, counts in self._counts),
            default=0,
        )

    def score(self, there: Position, way: Route, *, optimistic: bool = False) -> float:
        """`there` has it at the way's end. `hoped` is quick: it assumes cover from everyone."""
        who = there.characters[self._who.id]
        danger = 0.0
        for enemy, exposed, covered in self._threats:
            if "melee" in enemy.abilities:
                danger += exposed if there.distance(who, enemy) <= MOVE + 1 else 0
            elif there.geometry.sees(enemy.at, who.at):
                is_safer = optimistic or self._is_sheltered(there, enemy, who)
                danger += covered if is_safer else exposed
        # Of equal squares, the nearest: it does not shuffle about for nothing.
        effort = self._toll(way) + way.cost / 1000
        gain = (
            self.objective.score(who.at)
            if self.objective
            else -self._pull * self.enemy_distance(who.at)
        )
        return self._hatred(there) - self._caution * danger + gain - effort

    @staticmethod
    def _is_sheltered(there: Position, enemy: Character, who: Character) -> bool:
        verdict = Targeting(there, enemy.id).verdict(who)
        return verdict.cover or not verdict.legal

    def _toll(self, way: Route) -> float:
        """Attacks of opportunity."""
        who, position = self._who, self._position
        if not position.options.opportunity_attacks:
            return 0
        near = {each.id: each for at in way.path[:-1] for each in position.provoked_by(who, at)}
        return sum(expected_score(each, who, cover=False, ranged=False) for each in near.values())

    def _hatred(self, there: Position) -> float:
        who = there.characters[self._who.id]
        if "sith-hatred" not in who.abilities:
            return 0
        power = power_of(there.state, "sith-hatred")
        victims = (
            power_targets.area_targets(there, who, "sith-hatred")
            if power.cost <= who.force_left
            else []
        )
        return sum(damage_score(each, power.damage) for each in victims)
