"""Previews what one army may do, and why it may not do the rest."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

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
from hexwright_engine.rules.campaign.battle_sheets import if_won
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.options import ACTION_LABELS
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.refusals import ActionRefused
from hexwright_engine.rules.campaign.supply import SupplyNetwork
from hexwright_engine.text import N_, _, ngettext

CUT_OFF_COLOUR = _THREAT_COLOUR = "#ff5c5c"


class ActionPreview(NamedTuple):
    """A possible order with its price and odds, or with the reason that it is illegal."""

    order: Order
    label: str
    message: Message
    price: Price | None = None
    """The price, or None if the order is illegal."""
    odds: Odds | None = None

    def to_choice(self, menu: str = "") -> Choice:
        return Choice(self.label, self.order, self.message, menu=menu, disabled=self.price is None)


def preview_action(plan: TurnPlan, order: Order, label: str = "") -> ActionPreview:
    """Return the preview of an order as the next one in a plan."""
    label, context = label or _(ACTION_LABELS[order.verb]), plan.context
    try:
        price = plan.price(order)
    except ActionRefused as refusal:
        return ActionPreview(order, label, Message(refusal.message, refusal.rule or ""))
    text, odds = event_text.describe_price(price), None
    if order.verb in ACTIVE:
        odds = actions.attack_odds(context, order.verb, order.cell("at"), order.cell("to"))
        text = f"{text}; {event_text.describe_odds(odds)}"
    elif order.verb == "troops":
        turn = context.turn + SupplyNetwork(context, plan.side).travel_turns(order.cell("at"))
        text = _("{cost}; they arrive in turn {turn}").format(cost=text, turn=turn)
    elif order.verb == "eavesdrop":
        text = f"{text}; {context.options.chances['eavesdrop']}%"
    return ActionPreview(order, label, Message(text, RULE_NUMBERS[order.verb], "good"), price, odds)


def preview_actions_towards(
    plan: TurnPlan, at: Cell, to: Cell, size: int | None = None
) -> list[ActionPreview]:
    """Return the previews of the attacks on an enemy's hex, or of the move to any other."""
    context, args = plan.context, {"side": plan.side, "at": at, "to": to}
    if context.is_enemy_hex(to, plan.side):
        return [
            preview_action(plan, make_order(verb, **args))
            for verb in ("conquer", "cut", "sabotage", "recon")
        ]
    part = size if size != context.size(at) else None
    label = _("Merge") if context.army(to) else _("Split") if part else _("Move")
    return [preview_action(plan, make_order("move", **args, size=part), label)]


def passive_choices(plan: TurnPlan, at: Cell) -> list[Choice]:
    """Return the choices of passive actions for the army in a hex."""
    context, here = plan.context, {"side": plan.side, "at": at}
    choices = [
        preview_action(plan, make_order(verb, **here)).to_choice()
        for verb in ("base", "defence", "troops")
    ]
    roads = [
        preview_action(
            plan,
            make_order("road", **here, to=near),
            _("From {cell}").format(cell=context.grid.name(near)),
        )
        for near in sorted(context.grid.neighbours(at))
    ]
    if any(road.price for road in roads):
        choices += [road.to_choice(_("Road")) for road in roads]
    elif roads:
        choices.append(roads[0]._replace(label=_("Road")).to_choice())
    enemies = {side.id: side.title for side in context.state.sides if side.id != plan.side}
    if enemies:
        victim, least = next(iter(enemies)), context.options.costs["eavesdrop"]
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
        choices.append(
            Choice(_("Eavesdrop…"), spying.order, spying.message, asks, disabled=not spying.price)
        )
    return choices


def planned_cell(plan: TurnPlan, army: Unit) -> Cell:
    """Return the hex where the plan leaves an army. Raise IllegalOrder if it can act no more."""
    later = plan.context.units.get(army.id)
    if later is None or army.id in plan.context.turn_state.acted:
        raise IllegalOrder(_("This army has its order, or has been moved into."), rule="C11")
    return later.at


def threatened_areas(view: State, side: str, reach: Collection[Cell]) -> list[Area]:
    """Return the side's hexes, and those in reach, that lie next to an enemy army free to act."""
    context = CampaignContext(view)
    cells = frozenset(
        cell
        for enemy in view.sides
        if enemy.id != side
        for army in context.armies(enemy.id)
        if not context.is_held(army)
        for cell in context.grid.neighbours(army.at)
        if cell in reach or context.owners.get(cell) == side
    )
    legend = _("An enemy army is next to it")
    return [Area(cells, _THREAT_COLOUR, legend, quiet=True, dotted=True)] if cells else []


class ArmyReach(MoveRange):
    """The neighbouring hexes that an army can move to or attack."""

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
        self._previews = {
            to: preview_actions_towards(plan, at, to, size) for to in view.board.grid.neighbours(at)
        }
        self.destinations = {
            to: self._destination(legal[0]) for to in self._previews if (legal := self._legal(to))
        }

    def _legal(self, cell: Cell) -> list[ActionPreview]:
        return [each for each in self._previews[cell] if each.price]

    @staticmethod
    def _destination(best: ActionPreview) -> Destination:
        assert best.price is not None
        if best.odds:
            return Destination(
                badge=f"{best.odds.chance}%" if best.order.verb == "conquer" else "…", hostile=True
            )
        return Destination(badge=_("{ap} AP").format(ap=best.price.ap))

    def facings(self, cell: Cell) -> Mapping[int, float]:
        return {}

    def choices(self, cell: Cell) -> list[Choice]:
        if not self.destinations[cell].hostile:
            return []
        context = self._plan.context
        sides = self._plan.side, context.owners[cell]
        return [
            replace(each.to_choice(), effect=if_won(context, each.order.verb, *sides, cell))
            for each in self._previews[cell]
        ]

    def _messages(self, cell: Cell) -> tuple[Message, ...]:
        previews = self._previews[cell]
        return tuple(
            Message(f"{o.label}: {o.message.text}", o.message.rule, o.message.tone)
            for o in previews
        )

    def plan(self, cell: Cell, facing: int | None = None) -> MovePlan:
        legal, text = self._legal(cell), _("{action}: {ap} AP, {chance}%")
        summary = tuple(
            Message(text.format(action=o.label, ap=o.price.ap, chance=o.odds.chance), tone="good")
            for o in legal
            if o.price and o.odds
        )
        return MovePlan(
            legal[0].order, (self._at, cell), {}, messages=self._messages(cell), summary=summary
        )

    def why_not(self, cell: Cell) -> Message:
        if cell not in self._previews:
            return Message(_("An army acts only in its own hex and those next to it."), "C13")
        # An attack is the only way in, and a recon is the cheapest of those.
        return self._messages(cell)[-1]

    def preview(self, plan: MovePlan) -> Preview:
        context, cell = self._plan.context, plan.path[-1]
        taken = context.owners.get(cell) != self._plan.side
        areas, messages = [], []
        for side in (side for side in context.state.sides if taken and side.id != self._plan.side):
            before = SupplyNetwork(context, side.id)
            if cell not in before.distance:
                continue
            after = SupplyNetwork(context, side.id, without=cell)
            if lost := before.supplied_cells() - after.supplied_cells() - {cell}:
                text = ngettext(
                    "Would cut {count} hex of {side} off from supply",
                    "Would cut {count} hexes of {side} off from supply",
                    len(lost),
                )
                messages.append(
                    Message(text.format(count=len(lost), side=side.title), "C16", "risky")
                )
                areas.append(Area(frozenset(lost), CUT_OFF_COLOUR, _("cut off"), filled=True))
        return Preview(tuple(areas), messages=tuple(messages))
