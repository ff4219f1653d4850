"""All that one army may do, and why not the rest, as the window previews it."""

from collections.abc import Mapping
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.display import Area
from hexwright_engine.game.fields import Field
from hexwright_engine.game.orders import Order, order
from hexwright_engine.game.preview import Choice, Dial, Draft, Ending, Outlook, Reach, Remark, Spot
from hexwright_engine.game.state import State, Unit
from hexwright_engine.rules.campaign import actions, report
from hexwright_engine.rules.campaign.actions import ACTIVE, RULES, Odds, Price
from hexwright_engine.rules.campaign.options import ACTIONS
from hexwright_engine.rules.campaign.plan import Plan
from hexwright_engine.rules.campaign.refusals import Refused
from hexwright_engine.rules.campaign.supply import Supply
from hexwright_engine.text import N_, _, ngettext

CUT_OFF = "#ff5c5c"


class Offer(NamedTuple):
    order: Order
    label: str
    remark: Remark
    price: Price | None = None
    """None if it is not legal."""
    odds: Odds | None = None

    def choice(self, menu: str = "") -> Choice:
        return Choice(self.label, self.order, self.remark, menu=menu, barred=self.price is None)


def offer(plan: Plan, given: Order, label: str = "") -> Offer:
    label, world = label or _(ACTIONS[given.verb]), plan.world
    try:
        price = plan.price(given)
    except Refused as refusal:
        return Offer(given, label, Remark(refusal.message, refusal.rule or ""))
    text, odds = report.cost(price), None
    if given.verb in ACTIVE:
        odds = actions.odds(world, given.verb, given.cell("at"), given.cell("to"))
        text = f"{text}; {report.chance(odds)}"
    elif given.verb == "troops":
        turn = world.turn + Supply(world, plan.side).turns(given.cell("at"))
        text = _("{cost}; they arrive in turn {turn}").format(cost=text, turn=turn)
    elif given.verb == "eavesdrop":
        text = f"{text}; {world.options.chances['eavesdrop']}%"
    return Offer(given, label, Remark(text, RULES[given.verb], "good"), price, odds)


def offers_towards(plan: Plan, at: Cell, to: Cell, size: int | None = None) -> list[Offer]:
    world, places = plan.world, {"side": plan.side, "at": at, "to": to}
    if world.is_enemys(to, plan.side):
        return [
            offer(plan, order(verb, **places)) for verb in ("conquer", "cut", "sabotage", "recon")
        ]
    part = size if size != world.size(at) else None
    label = _("Merge") if world.army(to) else _("Split") if part else _("Move")
    return [offer(plan, order("move", **places, size=part), label)]


def passive_choices(plan: Plan, at: Cell) -> list[Choice]:
    world, here = plan.world, {"side": plan.side, "at": at}
    found = [offer(plan, order(verb, **here)).choice() for verb in ("base", "defence", "troops")]
    roads = [
        offer(
            plan,
            order("road", **here, to=near),
            _("From {cell}").format(cell=world.grid.name(near)),
        )
        for near in sorted(world.grid.neighbours(at))
    ]
    if any(road.price for road in roads):
        found += [road.choice(_("Road")) for road in roads]
    elif roads:
        found.append(roads[0]._replace(label=_("Road")).choice())
    enemies = {side.id: side.title for side in world.state.sides if side.id != plan.side}
    if enemies:
        victim, least = next(iter(enemies)), world.options.costs["eavesdrop"]
        spying = offer(plan, order("eavesdrop", **here, victim=victim))
        asks = (
            Field("victim", N_("On"), "choice", victim, choices=enemies),
            Field(
                "ap",
                N_("AP, with those for added attacks"),
                default=least,
                low=least,
                high=max(least, plan.left),
            ),
        )
        found.append(
            Choice(_("Eavesdrop…"), spying.order, spying.remark, asks, barred=not spying.price)
        )
    return found


def place_in_plan(plan: Plan, army: Unit) -> Cell:
    """Raises IllegalOrder if its side's earlier orders leave it nothing to do."""
    later = plan.world.units.get(army.id)
    if later is None or army.id in plan.world.play.acted:
        raise IllegalOrder(_("This army has its order, or has been moved into."), rule="C11")
    return later.at


class ArmyReach(Reach):
    def __init__(self, view: State, draft: Draft) -> None:
        army = view.units[draft.unit]
        self._plan = plan = Plan(view, army.side)
        self._at = at = place_in_plan(plan, army)
        whole = plan.world.size(at)
        size = min(whole, draft.dials.get("size", whole))
        left = Remark(_("{left} of {budget} AP left").format(left=plan.left, budget=plan.budget))
        self.dials = (Dial("size", _("Size that moves"), size, 1, whole, left),)
        self._offers = {
            to: offers_towards(plan, at, to, size) for to in view.board.grid.neighbours(at)
        }
        self.spots = {to: self._spot(legal[0]) for to in self._offers if (legal := self._legal(to))}

    def _legal(self, cell: Cell) -> list[Offer]:
        return [each for each in self._offers[cell] if each.price]

    @staticmethod
    def _spot(best: Offer) -> Spot:
        assert best.price is not None
        if best.odds:
            return Spot(
                badge=f"{best.odds.chance}%" if best.order.verb == "conquer" else "…", hostile=True
            )
        return Spot(badge=_("{ap} AP").format(ap=best.price.ap))

    def facings(self, cell: Cell) -> Mapping[int, float]:
        return {}

    def choices(self, cell: Cell) -> list[Choice]:
        return [each.choice() for each in self._offers[cell]] if self.spots[cell].hostile else []

    def _remarks(self, cell: Cell) -> tuple[Remark, ...]:
        offers = self._offers[cell]
        return tuple(
            Remark(f"{o.label}: {o.remark.text}", o.remark.rule, o.remark.tone) for o in offers
        )

    def ending(self, cell: Cell, facing: int | None = None) -> Ending:
        return Ending(self._legal(cell)[0].order, (self._at, cell), {}, remarks=self._remarks(cell))

    def why_not(self, cell: Cell) -> Remark:
        if cell not in self._offers:
            return Remark(_("An army acts only in its own hex and those next to it."), "C13")
        # An attack is the only way in, and a recon is the cheapest of those.
        return self._remarks(cell)[-1]

    def outlook(self, ending: Ending) -> Outlook:
        world, cell = self._plan.world, ending.path[-1]
        taken = world.owners.get(cell) != self._plan.side
        areas, remarks = [], []
        for side in (side for side in world.state.sides if taken and side.id != self._plan.side):
            before = Supply(world, side.id)
            if cell in before.distance and (
                lost := before.held() - Supply(world, side.id, cell).held() - {cell}
            ):
                text = ngettext(
                    "Would cut {count} hex of {side} off from supply",
                    "Would cut {count} hexes of {side} off from supply",
                    len(lost),
                )
                remarks.append(
                    Remark(text.format(count=len(lost), side=side.title), "C16", "risky")
                )
                areas.append(Area(frozenset(lost), CUT_OFF, _("cut off"), filled=True))
        return Outlook(tuple(areas), remarks=tuple(remarks))
