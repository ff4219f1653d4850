"""Lists and scores the orders that a bot could give an army.

Worth is counted in hexes, as in `assessment`. The reference is a patrol that takes a hex off the
road: 1 for 2 AP. Whatever brings less for its AP is done only with those that are left over.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.rules.campaign import actions
from hexwright_engine.rules.campaign.bots import missions
from hexwright_engine.rules.campaign.bots.assessment import GOOD_ODDS, Assessment
from hexwright_engine.rules.campaign.bots.pathfinder import Pathfinder
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.refusals import ActionRefused
from hexwright_engine.rules.campaign.unit_kinds import MAX_ARMY_SIZE, MAX_DEFENCES

_NEEDED, _WANTED, _OPTIONAL = 2.4, 1.2, 0.1
"""Worths that, for 2 AP, rank well before taking a hex, just before it, and after all else."""
_BENEFIT = 6.0
"""The worth of a base that makes a special hex active."""
_TO_THE_BORDER = 0.6
"""The worth of a step through the side's own land, towards hexes to take."""
_CUT, _CUT_HQ = 0.5, 2.0
"""The worth of cutting the roads of an enemy's hex, and of its headquarters."""
_STRENGTH_PER_AP = 1.5
"""The strength wanted for each AP: a garrison, a field army, and the patrols that it can move."""


class Candidate(NamedTuple):
    """An order that a bot could give, with its worth and its price."""

    order: Order
    at: Cell
    to: Cell
    worth: float
    ap: int

    def worth_per_ap(self) -> float:
        return self.worth / max(self.ap, 0.5)  # A scenario may make an action free.


