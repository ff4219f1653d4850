"""The orders that are worth giving an army, each with what it should bring.

Worth is counted in hexes, as in `survey`. The yardstick is a patrol that takes a hex off the road:
1 for 2 AP. Whatever brings less for its AP is done only with those that are left over.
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

_NEEDED, _WANTED, _SPARE_TIME = 2.4, 1.2, 0.1
"""For 2 AP, these come well before taking a hex, just before it, and after everything else."""
_BENEFIT = 6.0
"""A base that puts a special hex to work."""
_TO_THE_BORDER = 0.6
"""A step through its own land, towards hexes to take."""
_CUT, _CUT_HQ = 0.5, 2.0
_STRENGTH_FOR_EACH_AP = 1.5
"""Enough for a garrison, a field army, and as many patrols as the AP can move."""


class Candidate(NamedTuple):
    order: Order
    at: Cell
    to: Cell
    worth: float
    ap: int

    def worth_per_ap(self) -> float:
        return self.worth / max(self.ap, 0.5)  # A scenario may make an action free.


class Planner:
    """It judges by the survey, made as the turn opens, and by the map as the plan leaves it."""

    def __init__(self, plan: TurnPlan) -> None:
        self._plan, self._world, self._side = plan, plan.context, plan.side
        self._survey = Assessment(CampaignContext(plan.context.state), plan.side)
        self._ways = Pathfinder(self._survey)
        self._missions = missions.assign(self._survey, self._ways)
        self._strength = sum(map(self._world.size, self._survey.armies))

    def candidates(self, at: Cell) -> list[Candidate]:
        """For the side's army in a hex, if there is one that can still act."""
        world, army = self._world, self._world.army(at)
        if army is None or army.side != self._side or army.id in world.turn_state.acted:
            return []
        found = list(self._works(at))
        if not world.is_held(army):
            for near in world.grid.neighbours(at):
                think = self._attacks if world.is_enemy_hex(near, self._side) else self._moves
                with suppress(ActionRefused):
                    found += think(at, near)
        return [idea for idea in found if idea.worth > 0]

    def _idea(
        self, verb: str, at: Cell, to: Cell, worth: float, size: int | None = None
    ) -> Candidate:
        """Raises Refused."""
        order = make_order(verb, side=self._side, at=at, to=to, size=size)
        return Candidate(order, at, to, worth, self._plan.price(order).ap)

    def _work(self, verb: str, at: Cell, worth: float, to: Cell | None = None) -> Candidate:
        """Judged only if it is chosen, since tracing supply is slow."""
        order = make_order(verb, side=self._side, at=at, to=to)
        return Candidate(order, at, to or at, worth, self._world.options.costs[verb])

    # Going somewhere

    def _moves(self, at: Cell, to: Cell) -> Iterator[Candidate]:
        world, survey, mission = self._world, self._survey, self._missions.get(at)
        whole = world.size(at)
        if (free := whole - survey.garrison(at)) <= 0:
            return
        gain = 0 if to in world.owners else survey.gain(to)

        def move(size: int, worth: float) -> Candidate:
            return self._idea("move", at, to, worth, None if size == whole else size)

        if mission and to == mission.step:
            # Where nobody is in the way, a patrol gets there for less.
            alone = mission.goal not in survey.context.owners and to not in survey.armies
            yield move(1 if alone else min(free, mission.size), mission.worth + gain)
        elif world.army(to):
            if (other := self._missions.get(to)) and other.too_weak and not mission:
                yield move(min(free, MAX_ARMY_SIZE - world.size(to)), _NEEDED)
        elif mission and gain <= 1:
            return
        elif whole == 1 or gain > 1 or self._lacks_patrols():
            yield move(1, self._room(to) + gain if gain else self._outwards(at, to))
        else:
            yield move(free, gain or self._outwards(at, to))

    def _lacks_patrols(self) -> bool:
        """Armies enough to spend a turn's AP on taking hexes, besides the one at home."""
        return len(self._world.armies(self._side)) <= self._plan.budget // 2 + 1

    def _room(self, cell: Cell) -> float:
        """A little for open ground beyond a hex, so that patrols do not box themselves in."""
        return 0.02 * sum(
            near not in self._world.owners for near in self._world.grid.neighbours(cell)
        )

    def _outwards(self, at: Cell, to: Cell) -> float:
        inland = self._ways.border_distance
        nearer = at in inland and inland.get(to, inland[at]) < inland[at] <= self._survey.turns_left
        return _TO_THE_BORDER if nearer else 0

    def _attacks(self, at: Cell, to: Cell) -> Iterator[Candidate]:
        world, survey, mission = self._world, self._survey, self._missions.get(at)
        has_roads = any(world.has_road(to, near) for near in world.grid.neighbours(to))
        chance = actions.attack_odds(world, "conquer", at, to).chance
        # A conquest takes the whole army with it, and so is not for a garrison in danger.
        stays = at in survey.threats and survey.prizes[at] >= survey.prizes.get(to, 0)
        stays |= at == survey.hq and to not in survey.prizes and self._has_a_way_out(at)
        if chance >= survey.min_odds(to) and not stays:
            worth = survey.gain(to) + (mission.worth if mission and to == mission.step else 0)
            yield self._idea("conquer", at, to, worth * chance / 100)
        elif (
            has_roads and (chance := actions.attack_odds(world, "cut", at, to).chance) >= GOOD_ODDS
        ):
            is_hq = any(rival.hq == to for rival in survey.rivals)
            yield self._idea("cut", at, to, (_CUT_HQ if is_hq else _CUT) * chance / 100)

    def _has_a_way_out(self, at: Cell) -> bool:
        world = self._world
        return not all(world.is_enemy_hex(near, self._side) for near in world.grid.neighbours(at))

    # Staying to build

    def _works(self, at: Cell) -> Iterator[Candidate]:
        world, survey = self._world, self._survey
        if survey.turns_left <= 1 and at not in survey.threats:
            return
        troops, defence, link = self._troops_worth(at), self._defence_worth(at), self._link(at)
        supplied = at in survey.supply.distance
        if not world.has_base(at):
            # Each step towards troops costs half as much as they do, and so is as good a buy.
            uses = [_SPARE_TIME / 2, defence / 2, troops / 2 if supplied or link else 0]
            benefit = _BENEFIT if at in survey.specials_with_effects else 0
            yield self._work("base", at, benefit + max(uses))
            if world.options.passive_needs_base:
                return
        yield self._work("defence", at, defence)
        if supplied and survey.supply.travel_turns(at) < survey.turns_left:
            yield self._work("troops", at, troops)
        if link:
            yield self._work("road", at, max(troops / 2, _SPARE_TIME), link)
        elif supplied and (ahead := self._road_ahead(at)):
            yield self._work("road", at, _SPARE_TIME, ahead)

    def _troops_worth(self, at: Cell) -> float:
        world, survey, mission = self._world, self._survey, self._missions.get(at)
        coming = [troops.at for troops in world.turn_state.troops if troops.side == self._side]
        size = world.size(at) + coming.count(at)
        if size >= MAX_ARMY_SIZE:
            return 0
        if size <= survey.threats.get(at, 0):
            return max(_NEEDED, survey.prizes[at] / 8)
        strength, enough = self._strength + len(coming), self._plan.budget * _STRENGTH_FOR_EACH_AP
        if strength < enough / 2 or (mission and mission.too_weak):
            return _NEEDED
        return _WANTED if strength < enough and survey.turns_left > 3 else _SPARE_TIME

    def _defence_worth(self, at: Cell) -> float:
        survey = self._survey
        if at not in survey.prizes or self._world.defences(at) >= MAX_DEFENCES:
            return 0
        if at in survey.threats:
            return survey.prizes[at] * self._world.options.defence_bonus / 100 / 2
        return 2 * _SPARE_TIME if at == survey.hq else 0

    def _link(self, at: Cell) -> Cell | None:
        """The neighbour from which one road would bring supply, to a hex that has none."""
        distance, cuts = self._survey.supply.distance, self._world.turn_state.cuts
        if at in distance or at in cuts:
            return None
        ends = (near for near in self._world.grid.neighbours(at) if near in distance)
        return min((end for end in ends if end not in cuts), key=distance.__getitem__, default=None)

    def _road_ahead(self, at: Cell) -> Cell | None:
        """Where the network would best grow: along the army's way, or towards the nearest prize."""
        world, survey, mission = self._world, self._survey, self._missions.get(at)
        lacked = [cell for cell in survey.prizes if world.owners.get(cell) != self._side]
        ends = [
            near
            for near in ([mission.step] if mission and mission.step else world.grid.neighbours(at))
            if near not in survey.supply.distance
            and not world.is_enemy_hex(near, self._side)
            and self._ways.can_walk(at, near)
        ]

        def to_go(end: Cell) -> int:
            return min((world.grid.distance(end, prize) for prize in lacked), default=0)

        return min(ends, key=to_go, default=None)
