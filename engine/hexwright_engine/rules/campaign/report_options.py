"""What a report says of the orders that a player can give, and of their prices."""

from collections.abc import Iterable, Iterator

from hexwright_engine.model.orders import make_order
from hexwright_engine.model.reports import ReportItem
from hexwright_engine.model.state import Unit
from hexwright_engine.rules.campaign import move_preview
from hexwright_engine.rules.campaign.actions import ACTIVE, PASSIVE
from hexwright_engine.rules.campaign.options import ACTION_LABELS, Options
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.text import N_, _, ngettext

_EFFECTS = {
    "base": N_("builds a base in the hex."),
    "defence": N_("makes every attack on the hex {bonus} points less likely to succeed."),
    "troops": N_("adds 1 to the army's size, once they have come by road from headquarters."),
    "road": N_("links the hex to one next to it, for cheaper moves and for supply."),
    "eavesdrop": N_("may let you read an enemy's orders, and add attacks of your own."),
    "recon": N_("wins the choice of table corner for your next attack there."),
    "sabotage": N_("razes all that the enemy has built in the hex."),
    "conquer": N_("takes the hex, and drives its army out."),
    "cut": N_("closes the hex's roads, and so the supply through it."),
}


def _ap(ap: int) -> str:
    return _("{ap} AP").format(ap=ap)


def _priced(prices: Iterable[tuple[str, int]]) -> str:
    """Return a list such as "C2, D3 (2 AP); E2 (3 AP)", the cheapest first."""
    by_price: dict[int, list[str]] = {}
    for name, ap in sorted(prices, key=lambda each: each[1]):
        by_price.setdefault(ap, []).append(name)
    return "; ".join(f"{', '.join(names)} ({_ap(ap)})" for ap, names in by_price.items())


def army_options(plan: TurnPlan, army: Unit) -> Iterator[str]:
    """Yield a line for an army's moves, one for each hex to attack, and one for the rest."""
    context, at = plan.context, army.at
    if army.id not in context.units or army.id in context.turn_state.acted:
        return
    moves, attacks = [], []
    for to in sorted(context.grid.neighbours(at)):
        name = context.grid.name(to)
        legal, defended = [], context.army(to) is not None
        for each in move_preview.preview_actions_towards(plan, at, to):
            if each.price and each.odds:
                chance = f", {each.odds.chance}%" if defended else ""
                legal.append(f"{each.label.lower()} ({_ap(each.price.ap)}{chance})")
            elif each.price:
                moves.append((name, each.price.ap))
        if legal:
            text = _("Against {side} in {cell}: {actions}.")
            if not defended:
                text = _("Against {side} in {cell}, where there is no army: {actions}.")
            side = context.state.side_title(context.owners[to])
            attacks.append(text.format(side=side, cell=name, actions=", ".join(legal)))
    if moves:
        yield _("Can move to {cells}.").format(cells=_priced(moves))
    yield from attacks
    if passive := dict(_passive_prices(plan, army)):
        labels = ((_(ACTION_LABELS[verb]).lower(), ap) for verb, ap in passive.items())
        yield _("Where it stands: {actions}.").format(actions=_priced(labels))


def _passive_prices(plan: TurnPlan, army: Unit) -> Iterator[tuple[str, int]]:
    """Yield each passive action that the army can take in some way, with its least price."""
    context, here = plan.context, {"side": plan.side, "at": army.at}
    orders = [make_order(verb, **here) for verb in ("base", "defence", "troops")]
    orders += [make_order("road", **here, to=to) for to in context.grid.neighbours(army.at)]
    orders += [make_order("eavesdrop", **here, victim=side.id) for side in context.state.sides]
    for order in orders:
        if price := move_preview.preview_action(plan, order).price:
            yield order.verb, price.ap


def price_list(options: Options) -> list[ReportItem]:
    """Return what each action costs and does, for the opening post."""

    def described(verbs: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            f"{_(ACTION_LABELS[verb])} ({_ap(options.costs[verb])}): "
            + _(_EFFECTS[verb]).format(bonus=options.defence_bonus)
            for verb in verbs
        )

    sizes = _priced(
        (_("size {size}").format(size=size), ap) for size, ap in enumerate(options.move_cost, 1)
    )
    budget = ngettext(
        "A side has {ap} action point (AP) a turn, and special hexes may add more. Each "
        "army acts once.",
        "A side has {ap} action points (AP) a turn, and special hexes may add more. Each "
        "army acts once.",
        options.ap,
    )
    move = _("To move one hex: {prices}. With no road, {ap} AP more.")
    needs_base = (_("All but building a base need a base in the hex."),)
    passive = described(PASSIVE) + (needs_base if options.passive_needs_base else ())
    attack = _("Against an enemy's hex next to it, on top of the move's price, and if it wins:")
    return [
        ReportItem(budget.format(ap=options.ap), rule="C11"),
        ReportItem(move.format(prices=sizes, ap=options.off_road_cost), rule="C13"),
        ReportItem(_("Where it stands:"), more=passive, rule="C14"),
        ReportItem(attack, more=described(ACTIVE)),
    ]
