"""What an army may do, at what cost and with what chance (C6 to C23), and the doing of it.

Previews, orders, bots and the resolution all ask here.
"""

from collections import Counter
from typing import Any, NamedTuple

from hexwright_engine.board.board import NOBODY, edge
from hexwright_engine.board.labels import Cell
from hexwright_engine.game.orders import Order
from hexwright_engine.game.state import Unit
from hexwright_engine.rules.campaign.pieces import LARGEST, MOST_DEFENCES
from hexwright_engine.rules.campaign.play import Ban, Battle, Troops
from hexwright_engine.rules.campaign.refusals import Refused
from hexwright_engine.rules.campaign.supply import Supply
from hexwright_engine.rules.campaign.world import World

PASSIVE = ("base", "defence", "troops", "road", "eavesdrop")
ACTIVE = ("recon", "sabotage", "conquer", "cut")
RULES = {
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
    plain: int
    defences: int
    bonus: int
    chance: int


def judge(world: World, given: Order) -> Price:
    """Raises Refused. Whether the side can pay is left to the caller."""
    return _Case(world, given).price()


class _Case:
    def __init__(self, world: World, given: Order) -> None:
        self.world, self.given = world, given
        self.side, self.at = given["side"], given.cell("at")
        self.to = given.cell("to") if "to" in given.args else self.at

    def no(self, code: str, rule: str = "", /, **facts: Any) -> Refused:
        places = {"side": self.side, "at": self.at, "to": self.to}
        return Refused(self.world.state, code, rule, **places, **facts)

    def price(self) -> Price:
        world, verb, army = self.world, self.given.verb, self.world.army(self.at)
        if army is None or army.side != self.side:
            raise self.no("no-army")
        if army.id in world.play.acted:
            raise self.no("acted")
        if "to" in self.given.args and world.grid.distance(self.at, self.to) != 1:
            raise self.no("not-neighbour", RULES[verb])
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
        terms["special"] = -min(world.effect(self.side, "moves"), max(0, sum(terms.values()) - 1))
        return tuple((name, ap) for name, ap in terms.items() if ap or name == "march")

    def _move(self) -> Price:
        world, has = self.world, self.world.size(self.at)
        size = self.given.get("size", has)
        if not 1 <= size <= has:
            raise self.no("size", has=has, size=size)
        if world.is_enemys(self.to, self.side):
            raise self.no("enemy-hex", owner=world.owners[self.to])
        if (total := world.size(self.to) + size) > LARGEST:
            raise self.no("too-large", size=total)
        if total == LARGEST and (other := world.other_largest(self.side, self.at, self.to)):
            raise self.no("second-largest", other=other)
        return Price(self._march(size))

    def _active(self, verb: str) -> Price:
        world = self.world
        if not world.is_enemys(self.to, self.side):
            raise self.no("not-enemy", RULES[verb])
        if verb == "conquer" and (ban := _longest_ban(world, self.side, self.to)):
            raise self.no("banned", RULES[ban.verb], turn=ban.until + 1)
        if verb == "cut" and self.to in world.play.cuts:
            raise self.no("already-cut")
        force = odds(world, verb, self.at, self.to).forces[0]
        return Price(((verb, world.options.costs[verb]), *self._march(force)))

    def _base(self) -> None:
        if self.world.has_base(self.at):
            raise self.no("has-base")

    def _defence(self) -> None:
        if self.world.defences(self.at) >= MOST_DEFENCES:
            raise self.no("defences")

    def _troops(self) -> None:
        world = self.world
        if not world.has_hq(self.side):
            raise self.no("no-hq")
        # Troops on their way count as if they had come.
        sizes = Counter({army.at: world.size(army.at) for army in world.armies(self.side)})
        sizes.update(troops.at for troops in world.play.troops if troops.side == self.side)
        if (total := sizes.pop(self.at) + 1) > LARGEST:
            raise self.no("too-large", size=total)
        other = next((cell for cell, size in sizes.items() if size >= LARGEST), None)
        if total == LARGEST and other:
            raise self.no("second-largest", other=other)
        if self.at not in Supply(world, self.side).distance:
            raise self.no("no-supply")

    def _road(self) -> None:
        world = self.world
        if world.is_enemys(self.to, self.side):
            raise self.no("enemy-road", owner=world.owners[self.to])
        for cell in (cell for cell in (self.at, self.to) if cell in world.play.cuts):
            raise self.no("cut-road", other=cell)
        if world.roads.get(edge(self.at, self.to)) in (NOBODY, self.side):
            raise self.no("has-road")

    def _eavesdrop(self) -> None:
        least = self.world.options.costs["eavesdrop"]
        if self.given["victim"] == self.side or not self.world.state.side(self.given["victim"]):
            raise self.no("own-victim")
        if self.given.get("ap", least) < least:
            raise self.no("least-ap", cost=least)


def _longest_ban(world: World, side: str, cell: Cell) -> Ban | None:
    bans = (ban for ban in world.play.bans if ban.at == cell and ban.until >= world.turn)
    binding = (ban for ban in bans if world.options.ban_binds_all or ban.side == side)
    return max(binding, key=lambda ban: ban.until, default=None)


def odds(world: World, verb: str, start: Cell, at: Cell) -> Odds:
    options, attacking, defending = world.options, world.size(start), world.size(at)
    most = {"recon": (1, 1), "sabotage": (1, 2), "conquer": (LARGEST, LARGEST), "cut": (LARGEST, 1)}
    forces = min(attacking, most[verb][0]), min(defending, most[verb][1])
    if not defending:
        return Odds(forces, 100, 0, 0, 100)
    plain = options.chances.get(verb, options.odds[forces[1] - 1][forces[0] - 1])
    defences, bonus = world.defences(at), world.effect(world.owners[start], "odds")
    chance = plain - defences * options.defence_bonus + bonus
    return Odds(forces, plain, defences, bonus, max(0, min(100, chance)))


def perform(world: World, given: Order) -> Battle | None:
    """Do what has been judged possible. An active action gives the battle that is to settle it."""
    side, at, army = given["side"], given.cell("at"), world.army(given.cell("at"))
    assert army is not None
    if given.verb == "move":
        _move(world, army, given.cell("to"), given.get("size", world.size(at)))
        return None
    world.play.acted.append(army.id)
    if given.verb in ACTIVE:
        return _engage(world, given)
    if given.verb == "base":
        base = world.base(at)
        if base and base.side == side:
            world.put(base.with_values(bare=None))
        else:
            if base:
                world.remove(base)
            world.create("base", at, side)
        world.tell("base", side=side, at=at)
    elif given.verb == "defence":
        base = world.base(at) or world.create("base", at, side, bare=True)
        key = "defences" if base.side else "added"
        world.put(base.with_values(**{key: world.value(base, key) + 1}))
        world.tell("defence", side=side, at=at, count=world.defences(at))
    elif given.verb == "road":
        world.roads[edge(at, given.cell("to"))] = side
        world.tell("road", side=side, at=at, to=given.cell("to"))
    elif given.verb == "troops":
        arrives = world.turn + Supply(world, side).turns(at)
        world.play.troops.append(Troops(side, at, arrives))
        world.whisper(side, "troops", at=at, turn=arrives)
    return None


def _move(world: World, army: Unit, to: Cell, size: int) -> None:
    facts = {"side": army.side, "start": army.at, "to": to, "size": size}
    code = "merged" if world.army(to) else "moved" if to in world.owners else "took"
    world.tell(
        code,
        unit=army.id if size == world.size(army.at) else "",
        total=world.size(to) + size,
        **facts,
    )
    arrived = world.march(army, to, size)
    world.play.acted.append(arrived.id)


def _engage(world: World, given: Order) -> Battle:
    verb, side, start, at = given.verb, given["side"], given.cell("at"), given.cell("to")
    chances, corner = odds(world, verb, start, at), (side, at) in world.play.scouted
    if corner:
        world.play.scouted.remove((side, at))
    facts = chances.forces, chances.defences, chances.chance, corner, given.get("modifier", 0)
    return Battle(verb, side, world.owners[at], start, at, *facts)