class Planner:
    """Scores orders by the assessment from the turn's start, and the map as the plan leaves it."""

    def __init__(self, plan: TurnPlan) -> None:
        self._plan, self._context, self._side = plan, plan.context, plan.side
        self._assessment = Assessment(CampaignContext(plan.context.state), plan.side)
        self._pathfinder = Pathfinder(self._assessment)
        self._missions = missions.assign(self._assessment, self._pathfinder)
        self._strength = sum(map(self._context.size, self._assessment.armies))

    def candidates(self, at: Cell) -> list[Candidate]:
        """Return the worthwhile orders for the side's army in a hex, if it can still act."""
        context, army = self._context, self._context.army(at)
        if army is None or army.side != self._side or army.id in context.turn_state.acted:
            return []
        candidates = list(self._passive_candidates(at))
        if not context.is_held(army):
            for near in context.grid.neighbours(at):
                generate = self._attacks if context.is_enemy_hex(near, self._side) else self._moves
                with suppress(ActionRefused):
                    candidates += generate(at, near)
        return [candidate for candidate in candidates if candidate.worth > 0]

    def _priced_candidate(
        self, verb: str, at: Cell, to: Cell, worth: float, size: int | None = None
    ) -> Candidate:
        """Return a candidate at the plan's price, or raise ActionRefused."""
        order = make_order(verb, side=self._side, at=at, to=to, size=size)
        return Candidate(order, at, to, worth, self._plan.price(order).ap)

    def _passive_candidate(
        self, verb: str, at: Cell, worth: float, to: Cell | None = None
    ) -> Candidate:
        """Return a candidate that is checked only if chosen, since tracing supply is slow."""
        order = make_order(verb, side=self._side, at=at, to=to)
        return Candidate(order, at, to or at, worth, self._context.options.costs[verb])

    # Moves and attacks

    def _moves(self, at: Cell, to: Cell) -> Iterator[Candidate]:
        context, assessment, mission = self._context, self._assessment, self._missions.get(at)
        whole = context.size(at)
        if (free := whole - assessment.garrison(at)) <= 0:
            return
        gain = 0 if to in context.owners else assessment.gain(to)

        def move(size: int, worth: float) -> Candidate:
            return self._priced_candidate("move", at, to, worth, None if size == whole else size)

        if mission and to == mission.step:
            # Where nobody is in the way, a patrol gets there for less.
            alone = mission.goal not in assessment.context.owners and to not in assessment.armies
            yield move(1 if alone else min(free, mission.size), mission.worth + gain)
        elif context.army(to):
            if (other := self._missions.get(to)) and other.too_weak and not mission:
                yield move(min(free, MAX_ARMY_SIZE - context.size(to)), _NEEDED)
        elif mission and gain <= 1:
            return
        elif whole == 1 or gain > 1 or self._lacks_patrols():
            yield move(
                1, self._open_space_bonus(to) + gain if gain else self._border_step_worth(at, to)
            )
        else:
            yield move(free, gain or self._border_step_worth(at, to))

    def _lacks_patrols(self) -> bool:
        """Return whether too few armies, besides the one at home, can spend the AP on hexes."""
        return len(self._context.armies(self._side)) <= self._plan.budget // 2 + 1

    def _open_space_bonus(self, cell: Cell) -> float:
        """Return a small bonus for free hexes beyond one, so that patrols are not boxed in."""
        return 0.02 * sum(
            near not in self._context.owners for near in self._context.grid.neighbours(cell)
        )

    def _border_step_worth(self, at: Cell, to: Cell) -> float:
        inland = self._pathfinder.border_distance
        nearer = (
            at in inland and inland.get(to, inland[at]) < inland[at] <= self._assessment.turns_left
        )
        return _TO_THE_BORDER if nearer else 0

    def _attacks(self, at: Cell, to: Cell) -> Iterator[Candidate]:
        context, assessment, mission = self._context, self._assessment, self._missions.get(at)
        has_roads = any(context.has_road(to, near) for near in context.grid.neighbours(to))
        chance = actions.attack_odds(context, "conquer", at, to).chance
        # A conquest takes the whole army with it, and so is not for a garrison in danger.
        stays = at in assessment.threats and assessment.prizes[at] >= assessment.prizes.get(to, 0)
        stays |= at == assessment.hq and to not in assessment.prizes and self._has_a_way_out(at)
        if chance >= assessment.min_odds(to) and not stays:
            worth = assessment.gain(to) + (mission.worth if mission and to == mission.step else 0)
            yield self._priced_candidate("conquer", at, to, worth * chance / 100)
        elif (
            has_roads
            and (chance := actions.attack_odds(context, "cut", at, to).chance) >= GOOD_ODDS
        ):
            is_hq = any(rival.hq == to for rival in assessment.rivals)
            yield self._priced_candidate("cut", at, to, (_CUT_HQ if is_hq else _CUT) * chance / 100)

    def _has_a_way_out(self, at: Cell) -> bool:
        context = self._context
        return not all(
            context.is_enemy_hex(near, self._side) for near in context.grid.neighbours(at)
        )

    # Passive actions

    def _passive_candidates(self, at: Cell) -> Iterator[Candidate]:
        context, assessment = self._context, self._assessment
        if assessment.turns_left <= 1 and at not in assessment.threats:
            return
        troops = self._troops_worth(at)
        defence = self._defence_worth(at)
        link = self._supply_link(at)
        supplied = at in assessment.supply.distance
        if not context.has_base(at):
            # Each step towards troops costs half as much as they do, and so is as good a buy.
            uses = [_OPTIONAL / 2, defence / 2, troops / 2 if supplied or link else 0]
            benefit = _BENEFIT if at in assessment.specials_with_effects else 0
            yield self._passive_candidate("base", at, benefit + max(uses))
            if context.options.passive_needs_base:
                return
        yield self._passive_candidate("defence", at, defence)
        if supplied and assessment.supply.travel_turns(at) < assessment.turns_left:
            yield self._passive_candidate("troops", at, troops)
        if link:
            yield self._passive_candidate("road", at, max(troops / 2, _OPTIONAL), link)
        elif supplied and (ahead := self._road_ahead(at)):
            yield self._passive_candidate("road", at, _OPTIONAL, ahead)

    def _troops_worth(self, at: Cell) -> float:
        context, assessment, mission = self._context, self._assessment, self._missions.get(at)
        coming = [troops.at for troops in context.turn_state.troops if troops.side == self._side]
        size = context.size(at) + coming.count(at)
        if size >= MAX_ARMY_SIZE:
            return 0
        if size <= assessment.threats.get(at, 0):
            return max(_NEEDED, assessment.prizes[at] / 8)
        strength, enough = self._strength + len(coming), self._plan.budget * _STRENGTH_PER_AP
        if strength < enough / 2 or (mission and mission.too_weak):
            return _NEEDED
        return _WANTED if strength < enough and assessment.turns_left > 3 else _OPTIONAL

    def _defence_worth(self, at: Cell) -> float:
        assessment = self._assessment
        if at not in assessment.prizes or self._context.defences(at) >= MAX_DEFENCES:
            return 0
        if at in assessment.threats:
            return assessment.prizes[at] * self._context.options.defence_bonus / 100 / 2
        return 2 * _OPTIONAL if at == assessment.hq else 0

    def _supply_link(self, at: Cell) -> Cell | None:
        """Return the neighbour from which one road would supply a hex that has no supply."""
        distance, cuts = self._assessment.supply.distance, self._context.turn_state.cuts
        if at in distance or at in cuts:
            return None
        ends = (near for near in self._context.grid.neighbours(at) if near in distance)
        return min((end for end in ends if end not in cuts), key=distance.__getitem__, default=None)

    def _road_ahead(self, at: Cell) -> Cell | None:
        """Return the best hex for a new road: on the army's way, or towards the nearest prize."""
        context, assessment, mission = self._context, self._assessment, self._missions.get(at)
        lacked = [cell for cell in assessment.prizes if context.owners.get(cell) != self._side]
        ends = [
            near
            for near in (
                [mission.step] if mission and mission.step else context.grid.neighbours(at)
            )
            if near not in assessment.supply.distance
            and not context.is_enemy_hex(near, self._side)
            and self._pathfinder.can_walk(at, near)
        ]

        def to_go(end: Cell) -> int:
            return min((context.grid.distance(end, prize) for prize in lacked), default=0)

        return min(ends, key=to_go, default=None)
