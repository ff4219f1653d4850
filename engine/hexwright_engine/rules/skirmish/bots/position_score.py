"""Scores the squares on which a character could end its activation."""

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.skirmish import power_targets
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.bots.damage_score import damage_score, expected_score
from hexwright_engine.rules.skirmish.bots.objective_score import UNREACHABLE, objective_scorer_for
from hexwright_engine.rules.skirmish.geometry import geometry_of
from hexwright_engine.rules.skirmish.position import Position, Route
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character

_CAUTION = 0.4
"""The weight of danger: below 1, as an enemy has other targets and can move to spoil cover."""
_BOLD_BY_ROUND = 12
"""The round by which a character with no target ignores danger, so that stand-offs end."""
_CLOSING_STEP_SCORE, _FIGHTING_STEP_SCORE = 0.6, 0.02
"""The scores for being a square nearer to the enemy: when it must close, and when it need not."""
_BONUS_SCORE = 0.5
"""The score of a bonus (S31): below a closing step's, so that it holds nobody back."""


class PositionScorer:
    """Scores squares for one character, by danger and by nearness to its objective or enemy."""

    def __init__(
        self, position: Position, turn_state: TurnState, character: Character, *, engaged: bool
    ) -> None:
        """Prepare the scores. `engaged` is whether the character attacks in this activation."""
        self._position = position
        self._character = character
        self._enemies = position.enemies(character)
        self._step_score = (
            _FIGHTING_STEP_SCORE
            if engaged and "melee" not in character.abilities
            else _CLOSING_STEP_SCORE
        )
        patience = 1 if engaged else max(0, 1 - position.state.turn / _BOLD_BY_ROUND)
        self._caution = _CAUTION * patience
        # Counting through closed doors leads it to stop beside one, which opens it.
        board = position.state.board
        walls = {key: replace(w, open=True) if w.door else w for key, w in board.walls.items()}
        geometry = geometry_of(replace(board, walls=walls), position.options.diagonal)
        self.objective = objective_scorer_for(position, geometry, turn_state, character)
        self._open_geometry = geometry
        # Each enemy, with what its attack would score in the open and in cover.
        self._threats = [
            (
                enemy,
                expected_score(
                    enemy, character, cover=False, ranged="melee" not in enemy.abilities
                ),
                expected_score(enemy, character, cover=True, ranged=True),
            )
            for enemy in self._enemies
        ]

    def _enemy_distance(self, cell: Cell) -> float:
        """Return the distance to the nearest enemy: walking, or else very far plus direct."""
        squares = [enemy.at for enemy in self._enemies]
        return self._open_geometry.nearest_distance(squares, cell, UNREACHABLE) if squares else 0

    def score(self, moved: Position, route: Route, *, optimistic: bool = False) -> float:
        """Return the score of a route, given the position with the character at its end.

        `optimistic` is quick: it assumes cover from everyone.
        """
        character = moved.characters[self._character.id]
        danger = 0.0
        for enemy, exposed, covered in self._threats:
            if "melee" in enemy.abilities:
                danger += exposed if moved.is_within(character, enemy, enemy.speed + 1) else 0
            elif moved.geometry.sees(enemy.at, character.at):
                is_safer = optimistic or not Targeting(moved, enemy.id).is_exposed(character)
                danger += covered if is_safer else exposed
        # Of equal squares, the nearest: it does not shuffle about for nothing.
        effort = self._opportunity_cost(route) + route.cost / 1000
        gain = (
            self.objective.score(character.at)
            if self.objective
            else -self._step_score * self._enemy_distance(character.at)
        )
        gain += _BONUS_SCORE * self._bonus_balance(moved)
        return self._sith_hatred_score(moved) - self._caution * danger + gain - effort

    def _bonus_balance(self, moved: Position) -> int:
        """Return the bonuses that favour its side less the others, among those that it affects."""
        mover = moved.characters[self._character.id]
        affected = moved.characters.values() if moved.bonuses.affects_others(mover) else [mover]
        return sum(
            (1 if bonus.is_helpful == (each.side == mover.side) else -1)
            for each in affected
            for bonus in each.bonuses
        )

    def _opportunity_cost(self, route: Route) -> float:
        """Return the expected loss to attacks of opportunity along a route."""
        character, position = self._character, self._position
        if not position.options.opportunity_attacks:
            return 0
        near = {
            enemy.id: enemy
            for at in route.path[:-1]
            for enemy in position.provoked_by(character, at)
        }
        return sum(
            expected_score(enemy, character, cover=False, ranged=False) for enemy in near.values()
        )

    def _sith_hatred_score(self, moved: Position) -> float:
        character = moved.characters[self._character.id]
        if "sith-hatred" not in character.abilities:
            return 0
        power = power_of(moved.state, "sith-hatred", character.powers)
        victims = (
            power_targets.area_targets(moved, character, "sith-hatred")
            if power.cost <= character.force_left
            else []
        )
        return sum(damage_score(victim, power.damage) for victim in victims)
