"""Who acts next, and how: a move and then an attack, an attack and then a move, or a run."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.game.orders import Order, order
from hexwright_engine.rules.skirmish import objectives, orders
from hexwright_engine.rules.skirmish.bots.blows import Arsenal
from hexwright_engine.rules.skirmish.bots.footing import Footing
from hexwright_engine.rules.skirmish.pieces import Character
from hexwright_engine.rules.skirmish.play import ACTIVATIONS, Play
from hexwright_engine.rules.skirmish.position import Position, Way

_GOOD_ENOUGH = 0.25
"""Cover is slow to work out, so no square is examined for the hope of gaining less than this."""


def next_order(position: Position, play: Play, side: str) -> Order | None:
    """None if the side's turn is spent."""
    own = {name: each for name, each in position.characters.items() if each.side == side}
    if play.active and play.active.unit in own:
        return _Planner(position, play, own[play.active.unit]).next_order()
    waiting = [each for name, each in own.items() if name not in play.acted]
    if play.used >= ACTIVATIONS or not waiting:
        return None

    def urgency(who: Character) -> tuple[float, float]:
        # Those in front go first, which clears the way for the others.
        blow = Arsenal(position, play, who).best(position, hoped=True)
        gaps = (position.distance(who, enemy) for enemy in position.enemies(who))
        return blow.worth if blow else 0, -min(gaps, default=0)

    return _Planner(position, play, max(waiting, key=urgency)).next_order()


class _Planner:
    def __init__(self, position: Position, play: Play, who: Character) -> None:
        self._position, self._play, self._who = position, play, who
        self._active = orders.activation_of(play, who.id)
        self._arsenal = Arsenal(position, play, who)
        self._is_door_held = bool(play.opened)
        self._stay = Way(0, (who.at,))

    def next_order(self) -> Order:
        active, position = self._active, self._position
        end = order("end", unit=self._who.id)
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
        footing = Footing(position, self._play, self._who, engaged=bool(active.attacks))
        _worth, cell = self._best_footing(footing, orders.steps_left(active))
        return end if cell == self._who.at else self._move(cell)

    def _move(self, cell: Cell) -> Order:
        return order("move", unit=self._who.id, to=cell)

    def _demolish(self) -> Order | None:
        """A charge comes before any attack: planting one, or else a move to where it can."""
        position, who, steps = self._position, self._who, orders.steps_before_attack(self._active)
        state, play = position.state, self._play
        if steps < 0 or not any(
            each.type == "demolish" for each in objectives.objectives_of(state)
        ):
            return None
        if objectives.open_at(state, play, who, "demolish"):
            return order("plant", unit=who.id)
        for cell in position.ways(who, steps):
            if objectives.open_at(state, play, replace(who, at=cell), "demolish"):
                return self._move(cell)
        return None

    def _fight(self) -> Order | None:
        """The first order of the best activation that has an attack in it."""
        position, arsenal, who = self._position, self._arsenal, self._who
        footing = Footing(position, self._play, who, engaged=True)
        if footing.errand and footing.errand.is_late(position, who):
            return None

        def with_attack(there: Position, way: Way, hoped: bool) -> float:
            blow = arsenal.best(there, hoped=hoped)
            return blow.worth + footing.worth(there, way, hoped=hoped) if blow else -math.inf

        steps, plans = orders.steps_before_attack(self._active), []
        if blow := arsenal.best(position):
            plans.append((blow.worth + self._best_footing(footing, steps)[0], blow.order))
        if (
            "double-attack" in who.abilities
            and blow
            and (both := arsenal.best(position, twice=True))
        ):
            plans.append((both.worth + footing.worth(position, self._stay), both.order))
        to_beat = max((worth for worth, _given in plans), default=-math.inf)
        worth, cell = self._search(with_attack, steps, to_beat)
        if cell != who.at:
            plans.append((worth, self._move(cell)))
        return max(plans, key=lambda plan: plan[0])[1] if plans else None

    def _best_footing(self, footing: Footing, steps: int) -> tuple[float, Cell]:
        def worth(there: Position, way: Way, hoped: bool) -> float:
            return footing.worth(there, way, hoped=hoped)

        return self._search(worth, steps, footing.worth(self._position, self._stay))

    def _search(
        self, worth: Callable[[Position, Way, bool], float], steps: int, to_beat: float
    ) -> tuple[float, Cell]:
        """The best square to move to, or its own if none beats the mark. The likeliest go first."""
        ways = self._position.ways(self._who, steps)
        theres = {cell: self._position.with_moved(self._who.id, cell) for cell in ways}
        hopes = {cell: worth(theres[cell], way, True) for cell, way in ways.items()}
        best = to_beat, self._who.at
        for cell in sorted(ways, key=lambda cell: -hopes[cell]):
            if hopes[cell] <= best[0] + _GOOD_ENOUGH:
                break
            if (found := worth(theres[cell], ways[cell], False)) > best[0]:
                best = found, cell
        return best
