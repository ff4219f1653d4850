"""The bot's movement phase: reinforcements, garrisons, gathering for attacks, and the line."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from heapq import heapify, heappop, heappush, nlargest
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import REINFORCEMENTS, State
from hexwright_engine.rules.wargame import orders
from hexwright_engine.rules.wargame.bots import objectives
from hexwright_engine.rules.wargame.bots.position_score import PositionScorer
from hexwright_engine.rules.wargame.bots.situation import Situation
from hexwright_engine.rules.wargame.combat_table import TOLERANCE
from hexwright_engine.rules.wargame.move_rules import Mover, Route, entry_refusal
from hexwright_engine.rules.wargame.options import FIGHT, Phase
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.unit_kinds import FORMATION, Formation

_ATTACKER_COST = 0.05
"""What an attack must gain for each formation that it takes from the line."""
_MOST_ATTACKERS = 8
"""The most formations that are gathered for one attack."""
_HEXES_WEIGHED = 24
"""How many of a formation's hexes, the best for their ground, are scored in full."""


class PlannedMove(NamedTuple):
    """A move with the route that the rules found for it, which spares them a second search."""

    mover: Mover
    route: Route


class _Gathering(NamedTuple):
    """An attack that is to be made, and where each attacker will stand."""

    score: float
    stands: dict[str, Cell]


def phase_orders(look: Callable[[], State], side: str) -> Iterator[Order | PlannedMove]:
    """Yield a side's entries, moves and exits. Those who enter make room for more by moving on."""
    planned: set[str] = set()
    while True:
        yield from _entries(look, side)
        situation = Situation(look(), side)
        if not (fresh := {each.id for each in situation.own} - planned):
            break
        yield from _MovePlanner(situation, fresh).moves()
        planned |= fresh
    exits = objectives.exits(situation)
    for each in (each for each in situation.own if each.at in exits):
        try:
            orders.check_may_exit(situation.position, situation.turn_state, each)
        except IllegalOrder:
            continue
        yield make_order("exit", unit=each.id)


def _entries(look: Callable[[], State], side: str) -> Iterator[Order]:
    """Yield an entry for each reinforcement that has a free hex: the nearest to an objective."""
    situation = Situation(view := look(), side)
    position, phase = situation.position, situation.turn_state.current_phase(view)
    waiting = (u for u in view.sorted_units() if u.tray == REINFORCEMENTS and u.side == side)
    arrivals = (position.formation(u.id) for u in waiting if u.kind == FORMATION.id)
    ready = [e for e in arrivals if e.arrive <= view.turn and phase.admits(e.unit_class)]
    scorer = PositionScorer(situation) if ready else None
    for each in ready:
        free = [cell for cell in each.entry if not entry_refusal(position, each, cell)]
        if scorer and free and each.id not in situation.turn_state.acted:
            yield make_order("enter", unit=each.id, to=max(free, key=scorer.ground_score))
            position = Position(look())


