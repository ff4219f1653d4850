"""Checks, prices and performs an army's actions (C6 to C23).

Previews, orders, bots and the turn's resolution all use these functions.
"""

from collections import Counter
from typing import Any, NamedTuple

from hexwright_engine.board.board import NO_SIDE, edge
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import Unit
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.refusals import ActionRefused
from hexwright_engine.rules.campaign.supply import SupplyNetwork
from hexwright_engine.rules.campaign.turn_state import Ban, Battle, Reinforcement
from hexwright_engine.rules.campaign.unit_kinds import MAX_ARMY_SIZE, MAX_DEFENCES

PASSIVE = ("base", "defence", "troops", "road", "eavesdrop")
ACTIVE = ("recon", "sabotage", "conquer", "cut")
RULE_NUMBERS = {
    "move": "C13",
    "base": "C14",
    "defence": "C15",
    "troops": "C16",
    "road": "C17",
    "eavesdrop": "C18",
    "recon": "C19",
    "sabotage": "C20",
    "conquer": "C21",
    "cut": "C22",
}
_MAX_FORCES = {
    "recon": (1, 1),
    "sabotage": (1, 2),
    "conquer": (MAX_ARMY_SIZE, MAX_ARMY_SIZE),
    "cut": (MAX_ARMY_SIZE, 1),
}
"""The largest sizes that fight in each active action: the attacker's, and the defender's."""


class Price(NamedTuple):
    """The cost of an action in AP, as a sum of named terms."""

    terms: tuple[tuple[str, int], ...]
    """The terms' names and AP. A name is a verb, "march", "off-road", "terrain" or "special"."""

    @property
    def ap(self) -> int:
        return sum(ap for _name, ap in self.terms)


class Odds(NamedTuple):
    """The attacker's chance in a battle, in percent, with what it is made of."""

    forces: tuple[int, int]
    base_chance: int
    defences: int
    bonus: int
    chance: int


def check_action(context: CampaignContext, order: Order) -> Price:
    """Return an action's price, or raise ActionRefused. The caller checks that the side can pay."""
    return _ActionCheck(context, order).price()


class _ActionCheck:
    """The checks and the price of one order."""

    def __init__(self, context: CampaignContext, order: Order) -> None:
        self.context, self.order = context, order
        self.side, self.at = order["side"], order.cell("at")
        self.to = order.cell("to") if "to" in order.args else self.at

    def refusal(self, code: str, rule: str = "", /, **facts: Any) -> ActionRefused:
        common = {"side": self.side, "at": self.at, "to": self.to}
        return ActionRefused(self.context.state, code, rule, **common, **facts)

    def price(self) -> Price:
        context, verb, army = self.context, self.order.verb, self.context.army(self.at)
        if army is None or army.side != self.side:
            raise self.refusal("no-army")
        if army.id in context.turn_state.acted:
            raise self.refusal("acted")
        if "to" in self.order.args and context.grid.distance(self.at, self.to) != 1:
            raise self.refusal("not-neighbour", RULE_NUMBERS[verb])
        if verb not in PASSIVE and context.is_held(army):
            raise self.refusal("held", turn=context.value(army, "held_until") + 1)
        if verb == "move":
            return self._price_move()
        if verb in ACTIVE:
            return self._price_active(verb)
        if verb != "base" and context.options.passive_needs_base and not context.has_base(self.at):
            raise self.refusal("no-base")
        checks = {
            "base": self._check_base,
            "defence": self._check_defence,
            "troops": self._check_troops,
            "road": self._check_road,
            "eavesdrop": self._check_eavesdrop,
        }
        checks[verb]()
        return Price(((verb, self.order.get("ap", context.options.costs[verb])),))

    def _movement_terms(self, size: int) -> tuple[tuple[str, int], ...]:
        context, options = self.context, self.context.options
        terms = {
            "march": options.move_cost[size - 1],
            "off-road": 0 if context.has_road(self.at, self.to) else options.off_road_cost,
            "terrain": options.terrain_cost.get(context.state.board.terrain.get(self.to, ""), 0),
        }
        # However cheap, a move costs something.
        terms["special"] = -min(
            context.special_effect(self.side, "moves"), max(0, sum(terms.values()) - 1)
        )
        return tuple((name, ap) for name, ap in terms.items() if ap or name == "march")

    def _price_move(self) -> Price:
        context, army_size = self.context, self.context.size(self.at)
        size = self.order.get("size", army_size)
        if not 1 <= size <= army_size:
            raise self.refusal("size", has=army_size, size=size)
        if context.is_enemy_hex(self.to, self.side):
            raise self.refusal("enemy-hex", owner=context.owners[self.to])
        if (total := context.size(self.to) + size) > MAX_ARMY_SIZE:
            raise self.refusal("too-large", size=total)
        if total == MAX_ARMY_SIZE and (
            other := context.other_max_size_army(self.side, self.at, self.to)
        ):
            raise self.refusal("second-largest", other=other)
        return Price(self._movement_terms(size))

    def _price_active(self, verb: str) -> Price:
        context = self.context
        if not context.is_enemy_hex(self.to, self.side):
            raise self.refusal("not-enemy", RULE_NUMBERS[verb])
        if verb == "conquer" and (ban := _longest_ban(context, self.side, self.to)):
            raise self.refusal("banned", RULE_NUMBERS[ban.verb], turn=ban.until + 1)
        if verb == "cut" and self.to in context.turn_state.cuts:
            raise self.refusal("already-cut")
        force = attack_odds(context, verb, self.at, self.to).forces[0]
        return Price(((verb, context.options.costs[verb]), *self._movement_terms(force)))

    def _check_base(self) -> None:
        if self.context.has_base(self.at):
            raise self.refusal("has-base")

    def _check_defence(self) -> None:
        if self.context.defences(self.at) >= MAX_DEFENCES:
            raise self.refusal("defences")

    def _check_troops(self) -> None:
        context = self.context
        if not context.has_hq(self.side):
            raise self.refusal("no-hq")
        # Troops on their way count as if they had come.
        sizes = Counter({army.at: context.size(army.at) for army in context.armies(self.side)})
        sizes.update(troops.at for troops in context.turn_state.troops if troops.side == self.side)
        if (total := sizes.pop(self.at) + 1) > MAX_ARMY_SIZE:
            raise self.refusal("too-large", size=total)
        other = next((cell for cell, size in sizes.items() if size >= MAX_ARMY_SIZE), None)
        if total == MAX_ARMY_SIZE and other:
            raise self.refusal("second-largest", other=other)
        if self.at not in SupplyNetwork(context, self.side).distance:
            raise self.refusal("no-supply")

    def _check_road(self) -> None:
        context = self.context
        if context.is_enemy_hex(self.to, self.side):
            raise self.refusal("enemy-road", owner=context.owners[self.to])
        for cell in (self.at, self.to):
            if cell in context.turn_state.cuts:
                raise self.refusal("cut-road", other=cell)
        if context.roads.get(edge(self.at, self.to)) in (NO_SIDE, self.side):
            raise self.refusal("has-road")

    def _check_eavesdrop(self) -> None:
        least = self.context.options.costs["eavesdrop"]
        if self.order["victim"] == self.side or not self.context.state.side(self.order["victim"]):
            raise self.refusal("own-victim")
        if self.order.get("ap", least) < least:
            raise self.refusal("least-ap", cost=least)


