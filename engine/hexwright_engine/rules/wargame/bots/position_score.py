"""How good a hex is to end a move in: near an objective, safe, supplied and part of a line."""

from collections import Counter, defaultdict

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.wargame.bots import objectives
from hexwright_engine.rules.wargame.bots.situation import Situation
from hexwright_engine.rules.wargame.supply import lines_of
from hexwright_engine.rules.wargame.unit_kinds import Formation

_PER_HEX = 0.09
"""What each hex nearer to an objective is worth."""
_LINE, _COVER = 0.05, 0.04
"""What a friend within two hexes is worth, and a column's shift for the defender."""
_UNSUPPLIED, _OWED_ATTACK, _GUNS_IN_FRONT = 0.3, 0.4, 0.3
"""What it costs to lack supply, to have to attack, and to put guns next to an enemy."""
_CAUTION = 0.5
"""The share of a possible loss that counts, since the enemy cannot attack everything."""
_MOST_ATTACKERS, _FARTHEST_THREAT = 3, 6
"""The most enemy stacks that are expected to attack one hex, and from how many hexes away."""


class PositionScorer:
    """Scores hexes for one movement phase, as the side's formations take their stands."""

    def __init__(self, situation: Situation) -> None:
        self.situation, position = situation, situation.position
        self.enemies = {c: found for c in position.stacks if (found := situation.enemies_in(c))}
        self.distances = objectives.distances(situation, self.enemies)
        self.threats: dict[Cell, list[float]] = defaultdict(list)
        """The attack strengths of the enemy stacks that could come next to each hex."""
        for cell, stack in self.enemies.items():
            strengths = [situation.strengths(each) for each in stack]
            reach = min(_FARTHEST_THREAT, int(max(each.movement for each in strengths)) + 1)
            attack = sum(each.attack for each in strengths)
            for near in position.grid.within(cell, reach):
                self.threats[near].append(attack)
        has_supply = position.options.supply
        self._supplied = lines_of(position, situation.side).distances() if has_supply else None
        self._neighbours: Counter[Cell] = Counter()
        self._standing: dict[Cell, list[Formation]] = defaultdict(list)
        self._ground_scores: dict[Cell, float] = {}

    def take_stand(self, formation: Formation, cell: Cell) -> None:
        """Note that a formation ends the phase in a hex."""
        if not self._standing[cell]:
            # Two hexes apart, their zones still leave no gap.
            self._neighbours.update(
                c for c in self.situation.position.grid.within(cell, 2) if c != cell
            )
        self._standing[cell].append(formation)

    def ground_score(self, cell: Cell) -> float:
        """Return the part of a hex's score that is the same for every formation."""
        if cell not in self._ground_scores:
            score = -_PER_HEX * self.distances.get(cell, len(self.distances))
            if self._supplied is not None and cell not in self._supplied:
                score -= _UNSUPPLIED
            if cell in self.threats:
                factor, shift = self.situation.cover(cell)
                score += _COVER * (factor - 1 - shift - self._hexside_shift(cell))
            self._ground_scores[cell] = score
        return self._ground_scores[cell]

    def _hexside_shift(self, cell: Cell) -> float:
        """Return the average shift of the hexsides that face the enemy, as a river bank has."""
        board, threats = self.situation.view.board, self.threats
        here = len(threats[cell])
        front = [n for n in self.situation.position.ground[cell] if len(threats.get(n, ())) >= here]
        crossed = (name for near in front for name in board.hexsides_crossed(near, cell))
        return sum(board.hexside_types[name].shift for name in crossed) / (len(front) or 1)

    def score(self, formation: Formation, cell: Cell) -> float:
        """Return the score of a formation that stands in a hex, and is to make no attack."""
        situation, score = self.situation, self.ground_score(cell)
        if cell not in self.threats:
            return score
        friends = self._standing.get(cell, [])
        score += _LINE * min(2, self._neighbours[cell]) - _CAUTION * (
            self._danger([*friends, formation], cell) - self._danger(friends, cell)
        )
        if any(near in self.enemies for near in situation.position.ground[cell]):
            score -= _OWED_ATTACK * situation.position.options.must_attack
            score -= _GUNS_IN_FRONT * (formation.range > 1)
        return score

    def _danger(self, stack: list[Formation], cell: Cell) -> float:
        """Return what a stack would lose to the strongest attack that could be made on it."""
        if not stack:
            return 0
        situation = self.situation
        attackers = _MOST_ATTACKERS - (self._neighbours[cell] > 1)
        attack = sum(sorted(self.threats[cell])[-attackers:])
        factor, shift = situation.cover(cell)
        defence = factor * sum(situation.strengths(each).defence for each in stack)
        column = situation.column_for(attack, defence, shift)
        return situation.expected_loss(column.defenders, stack) if column else 0
