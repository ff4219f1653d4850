"""What players are told of a battle: its terms, its sheet, and whether another may follow (C25)."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order
from hexwright_engine.model.reports import ReportItem, ReportSection, TurnReport
from hexwright_engine.rules.campaign import engagements
from hexwright_engine.rules.campaign.actions import RULE_NUMBERS, attack_odds
from hexwright_engine.rules.campaign.army_lists import ARMY_LISTS
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.turn_resolution import announced_attacks, hexes_of
from hexwright_engine.rules.campaign.turn_state import Battle
from hexwright_engine.text import N_, _, ngettext

_SCENARIOS = {
    "recon": N_("Recon"),
    "sabotage": N_("Sabotage"),
    "conquer": N_("Cleanse"),
    "cut": N_("Secure and Control"),
}
_IF_WON = {
    "recon": N_("{attacker} picks the table corner in its next attack on {at}."),
    "sabotage": N_("What {defender} has built in {at} is destroyed."),
    "conquer": N_("{attacker} takes {at}, and {defender} retreats."),
    "cut": N_("The roads of {at} are out until it is conquered."),
}


class PossibleBattle(NamedTuple):
    """An attack that waits for a battle's result, and may then become a battle itself."""

    title: str
    at: Cell
    attacker: str
    defenders: tuple[str, ...]
    """The sides that may hold the hex by then."""
    lines: tuple[str, ...]


def terms(context: CampaignContext, battle: Battle) -> list[Message]:
    """Return who fights with what, the scenario, the defences, and who picks the corner."""
    view = context.state
    attacker, defender = (
        {"side": ARMY_LISTS.title_with_faction(view, side), "force": _force(context, size)}
        for side, size in zip((battle.attacker, battle.defender), battle.forces, strict=True)
    )
    start = context.grid.name(battle.start)
    messages = [
        Message(_("{side} attacks from {cell}: {force}.").format(cell=start, **attacker)),
        Message(_("{side} defends: {force}.").format(**defender)),
        Message(_scenario(battle.verb), RULE_NUMBERS[battle.verb]),
    ]
    if count := battle.defences:
        text = ngettext("{side} places {count} defence.", "{side} places {count} defences.", count)
        side = view.side_title(battle.defender)
        messages.append(Message(text.format(side=side, count=count), "C15"))
    else:
        messages.append(Message(_("There are no defences.")))
    corner = (
        _("{side} picks the table corner, having won a recon.")
        if battle.corner
        else _("The table corners are chosen as the scenario says.")
    )
    return [*messages, Message(corner.format(side=view.side_title(battle.attacker)))]


def _scenario(verb: str) -> str:
    return _("Scenario: {name}").format(name=_(_SCENARIOS[verb])) + "."


def _force(context: CampaignContext, size: int) -> str:
    return _("{list}, size {size}, {points} points").format(
        list=ARMY_LISTS.name_for_size(size),
        size=size,
        points=context.options.limits_for(size).points,
    )


def possible_battles(context: CampaignContext) -> list[PossibleBattle]:
    """Return the battles that may follow those that wait, in the order that they would come."""
    earlier = [(each.verb, each.attacker, each.at) for each in context.turn_state.battles]
    possible = []
    for order in (action.order for action in announced_attacks(context)):
        side, at = order["side"], order.cell("to")
        conquerors = (who for verb, who, cell in earlier if (verb, cell) == ("conquer", at))
        holders = dict.fromkeys([context.owners[at], *conquerors])
        if defenders := tuple(each for each in holders if each != side):
            title = engagements.attack_title(context.state, order.verb, at)
            lines = tuple(_possible_terms(context, order, defenders))
            possible.append(PossibleBattle(title, at, side, defenders, lines))
        earlier.append((order.verb, side, at))
    return possible


def _possible_terms(
    context: CampaignContext, order: Order, defenders: tuple[str, ...]
) -> Iterator[str]:
    view, name, start = context.state, context.grid.name, order.cell("at")
    defender, *others = map(view.side_title, defenders)
    for other in others:
        defender = _("{one} or {other}").format(one=defender, other=other)
    size = attack_odds(context, order.verb, start, order.cell("to")).forces[0]
    yield _("{attacker} may attack {defender} from {cell}: at most {force}.").format(
        attacker=view.side_title(order["side"]),
        defender=defender,
        cell=name(start),
        force=_force(context, size),
    )
    yield _scenario(order.verb)
    hexes, battles = hexes_of(order), context.turn_state.battles
    if awaited := [name(each.at) for each in battles if hexes & {each.start, each.at}]:
        yield _("It depends on the result in {cells}.").format(cells=", ".join(awaited))


def sheet(context: CampaignContext, key: str) -> TurnReport:
    """Return all that the two players of a waiting battle need at the table."""
    view, battle = context.state, engagements.battle_with_key(context, key)
    names = {
        "attacker": view.side_title(battle.attacker),
        "defender": view.side_title(battle.defender),
        "start": context.grid.name(battle.start),
        "at": context.grid.name(battle.at),
    }
    title = _("Turn {turn}: {battle}").format(
        turn=context.turn, battle=engagements.battle_title(context, battle)
    )
    limits = [
        ReportItem(_list_limits(context, size), names[role])
        for role, size in zip(("attacker", "defender"), battle.forces, strict=True)
    ]
    won, lost = (_("If {side} wins").format(side=names[role]) for role in ("attacker", "defender"))
    stakes = [
        ReportItem(if_won(context, battle.verb, battle.attacker, battle.defender, battle.at), won),
        ReportItem(_if_lost(context, battle, names), lost),
        ReportItem(_("Only the losses count."), _("If it is a draw")),
    ]
    afterwards = _(
        "Afterwards, tell the GM who won, and what each force lost, in points or percent."
    )
    return TurnReport(
        f"{view.title} · {title}" if view.title else title,
        _("For {attacker} and {defender}.").format(**names),
        [
            ReportSection("", [ReportItem(each.text) for each in terms(context, battle)]),
            ReportSection(_("Army lists"), limits),
            ReportSection(_("At stake"), stakes),
            ReportSection("", [ReportItem(afterwards)]),
        ],
    )


def if_won(context: CampaignContext, verb: str, attacker: str, defender: str, at: Cell) -> str:
    """Return what the attacker's victory leads to."""
    title = context.state.side_title
    is_empty = verb == "conquer" and not context.army(at)
    text = _("{attacker} takes {at}.") if is_empty else _(_IF_WON[verb])
    return text.format(attacker=title(attacker), defender=title(defender), at=context.grid.name(at))


def _list_limits(context: CampaignContext, size: int) -> str:
    points, hq, efh, efh_points = context.options.limits_for(size)
    return _(
        "At most {points} points. HQ choices: {hq}. Elite, fast attack and heavy support choices: "
        "{efh}, for up to {efh_points} points."
    ).format(points=points, hq=hq, efh=efh, efh_points=efh_points)


def _if_lost(context: CampaignContext, battle: Battle, names: dict[str, str]) -> str:
    """Return what the attacker's defeat leads to."""
    if battle.verb == "conquer":
        turns = context.options.held_turns[1]
        text = _("The army of {attacker} in {start} cannot move until turn {turn}.")
    else:
        turns = context.options.bans[battle.verb]
        text = _("{at} cannot be conquered until turn {turn}.")
    if not turns:
        return _("Only the losses count.")
    return text.format(turn=context.turn + turns + 1, **names)
