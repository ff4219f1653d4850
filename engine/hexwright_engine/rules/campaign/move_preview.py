"""All that one army may do, and why not the rest, as the window previews it."""

from collections.abc import Mapping
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.display import Area
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.preview import Destination, Dial, Draft, MovePlan, MoveRange, Preview
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.campaign import actions, event_text
from hexwright_engine.rules.campaign.actions import ACTIVE, RULE_NUMBERS, Odds, Price
from hexwright_engine.rules.campaign.options import ACTION_LABELS
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.refusals import ActionRefused
from hexwright_engine.rules.campaign.supply import SupplyNetwork
from hexwright_engine.text import N_, _, ngettext

CUT_OFF_COLOUR = "#ff5c5c"


class ActionPreview(NamedTuple):
    order: Order
    label: str
    message: Message
    price: Price | None = None
    """None if it is not legal."""
    odds: Odds | None = None

    def to_choice(self, menu: str = "") -> Choice:
        return Choice(self.label, self.order, self.message, menu=menu, disabled=self.price is None)


def preview_action(plan: TurnPlan, order: Order, label: str = "") -> ActionPreview:
    label, world = label or _(ACTION_LABELS[order.verb]), plan.context
    try:
        price = plan.price(order)
    except ActionRefused as refusal:
        return ActionPreview(order, label, Message(refusal.message, refusal.rule or ""))
    text, odds = event_text.describe_price(price), None
    if order.verb in ACTIVE:
        odds = actions.attack_odds(world, order.verb, order.cell("at"), order.cell("to"))
        text = f"{text}; {event_text.describe_odds(odds)}"
    elif order.verb == "troops":
        turn = world.turn + SupplyNetwork(world, plan.side).travel_turns(order.cell("at"))
        text = _("{cost}; they arrive in turn {turn}").format(cost=text, turn=turn)
    elif order.verb == "eavesdrop":
        text = f"{text}; {world.options.chances['eavesdrop']}%"
    return ActionPreview(order, label, Message(text, RULE_NUMBERS[order.verb], "good"), price, odds)


def preview_actions_towards(
    plan: TurnPlan, at: Cell, to: Cell, size: int | None = None
) -> list[ActionPreview]:
    world, places = plan.context, {"side": plan.side, "at": at, "to": to}
    if world.is_enemy_hex(to, plan.side):
        return [
            preview_action(plan, make_order(verb, **places))
            for verb in ("conquer", "cut", "sabotage", "recon")
        ]
    part = size if size != world.size(at) else None
    label = _("Merge") if world.army(to) else _("Split") if part else _("Move")
    return [preview_action(plan, make_order("move", **places, size=part), label)]


def passive_choices(plan: TurnPlan, at: Cell) -> list[Choice]:
    world, here = plan.context, {"side": plan.side, "at": at}
    found = [
        preview_action(plan, make_order(verb, **here)).to_choice()
        for verb in ("base", "defence", "troops")
    ]
    roads = [
        preview_action(
            plan,
            make_order("road", **here, to=near),
            _("From {cell}").format(cell=world.grid.name(near)),
        )
        for near in sorted(world.grid.neighbours(at))
    ]
    if any(road.price for road in roads):
        found += [road.to_choice(_("Road")) for road in roads]
    elif roads:
        found.append(roads[0]._replace(label=_("Road")).to_choice())
    enemies = {side.id: side.title for side in world.state.sides if side.id != plan.side}
    if enemies:
        victim, least = next(iter(enemies)), world.options.costs["eavesdrop"]
        spying = preview_action(plan, make_order("eavesdrop", **here, victim=victim))
        asks = (
            Field("victim", N_("On"), "choice", victim, choices=enemies),
            Field(
                "ap",
                N_("AP, with those for added attacks"),
                default=least,
                low=least,
                high=max(least, plan.ap_left),
            ),
        )
        found.append(
            Choice(_("Eavesdrop…"), spying.order, spying.message, asks, disabled=not spying.price)
        )
    return found


def planned_cell(plan: TurnPlan, army: Unit) -> Cell:
    """Raises IllegalOrder if its side's earlier orders leave it nothing to do."""
    later = plan.context.units.get(army.id)
    if later is None or army.id in plan.context.turn_state.acted:
        raise IllegalOrder(_("This army has its order, or has been moved into."), rule="C11")
    return later.at


class ArmyReach(MoveRange):
    def __init__(self, view: State, draft: Draft) -> None:
        army = view.units[draft.unit]
        self._plan = plan = TurnPlan(view, army.side)
        self._at = at = planned_cell(plan, army)
        whole = plan.context.size(at)
        size = min(whole, draft.dials.get("size", whole))
        left = Message(
            _("{left} of {budget} AP left").format(left=plan.ap_left, budget=plan.budget)
        )
        self.dials = (Dial("size", _("Size that moves"), size, 1, whole, left),)
        self._offers = {
            to: preview_actions_towards(plan, at, to, size) for to in view.board.grid.neighbours(at)
        }
        self.destinations = {
            to: self._spot(legal[0]) for to in self._offers if (legal := self._legal(to))
        }

    def _legal(self, cell: Cell) -> list[ActionPreview]:
        return [each for each in self._offers[cell] if each.price]

    @staticmethod
    def _spot(best: ActionPreview) -> Destination:
        assert best.price is not None
        if best.odds:
            return Destination(
                badge=f"{best.odds.chance}%" if best.order.verb == "conquer" else "…", hostile=True
            )
        return Destination(badge=_("{ap} AP").format(ap=best.price.ap))

    def facings(self, cell: Cell) -> Mapping[int, float]:
        return {}

    def choices(self, cell: Cell) -> list[Choice]:
        return (
            [each.to_choice() for each in self._offers[cell]]
            if self.destinations[cell].hostile
            else []
        )

    def _remarks(self, cell: Cell) -> tuple[Message, ...]:
        offers = self._offers[cell]
        return tuple(
            Message(f"{o.label}: {o.message.text}", o.message.rule, o.message.tone) for o in offers
        )

    def plan(self, cell: Cell, facing: int | None = None) -> MovePlan:
        return MovePlan(
            self._legal(cell)[0].order, (self._at, cell), {}, messages=self._remarks(cell)
        )

    def why_not(self, cell: Cell) -> Message:
        if cell not in self._offers:
            return Message(_("An army acts only in its own hex and those next to it."), "C13")
        # An attack is the only way in, and a recon is the cheapest of those.
        return self._remarks(cell)[-1]

    def preview(self, plan: MovePlan) -> Preview:
        world, cell = self._plan.context, plan.path[-1]
        taken = world.owners.get(cell) != self._plan.side
        areas, remarks = [], []
        for side in (side for side in world.state.sides if taken and side.id != self._plan.side):
            before = SupplyNetwork(world, side.id)
            if cell in before.distance and (
                lost := before.supplied_cells()
                - SupplyNetwork(world, side.id, cell).supplied_cells()
                - {cell}
            ):
                text = ngettext(
                    "Would cut {count} hex of {side} off from supply",
                    "Would cut {count} hexes of {side} off from supply",
                    len(lost),
                )
                remarks.append(
                    Message(text.format(count=len(lost), side=side.title), "C16", "risky")
                )
                areas.append(Area(frozenset(lost), CUT_OFF_COLOUR, _("cut off"), filled=True))
        return Preview(tuple(areas), messages=tuple(remarks))