class _MovePlanner:
    """Plans the moves of some formations. Friends block no way, so each is searched only once."""

    def __init__(self, situation: Situation, names: set[str]) -> None:
        self.situation, self.position = situation, situation.position
        self.scorer = PositionScorer(situation)
        phase = situation.turn_state.current_phase(situation.view)
        acted = situation.turn_state.acted
        free = names.difference(acted)
        self.movers = {
            each.id: Mover(self.position, [each.id])
            for each in situation.own
            if each.id in free and phase.admits(each.unit_class)
        }
        self.routes = {name: mover.routes_ignoring_stacks() for name, mover in self.movers.items()}
        """The routes of those whose hex is not yet settled."""
        self.at = {each.id: each.at for each in situation.own}
        self.load: dict[Cell, float] = defaultdict(float)
        """The size of the side's stack in each hex, as the moves so far leave it."""
        self.owners = dict(situation.view.owners)
        self.attacking: set[str] = set()
        for each in situation.own:
            self.load[each.at] += each.size
            if each.id not in self.routes:
                self.scorer.take_stand(each, each.at)

    def moves(self) -> Iterator[PlannedMove]:
        """Yield the moves in an order in which each finds room."""
        yield from self._occupy_places()
        yield from self._gather_attacks()
        score = self.scorer.ground_score
        for name in sorted(self.routes, key=lambda name: -score(self.at[name])):
            yield from self._send(name, self._best_stand(name))

    def _can_stand(self, name: str, cell: Cell, others: float = 0) -> bool:
        """Return whether a formation reaches a hex, and fits if `others` more size comes too."""
        if cell == self.at[name]:
            return True
        size = self.load.get(cell, 0) + others + self.position.formation(name).size
        return (
            cell in self.routes.get(name, ()) and size <= self.position.options.stacking + TOLERANCE
        )

    def _send(self, name: str, cell: Cell) -> Iterator[PlannedMove]:
        """Settle where a formation ends the phase, and yield its move if that is elsewhere."""
        if (routes := self.routes.pop(name, None)) is None:
            return
        formation = self.position.formation(name)
        self.scorer.take_stand(formation, cell)
        if cell != formation.at:
            self.load[formation.at] -= formation.size
            self.load[cell] += formation.size
            self.at[name] = cell
            self.owners |= dict.fromkeys(routes[cell].path, formation.side)
            yield PlannedMove(self.movers[name], routes[cell])

    def _occupy_places(self) -> Iterator[PlannedMove]:
        """Put a formation in each place that can be taken, or that the enemy could reach."""
        situation, places = self.situation, self.situation.places
        for cell in sorted(places, key=lambda cell: (-places[cell], cell)):
            if self.owners.get(cell) == situation.side and cell not in self.scorer.threats:
                continue
            able = [
                self.position.formation(name)
                for name in self.routes
                if self._can_stand(name, cell)
                and (self.at[name] == cell or self.at[name] not in places or self._is_spare(name))
            ]
            if able:
                best = max(able, key=lambda e: (e.range == 1, e.at == cell, e.printed.defence))
                yield from self._send(best.id, cell)

    def _is_spare(self, name: str) -> bool:
        """Return whether a formation's hex is out of danger, or has another to hold it."""
        cell = self.at[name]
        return (
            cell not in self.scorer.threats or self.load[cell] > self.position.formation(name).size
        )

    def _gather_attacks(self) -> Iterator[PlannedMove]:
        """Bring formations up to the enemies that are best attacked, while any attack gains."""
        origins = self._attack_origins()
        queue = [(-self._gathering(cell, origins[cell]).score, cell) for cell in origins]
        heapify(queue)
        while queue and queue[0][0] < 0:
            cell = heappop(queue)[1]
            score, stands = self._gathering(cell, origins[cell])
            if queue and score < -queue[0][0]:  # Better attacks have taken some of its formations.
                heappush(queue, (-score, cell))
                continue
            self.attacking.update(stands)
            for name, stand in stands.items():
                yield from self._send(name, stand)

    def _attack_origins(self) -> dict[Cell, dict[str, list[Cell]]]:
        """Return, for each enemy's hex, where each formation could attack it from in this turn."""
        phases = self.position.options.phases[self.situation.turn_state.phase + 1 :]
        fights = [phase for phase in map(Phase.parse, phases) if phase.kind == FIGHT]
        targets_from = cache(self._targets_from)
        origins: dict[Cell, dict[str, list[Cell]]] = defaultdict(lambda: defaultdict(list))
        for each in self.situation.own:
            if each.printed.attack and any(phase.admits(each.unit_class) for phase in fights):
                for cell in (each.at, *self.routes.get(each.id, ())):
                    for target in targets_from(cell, each.range):
                        origins[target][each.id].append(cell)
        return origins

    def _targets_from(self, cell: Cell, reach: int) -> list[Cell]:
        """Return the enemies' hexes that a formation with this range could attack from a hex."""
        steps = self.position.ground[cell]
        return [
            near
            for near in (steps if reach == 1 else self.position.grid.within(cell, reach))
            if near in self.scorer.enemies and not (near in steps and steps[near].barred_by_hexside)
        ]

    def _gathering(self, target: Cell, origins: dict[str, list[Cell]]) -> _Gathering:
        """Return the best attack on a hex, given the hexes that each could make it from."""
        situation = self.situation
        board = self.situation.view.board
        around = self.position.ground[target]
        factor, shift = situation.cover(target)
        defence = factor * sum(situation.strengths(e).defence for e in self.scorer.enemies[target])
        free = [self.position.formation(name) for name in origins if name not in self.attacking]
        free.sort(key=lambda each: -situation.strengths(each).attack)
        best, attack = _Gathering(0, {}), 0.0
        group: list[Formation] = []
        stands: dict[str, Cell] = {}
        shared: set[str] | None = None  # The hexsides that every adjacent attacker crosses.
        for each in free:
            if (cell := self._best_origin(each, target, origins[each.id], stands)) is None:
                continue
            group.append(each)
            stands[each.id], strength = cell, situation.strengths(each).attack
            if cell in around:
                crossed = board.hexsides_crossed(cell, target)
                shared = set(crossed) if shared is None else shared.intersection(crossed)
                for name in crossed:
                    strength *= board.hexside_types[name].attack_factor
            attack += strength
            shifts = shift + sum(board.hexside_types[name].shift for name in shared or ())
            if column := situation.column_for(attack, defence, shifts):
                cells = list(stands.values())
                score = situation.attack_score(column, target, group, cells, cells)
                if (score := score - _ATTACKER_COST * len(group)) > best.score:
                    best = _Gathering(score, dict(stands))
            if len(group) == _MOST_ATTACKERS:
                break
        return best

    def _best_origin(
        self, formation: Formation, target: Cell, cells: list[Cell], stands: dict[str, Cell]
    ) -> Cell | None:
        """Return where a formation best joins an attack: across no hexside, closing a ring."""
        situation, around = self.situation, self.position.ground[target]
        taken: dict[Cell, float] = defaultdict(float)
        for name, cell in stands.items():
            taken[cell] += self.position.formation(name).size * (cell != self.at[name])
        ring = [cell for cell in taken if cell in around]

        def merit(cell: Cell) -> tuple[bool, bool, int, float]:
            # From afar, then across no hexside, then leaving the fewest ways out, then by score.
            if cell not in around:
                return True, True, 0, self.scorer.score(formation, cell)
            is_clear = not situation.view.board.hexsides_crossed(cell, target)
            ways_out = situation.ways_out(target, [*ring, cell])
            return False, is_clear, -ways_out, self.scorer.ground_score(cell)

        free = (cell for cell in cells if self._can_stand(formation.id, cell, taken.get(cell, 0)))
        return max(free, key=merit, default=None)

    def _best_stand(self, name: str) -> Cell:
        """Return where a formation that joins no attack is best off."""
        formation, scorer = self.position.formation(name), self.scorer
        nearest = nlargest(_HEXES_WEIGHED, self.routes[name], key=scorer.ground_score)
        cells = [formation.at, *(cell for cell in nearest if self._can_stand(name, cell))]
        return max(cells, key=lambda cell: scorer.score(formation, cell))
