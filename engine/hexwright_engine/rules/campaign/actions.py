"""What an army may do, at what cost and with what chance (C6 to C23), and the doing of it.

Previews, orders, bots and the resolution all ask here.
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


class Price(NamedTuple):
    terms: tuple[tuple[str, int], ...]
    """What the AP are for: an action's verb, "march", "off-road", "terrain" or "special"."""

    @property
    def ap(self) -> int:
        return sum(ap for _name, ap in self.terms)


class Odds(NamedTuple):
    forces: tuple[int, int]
    base_chance: int
    defences: int
    bonus: int
    chance: int


def check_action(world: CampaignContext, order: Order) -> Price:
    """Raises Refused. Whether the side can pay is left to the caller."""
    return _Case(world, order).price()


class _Case:
    def __init__(self, world: CampaignContext, order: Order) -> None:
        self.world, self.given = world, order
        self.side, self.at = order["side"], order.cell("at")
        self.to = order.cell("to") if "to" in order.args else self.at

    def no(self, code: str, rule: str = "", /, **facts: Any) -> ActionRefused:
        places = {"side": self.side, "at": self.at, "to": self.to}
        return ActionRefused(self.world.state, code, rule, **places, **facts)

    def price(self) -> Price:
        world, verb, army = self.world, self.given.verb, self.world.army(self.at)
        if army is None or army.side != self.side:
            raise self.no("no-army")
        if army.id in world.turn_state.acted:
            raise self.no("acted")
        if "to" in self.given.args and world.grid.distance(self.at, self.to) != 1:
            raise self.no("not-neighbour", RULE_NUMBERS[verb])
        if verb not in PASSIVE and world.is_held(army):
            raise self.no("held", turn=world.value(army, "held_until") + 1)
        if verb == "move":
            return self._move()
        if verb in ACTIVE:
            return self._active(verb)
        if verb != "base" and world.options.passive_needs_base and not world.has_base(self.at):
            raise self.no("no-base")
        checks = {
            "base": self._base,
            "defence": self._defence,
            "troops": self._troops,
            "road": self._road,
            "eavesdrop": self._eavesdrop,
        }
        checks[verb]()
        return Price(((verb, self.given.get("ap", world.options.costs[verb])),))

    def _march(self, size: int) -> tuple[tuple[str, int], ...]:
        world, options = self.world, self.world.options
        terms = {
            "march": options.move_cost[size - 1],
            "off-road": 0 if world.has_road(self.at, self.to) else options.off_road_cost,
            "terrain": options.terrain_cost.get(world.state.board.terrain.get(self.to, ""), 0),
        }
        # However cheap, a move costs something.
        terms["special"] = -min(
            world.special_effect(self.side, "moves"), max(0, sum(terms.values()) - 1)
        )
        return tuple((name, ap) for name, ap in terms.items() if ap or name == "march")

    def _move(self) -> Price:
        world, has = self.world, self.world.size(self.at)
        size = self.given.get("size", has)
        if not 1 <= size <= has:
            raise self.no("size", has=has, size=size)
        if world.is_enemy_hex(self.to, self.side):
            raise self.no("enemy-hex", owner=world.owners[self.to])
        if (total := world.size(self.to) + size) > MAX_ARMY_SIZE:
            raise self.no("too-large", size=total)
        if total == MAX_ARMY_SIZE and (
            other := world.other_max_size_army(self.side, self.at, self.to)
        ):
            raise self.no("second-largest", other=other)
        return Price(self._march(size))

    def _active(self, verb: str) -> Price:
        world = self.world
        if not world.is_enemy_hex(self.to, self.side):
            raise self.no("not-enemy", RULE_NUMBERS[verb])
        if verb == "conquer" and (ban := _longest_ban(world, self.side, self.to)):
            raise self.no("banned", RULE_NUMBERS[ban.verb], turn=ban.until + 1)
        if verb == "cut" and self.to in world.turn_state.cuts:
            raise self.no("already-cut")
        force = attack_odds(world, verb, self.at, self.to).forces[0]
        return Price(((verb, world.options.costs[verb]), *self._march(force)))

    def _base(self) -> None:
        if self.world.has_base(self.at):
            raise self.no("has-base")

    def _defence(self) -> None:
        if self.world.defences(self.at) >= MAX_DEFENCES:
            raise self.no("defences")

    def _troops(self) -> None:
        world = self.world
        if not world.has_hq(self.side):
            raise self.no("no-hq")
        # Troops on their way count as if they had come.
        sizes = Counter({army.at: world.size(army.at) for army in world.armies(self.side)})
        sizes.update(troops.at for troops in world.turn_state.troops if troops.side == self.side)
        if (total := sizes.pop(self.at) + 1) > MAX_ARMY_SIZE:
            raise self.no("too-large", size=total)
        other = next((cell for cell, size in sizes.items() if size >= MAX_ARMY_SIZE), None)
        if total == MAX_ARMY_SIZE and other:
            raise self.no("second-largest", other=other)
        if self.at not in SupplyNetwork(world, self.side).distance:
            raise self.no("no-supply")

    def _road(self) -> None:
        world = self.world
        if world.is_enemy_hex(self.to, self.side):
            raise self.no("enemy-road", owner=world.owners[self.to])
        for cell in (cell for cell in (self.at, self.to) if cell in world.turn_state.cuts):
            raise self.no("cut-road", other=cell)
        if world.roads.get(edge(self.at, self.to)) in (NO_SIDE, self.side):
            raise self.no("has-road")

    def _eavesdrop(self) -> None:
        least = self.world.options.costs["eavesdrop"]
        if self.given["victim"] == self.side or not self.world.state.side(self.given["victim"]):
            raise self.no("own-victim")
        if self.given.get("ap", least) < least:
            raise self.no("least-ap", cost=least)


