"""Who acts next, and how: a move and then an attack, an attack and then a move, or a run."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.skirmish import objectives, orders
from hexwright_engine.rules.skirmish.bots.attack_score import AttackScorer
from hexwright_engine.rules.skirmish.bots.position_score import PositionScorer
from hexwright_engine.rules.skirmish.position import Position, Route
from hexwright_engine.rules.skirmish.turn_state import ACTIVATIONS_PER_TURN, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character

_GOOD_ENOUGH = 0.25
"""Cover is slow to work out, so no square is examined for the hope of gaining less than this."""


def next_order(position: Position, play: TurnState, side: str) -> Order | None:
    """None if the side's turn is spent."""
    own = {name: each for name, each in position.characters.items() if each.side == side}
    if play.active and play.active.unit in own:
        return _Planner(position, play, own[play.active.unit]).next_order()
    waiting = [each for name, each in own.items() if name not in play.acted]
    if play.used >= ACTIVATIONS_PER_TURN or not waiting:
        return None

    def urgency(who: Character) -> tuple[float, float]:
        # Those in front go first, which clears the way for the others.
        blow = AttackScorer(position, play, who).best(position, optimistic=True)
        gaps = (position.distance(who, enemy) for enemy in position.enemies(who))
        return blow.score if blow else 0, -min(gaps, default=0)

    return _Planner(position, play, max(waiting, key=urgency)).next_order()


class _Planner:
    def __init__(self, position: Position, play: TurnState, who: Character) -> None:
        self._position, self._play, self._who = position, play, who
        self._active = orders.activation_of(play, who.id)
        self._arsenal = AttackScorer(position, play, who)
        self._is_door_held = bool(play.opened)
        self._stay = Route(0, (who.at,))

    def next_order(self) -> Order:
        active, position = self._active, self._position
        end = make_order("end", unit=self._who.id)
        if demolishing := self._demolish():
            return demolishing
        if active.moved or active.attacks:
            if blow := self._arsenal.best(position):
                return blow.order
            # It has gone where it meant to, unless a door has opened on more.
            if active.moved and not self._is_door_held:
                return end
        if not active.attacks and (fighting := self._fight()):
            return fighting
        footing = PositionScorer(position, self._play, self._who, engaged=bool(active.attacks))
        _worth, cell = self._best_footing(footing, orders.movement_left(active))
        return end if cell == self._who.at else self._move(cell)

    def _move(self, cell: Cell) -> Order:
        return make_order("move", unit=self._who.id, to=cell)

    def _demolish(self) -> Order | None:
        """A charge comes before any attack: planting one, or else a move to where it can."""
        position, who, steps = (
            self._position,
            self._who,
            orders.movement_before_attack(self._active),
        )
        state, play = position.state, self._play
        if steps < 0 or not any(
            each.type == "demolish" for each in objectives.objectives_of(state)
        ):
            return None
        if objectives.unmet_here(state, play, who, "demolish"):
            return make_order("plant", unit=who.id)
        for cell in position.routes(who, steps):
            if objectives.unmet_here(state, play, replace(who, at=cell), "demolish"):
                return self._move(cell)
        return None

    def _fight(self) -> Order | None:
        """The first order of the best activation that has an attack in it."""
        position, arsenal, who = self._position, self._arsenal, self._who
        footing = PositionScorer(position, self._play, who, engaged=True)
        if footing.objective and footing.objective.is_late(position, who):
            return None

        def with_attack(there: Position, way: Route, hoped: bool) -> float:
            blow = arsenal.best(there, optimistic=hoped)
            return blow.score + footing.score(there, way, optimistic=hoped) if blow else -math.inf

        steps, plans = orders.movement_before_attack(self._active), []
        if blow := arsenal.best(position):
            plans.append((blow.score + self._best_footing(footing, steps)[0], blow.order))
        if (
            "double-attack" in who.abilities
            and blow
            and (both := arsenal.best(position, twice=True))
        ):
            plans.append((both.score + footing.score(position, self._stay), both.order))
        to_beat = max((worth for worth, _given in plans), default=-math.inf)
        worth, cell = self._search(with_attack, steps, to_beat)
        if cell != who.at:
            plans.append((worth, self._move(cell)))
        return max(plans, key=lambda plan: plan[0])[1] if plans else None

    def _best_footing(self, footing: PositionScorer, steps: int) -> tuple[float, Cell]:
        def worth(there: Position, way: Route, hoped: bool) -> float:
            return footing.score(there, way, optimistic=hoped)

        return self._search(worth, steps, footing.score(self._position, self._stay))

    def _search(
        self, worth: Callable[[Position, Route, bool], float], steps: int, to_beat: float
    ) -> tuple[float, Cell]:
        """The best square to move to, or its own if none beats the mark. The likeliest go first."""
        ways = self._position.routes(self._who, steps)
        theres = {cell: self._position.with_moved(self._who.id, cell) for cell in ways}
        hopes = {cell: worth(theres[cell], way, True) for cell, way in ways.items()}
        best = to_beat, self._who.at
        for cell in sorted(ways, key=lambda cell: -hopes[cell]):
            if hopes[cell] <= best[0] + _GOOD_ENOUGH:
                break
            if (found := worth(theres[cell], ways[cell], False)) > best[0]:
                best = found, cell
        return best
