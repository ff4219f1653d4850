"""Chooses who acts next, and how: move and attack, attack and move, or only move."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.skirmish import activation_rules, objectives
from hexwright_engine.rules.skirmish.bots.attack_score import AttackScorer, TargetRanking
from hexwright_engine.rules.skirmish.bots.position_score import PositionScorer
from hexwright_engine.rules.skirmish.position import Position, Route
from hexwright_engine.rules.skirmish.turn_state import ACTIVATIONS_PER_TURN, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character

_MIN_GAIN = 0.25
"""The least possible gain for which a square is scored exactly, since cover is slow to compute."""


def next_order(position: Position, turn_state: TurnState, side: str) -> Order | None:
    """Return the side's next order for a character, or None if its turn is spent."""
    own = {name: ally for name, ally in position.characters.items() if ally.side == side}
    if turn_state.active and turn_state.active.unit in own:
        return _Planner(position, turn_state, own[turn_state.active.unit]).next_order()
    waiting = [ally for name, ally in own.items() if name not in turn_state.acted]
    if turn_state.used >= ACTIVATIONS_PER_TURN or not waiting:
        return None

    # Those with the best attack go first, and then those in front, which clears the others' way.
    ranking, scores = TargetRanking(position, side), {}
    for ally in waiting:
        attack = AttackScorer(position, turn_state, ally, ranking).best(position, optimistic=True)
        scores[ally.id] = attack.score if attack else 0
    best, squares = max(scores.values()), [enemy.at for enemy in position.enemies(waiting[0])]
    first = min(
        (ally for ally in waiting if scores[ally.id] == best),
        key=lambda ally: position.geometry.nearest_distance(squares, ally.at),
    )
    return _Planner(position, turn_state, first).next_order()


class _Planner:
    """Plans the rest of one character's activation."""

    def __init__(self, position: Position, turn_state: TurnState, character: Character) -> None:
        self._position, self._turn_state, self._character = position, turn_state, character
        self._active = activation_rules.activation_of(turn_state, character)
        self._attack_scorer = AttackScorer(
            position, turn_state, character, TargetRanking(position, character.side)
        )
        self._is_door_held = bool(turn_state.opened)
        self._stay = Route(0, (character.at,))

    def next_order(self) -> Order:
        active, position = self._active, self._position
        end = make_order("end", unit=self._character.id)
        if demolishing := self._demolish():
            return demolishing
        if active.moved or active.attacks:
            if attack := self._attack_scorer.best(position):
                return attack.order
            # It has made its planned move, so it stops unless a door has opened new routes.
            if active.moved and not self._is_door_held:
                return end
        if not active.attacks and (fighting := self._best_attacking_order()):
            return fighting
        position_scorer = PositionScorer(
            position, self._turn_state, self._character, engaged=bool(active.attacks)
        )
        _score, cell = self._best_square(position_scorer, activation_rules.movement_left(active))
        return end if cell == self._character.at else self._move(cell)

    def _move(self, cell: Cell) -> Order:
        return make_order("move", unit=self._character.id, to=cell)

    def _demolish(self) -> Order | None:
        """Return an order to plant a charge or to move to where it can. It comes before attacks."""
        position = self._position
        character = self._character
        movement = activation_rules.movement_before_attack(self._active)
        state, turn_state = position.state, self._turn_state
        if movement < 0 or not any(
            each.type == "demolish" for each in objectives.objectives_of(state)
        ):
            return None
        if objectives.unmet_here(state, turn_state, character, "demolish"):
            return make_order("plant", unit=character.id)
        for cell in position.routes(character, movement):
            if objectives.unmet_here(state, turn_state, replace(character, at=cell), "demolish"):
                return self._move(cell)
        return None

    def _best_attacking_order(self) -> Order | None:
        """Return the first order of the best activation that includes an attack."""
        position, attack_scorer, character = self._position, self._attack_scorer, self._character
        position_scorer = PositionScorer(position, self._turn_state, character, engaged=True)
        if position_scorer.objective and position_scorer.objective.is_late(position, character):
            return None

        def with_attack(moved: Position, route: Route, optimistic: bool) -> float:
            attack = attack_scorer.best(moved, optimistic=optimistic)
            return (
                attack.score + position_scorer.score(moved, route, optimistic=optimistic)
                if attack
                else -math.inf
            )

        movement, candidates = activation_rules.movement_before_attack(self._active), []
        if attack := attack_scorer.best(position):
            candidates.append(
                (attack.score + self._best_square(position_scorer, movement)[0], attack.order)
            )
        if (
            "double-attack" in character.abilities
            and attack
            and (both := attack_scorer.best(position, twice=True))
        ):
            candidates.append(
                (both.score + position_scorer.score(position, self._stay), both.order)
            )
        to_beat = max((score for score, _order in candidates), default=-math.inf)
        score, cell = self._search(with_attack, movement, to_beat)
        if cell != character.at:
            candidates.append((score, self._move(cell)))
        return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None

    def _best_square(self, position_scorer: PositionScorer, movement: int) -> tuple[float, Cell]:
        """Return the score and the square of the best move with no attack after it."""

        def score(moved: Position, route: Route, optimistic: bool) -> float:
            return position_scorer.score(moved, route, optimistic=optimistic)

        return self._search(score, movement, position_scorer.score(self._position, self._stay))

    def _search(
        self, score: Callable[[Position, Route, bool], float], movement: int, to_beat: float
    ) -> tuple[float, Cell]:
        """Return the best score and square, or its own square if no other beats `to_beat`.

        Squares are tried in the order of their optimistic scores, so that most can be skipped.
        """
        routes = self._position.routes(self._character, movement)
        positions = {cell: self._position.with_moved(self._character.id, cell) for cell in routes}
        upper_bounds = {cell: score(positions[cell], route, True) for cell, route in routes.items()}
        best = to_beat, self._character.at
        for cell in sorted(routes, key=lambda cell: -upper_bounds[cell]):
            if upper_bounds[cell] <= best[0] + _MIN_GAIN:
                break
            if (exact := score(positions[cell], routes[cell], False)) > best[0]:
                best = exact, cell
        return best