def _longest_ban(context: CampaignContext, side: str, cell: Cell) -> Ban | None:
    bans = (ban for ban in context.turn_state.bans if ban.at == cell and ban.until >= context.turn)
    binding = (ban for ban in bans if context.options.ban_binds_all or ban.side == side)
    return max(binding, key=lambda ban: ban.until, default=None)


def attack_odds(context: CampaignContext, verb: str, start: Cell, at: Cell) -> Odds:
    """Return the odds of an active action by the army in `start` against the hex `at`."""
    options, attacking, defending = context.options, context.size(start), context.size(at)
    most_attacking, most_defending = _MAX_FORCES[verb]
    forces = min(attacking, most_attacking), min(defending, most_defending)
    if not defending:
        return Odds(forces, 100, 0, 0, 100)
    base_chance = options.chances.get(verb, options.odds[forces[1] - 1][forces[0] - 1])
    defences, bonus = context.defences(at), context.special_effect(context.owners[start], "odds")
    chance = base_chance - defences * options.defence_bonus + bonus
    return Odds(forces, base_chance, defences, bonus, max(0, min(100, chance)))


def perform(context: CampaignContext, order: Order) -> Battle | None:
    """Perform an action that has passed `check_action`. Return its battle, if it starts one."""
    side, at, army = order["side"], order.cell("at"), context.army(order.cell("at"))
    assert army is not None
    if order.verb == "move":
        _move(context, army, order.cell("to"), order.get("size", context.size(at)))
        return None
    context.turn_state.acted.append(army.id)
    if order.verb in ACTIVE:
        return _start_battle(context, order)
    if order.verb == "base":
        base = context.base(at)
        if base and base.side == side:
            context.put(base.with_values(bare=None))
        else:
            if base:
                context.remove(base)
            context.create("base", at, side)
        context.emit("base", side=side, at=at)
    elif order.verb == "defence":
        base = context.base(at) or context.create("base", at, side, bare=True)
        key = "defences" if base.side else "added"  # A white base's own defences outlast these.
        context.put(base.with_values(**{key: context.value(base, key) + 1}))
        context.emit("defence", side=side, at=at, count=context.defences(at))
    elif order.verb == "road":
        context.roads[edge(at, order.cell("to"))] = side
        context.emit("road", side=side, at=at, to=order.cell("to"))
    elif order.verb == "troops":
        arrives = context.turn + SupplyNetwork(context, side).travel_turns(at)
        context.turn_state.troops.append(Reinforcement(side, at, arrives))
        context.emit_private(side, "troops", at=at, turn=arrives)
    return None


def _move(context: CampaignContext, army: Unit, to: Cell, size: int) -> None:
    facts = {"side": army.side, "start": army.at, "to": to, "size": size}
    code = "merged" if context.army(to) else "moved" if to in context.owners else "took"
    context.emit(
        code,
        unit=army.id if size == context.size(army.at) else "",
        total=context.size(to) + size,
        **facts,
    )
    arrived = context.march(army, to, size)
    context.turn_state.acted.append(arrived.id)


def _start_battle(context: CampaignContext, order: Order) -> Battle:
    """Return an active action's battle, which uses up any recon that the side has won there."""
    verb, side, start, at = order.verb, order["side"], order.cell("at"), order.cell("to")
    odds = attack_odds(context, verb, start, at)
    if has_scouted := (side, at) in context.turn_state.scouted:
        context.turn_state.scouted.remove((side, at))
    return Battle(
        verb=verb,
        attacker=side,
        defender=context.owners[at],
        start=start,
        at=at,
        forces=odds.forces,
        defences=odds.defences,
        chance=odds.chance,
        corner=has_scouted,
        modifier=order.get("modifier", 0),
    )
