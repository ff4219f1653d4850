"""What a side makes of its view: what things are worth, and what a combat is likely to cost."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import State
from hexwright_engine.rules.wargame.combat_table import CombatTable
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.supply import strengths_of
from hexwright_engine.rules.wargame.tables import PLACES, sites
from hexwright_engine.rules.wargame.turn_state import TurnState
from hexwright_engine.rules.wargame.unit_kinds import Formation, Strengths

_RETREAT = 0.12
"""What it is worth to drive a stack back from a hex that is no place."""
_DECISIVE_PLACE, _DEAREST_PLACE = 3.0, 2.0
"""The worth of a place that wins at once, and the most that any other is worth."""


class Chances(NamedTuple):
    """What a column does to one party, on average."""

    eliminated: float
    steps: float
    retreats: float


class Column(NamedTuple):
    """A column's average result."""

    attackers: Chances
    defenders: Chances
    exchange: float


def _column(table: CombatTable, index: int) -> Column:
    sums: dict[tuple[str, bool], float] = defaultdict(float)
    for result, chance in table.chances(index).items():
        for effect in table.effects(result):
            amount = effect.amount if effect.kind == "L" else 1
            sums[effect.kind, effect.on_attackers] += chance * amount
    attackers, defenders = (Chances(*(sums[k, who] for k in "ELR")) for who in (True, False))
    return Column(attackers, defenders, sums["EX", False])


def place_worths(state: State) -> dict[Cell, float]:
    """Return what each hex of a place is worth, to take or to keep from the enemy."""
    worths: dict[Cell, float] = {}
    for place in sites(state, PLACES):
        worth = _DECISIVE_PLACE if place.wins else min(_DEAREST_PLACE, place.points / 2)
        worths |= {cell: max(worth, worths.get(cell, 0)) for cell in place.cells if worth > 0}
    return worths


class Situation:
    """One side's view, with the estimates that both of its planners use."""

    def __init__(self, view: State, side: str) -> None:
        self.view, self.side = view, side
        self.position, self.turn_state = Position(view), TurnState.of(view)
        self.places = place_worths(view)
        self._strengths: dict[str, Strengths] = {}
        self._columns: dict[int, Column] = {}
        self._reached: dict[tuple[float, float], int | None] = {}

    @cached_property
    def own(self) -> list[Formation]:
        return self.position.formations(self.side)

    @cached_property
    def average(self) -> Strengths:
        """The side's average formation, which an unknown stack is taken to be too."""
        printed = [each.printed for each in self.own] or [Strengths(1, 1, 1)]
        return Strengths(*map(fmean, zip(*printed, strict=True)))

    def update(self, view: State) -> None:
        """Take a later view of the same phase, and keep what is known of the table."""
        self.view, self.position, self.turn_state = view, Position(view), TurnState.of(view)
        self._strengths = {}

    def enemies_in(self, cell: Cell) -> list[Formation]:
        return [self.position.formation(u.id) for u in self.position.enemies_in(cell, self.side)]

    def strengths(self, formation: Formation) -> Strengths:
        """Return a formation's values with supply and weather; the average for an unknown one."""
        if formation.id not in self._strengths:
            self._strengths[formation.id] = (
                self.average if formation.unknown else strengths_of(self.position, formation)
            )
        return self._strengths[formation.id]

    def worth(self, formations: Iterable[Formation]) -> float:
        """Return what these formations are worth, in average formations."""
        printed = (self.average if each.unknown else each.printed for each in formations)
        scale = self.average.attack + self.average.defence or 1
        return sum(each.attack + each.defence for each in printed) / scale

    def cover(self, cell: Cell) -> tuple[float, int]:
        """Return the defence factor and the shift of a hex's terrain."""
        terrain = self.view.board.terrain_at(cell)
        return (terrain.defence_factor, terrain.shift) if terrain else (1, 0)

    def column(self, index: int) -> Column:
        """Return the average result of the table's column with this index."""
        if index not in self._columns:
            self._columns[index] = _column(self.position.table, index)
        return self._columns[index]

    def column_for(self, attack: float, defence: float, shift: int) -> Column | None:
        """Return the column of these strengths, or None if such an attack is barred."""
        table, key = self.position.table, (attack, defence)
        if key not in self._reached:
            self._reached[key] = table.column_reached(attack, defence)
        if (reached := self._reached[key]) is None and table.below_table == "barred":
            return None
        return self.column(table.shifted(reached, shift))

    def ways_out(self, cell: Cell, attackers_at: Collection[Cell]) -> int:
        """Return how many hexes a stack could retreat to, with attackers in these."""
        ground, closed = self.position.ground, set(attackers_at)
        if self.position.options.zones != "none":
            closed.update(
                s.to for at in attackers_at for s in ground[at].values() if not s.blocks_zones
            )
        return sum(step.passable and near not in closed for near, step in ground[cell].items())

    def expected_loss(self, chances: Chances, units: Sequence[Formation]) -> float:
        """Return the worth that these formations lose to eliminations and lost steps."""
        steps = sum(each.steps for each in units) or 1
        return self.worth(units) * min(1, chances.eliminated + chances.steps / steps)

    def attack_score(
        self,
        column: Column,
        cell: Cell,
        attackers: Sequence[Formation],
        stands: Sequence[Cell],
        friends: Sequence[Cell],
    ) -> float:
        """Return what an attack gains on average.

        `stands` has each attacker's hex, and `friends` the hexes of all who could bar a retreat.
        """
        defenders, around = self.enemies_in(cell), self.position.ground[cell]
        near = [each for each, at in zip(attackers, stands, strict=True) if at in around]
        theirs, stake = column.defenders, self.worth(defenders)
        gain = self.expected_loss(theirs, defenders) + column.exchange * stake
        if not self.ways_out(cell, [at for at in friends if at in around]):
            gain = min(stake, gain + theirs.retreats * stake)
        emptied = min(1, theirs.eliminated + theirs.retreats + column.exchange)
        gain += emptied * (_RETREAT + self.places.get(cell, 0))
        if not near:
            return gain
        ours = column.attackers
        loss = self.expected_loss(ours, near) + column.exchange * min(stake, self.worth(near))
        return (
            gain - loss - ours.retreats * (_RETREAT + max(self.places.get(at, 0) for at in stands))
        )
