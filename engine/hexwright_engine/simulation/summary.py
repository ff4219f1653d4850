"""What a number of simulated games add up to."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import State, Unit
from hexwright_engine.model.unit_kinds import DESTROYED
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.core import moves_by_rule
from hexwright_engine.ruleset.views import counter_of
from hexwright_engine.simulation.games import SimulatedGame

_Z = statistics.NormalDist().inv_cdf(0.975)
"""The number of standard deviations to either side that hold 95%."""


class Share(NamedTuple):
    """How many times something happened, out of how many."""

    times: int
    of: int

    @property
    def rate(self) -> float:
        return self.times / self.of

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which unlike the normal one holds near none and near all."""
        times, of = self
        middle = (times + _Z**2 / 2) / (of + _Z**2)
        margin = _Z / (of + _Z**2) * math.sqrt(times * (of - times) / of + _Z**2 / 4)
        return middle - margin if times else 0.0, middle + margin if times < of else 1.0


def units_at_risk(position: State) -> list[Unit]:
    """Return the sides' units that can still be lost."""
    rules, kinds = registry.rules_of(position), registry.kinds()
    return [
        unit
        for side in position.sides
        for unit in position.sorted_units()
        if unit.side == side.id
        and (moves_by_rule(rules, unit) or DESTROYED in kinds[unit.kind].fields)
        and not counter_of(position, unit).style.destroyed
    ]


class Summary:
    """The wins, lengths and losses of one simulated game or more."""

    def __init__(self, position: State, games: Sequence[SimulatedGame]) -> None:
        self.position, self.games = position, tuple(games)
        count = len(games)
        won = Counter(side for game in games for side in game.winners)
        self.wins = {side.id: Share(won[side.id], count) for side in position.sides}
        """Each side's wins. Allies win together, so these can add up to more than all."""
        self.draws = Share(sum(not game.winners for game in games), count)
        self.unfinished = sum(not game.finished for game in games)
        self.turns = sorted(game.turns for game in games)
        self._casualties = [each for game in games for each in game.casualties]
        lost = Counter(name for each in self._casualties for name in each.units)
        self.survival = {u.id: Share(count - lost[u.id], count) for u in units_at_risk(position)}

    @property
    def median_turns(self) -> float:
        return statistics.median(self.turns)

    def deaths(self, side: str = "", unit: str = "") -> Counter[Cell]:
        """Return how many units were lost in each cell: of all sides, of one side, or one unit."""
        return Counter(
            each.at
            for each in self._casualties
            if side in ("", each.side) and unit in ("", *each.units)
        )