def _longest_ban(world: CampaignContext, side: str, cell: Cell) -> Ban | None:
    bans = (ban for ban in world.turn_state.bans if ban.at == cell and ban.until >= world.turn)
    binding = (ban for ban in bans if world.options.ban_binds_all or ban.side == side)
    return max(binding, key=lambda ban: ban.until, default=None)


def attack_odds(world: CampaignContext, verb: str, start: Cell, at: Cell) -> Odds:
    options, attacking, defending = world.options, world.size(start), world.size(at)
    most = {
        "recon": (1, 1),
        "sabotage": (1, 2),
        "conquer": (MAX_ARMY_SIZE, MAX_ARMY_SIZE),
        "cut": (MAX_ARMY_SIZE, 1),
    }
    forces = min(attacking, most[verb][0]), min(defending, most[verb][1])
    if not defending:
        return Odds(forces, 100, 0, 0, 100)
    plain = options.chances.get(verb, options.odds[forces[1] - 1][forces[0] - 1])
    defences, bonus = world.defences(at), world.special_effect(world.owners[start], "odds")
    chance = plain - defences * options.defence_bonus + bonus
    return Odds(forces, plain, defences, bonus, max(0, min(100, chance)))


def perform(world: CampaignContext, order: Order) -> Battle | None:
    """Do what has been judged possible. An active action gives the battle that is to settle it."""
    side, at, army = order["side"], order.cell("at"), world.army(order.cell("at"))
    assert army is not None
    if order.verb == "move":
        _move(world, army, order.cell("to"), order.get("size", world.size(at)))
        return None
    world.turn_state.acted.append(army.id)
    if order.verb in ACTIVE:
        return _engage(world, order)
    if order.verb == "base":
        base = world.base(at)
        if base and base.side == side:
            world.put(base.with_values(bare=None))
        else:
            if base:
                world.remove(base)
            world.create("base", at, side)
        world.emit("base", side=side, at=at)
    elif order.verb == "defence":
        base = world.base(at) or world.create("base", at, side, bare=True)
        key = "defences" if base.side else "added"
        world.put(base.with_values(**{key: world.value(base, key) + 1}))
        world.emit("defence", side=side, at=at, count=world.defences(at))
    elif order.verb == "road":
        world.roads[edge(at, order.cell("to"))] = side
        world.emit("road", side=side, at=at, to=order.cell("to"))
    elif order.verb == "troops":
        arrives = world.turn + SupplyNetwork(world, side).travel_turns(at)
        world.turn_state.troops.append(Reinforcement(side, at, arrives))
        world.emit_private(side, "troops", at=at, turn=arrives)
    return None


def _move(world: CampaignContext, army: Unit, to: Cell, size: int) -> None:
    facts = {"side": army.side, "start": army.at, "to": to, "size": size}
    code = "merged" if world.army(to) else "moved" if to in world.owners else "took"
    world.emit(
        code,
        unit=army.id if size == world.size(army.at) else "",
        total=world.size(to) + size,
        **facts,
    )
    arrived = world.march(army, to, size)
    world.turn_state.acted.append(arrived.id)


def _engage(world: CampaignContext, order: Order) -> Battle:
    verb, side, start, at = order.verb, order["side"], order.cell("at"), order.cell("to")
    chances, corner = attack_odds(world, verb, start, at), (side, at) in world.turn_state.scouted
    if corner:
        world.turn_state.scouted.remove((side, at))
    facts = chances.forces, chances.defences, chances.chance, corner, order.get("modifier", 0)
    return Battle(verb, side, world.owners[at], start, at, *facts)
