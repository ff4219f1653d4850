"""Carries out the GM's orders: the player order, battle results, and changes of players."""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_events import BattleFought, OrdersResolved
from hexwright_engine.model.state import Player, Side
from hexwright_engine.rules.campaign import battle_resolution, engagements
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.options import Options
from hexwright_engine.rules.campaign.orders import check_percentile
from hexwright_engine.rules.campaign.turn_resolution import TurnResolver
from hexwright_engine.rules.campaign.turn_state import Battle
from hexwright_engine.rules.campaign.unit_kinds import MAX_ARMY_SIZE
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.notation import BECAUSE, ROLL, Form
from hexwright_engine.text import _

FORMS = (
    Form("gm-order", "gm order {sides}", BECAUSE),
    Form("gm-next", "gm next"),
    Form(
        "gm-battle",
        "gm battle {at:cell} {winner:word}",
        "[losses {losses:numbers}]",
        "[points]",
        "[forfeit]",
        "[fought]",
        ROLL,
        "[modifier {modifier:number}]",
        BECAUSE,
    ),
    Form("gm-battles", "gm battles {winner:word}", BECAUSE),
    Form("gm-join", "gm join {name:word}", "at {at:cell}", "[size {size:number}]", BECAUSE),
    Form("gm-replace", "gm replace {side}", "with {name:word}", BECAUSE),
    Form("gm-neutral", "gm neutral {side}", BECAUSE),
    Form("gm-resume", "gm resume {side}", BECAUSE),
    Form("gm-remove", "gm remove {side}", BECAUSE),
)
FIRST_ARMY_SIZE = 2
"""The size of the army of a player who joins, unless the GM gives another."""

_WINNERS = ("attacker", "defender", "draw", "roll")


def carry_out(resolver: TurnResolver, order: Order) -> None:
    """Carry out one of the GM's orders, or raise IllegalOrder."""
    context = resolver.context
    if context.turn_state.winners is not None:
        raise IllegalOrder(_("The campaign is over."), rule="C26")
    match order.verb:
        case "gm-order":
            _set_player_order(context, order["sides"])
        case "gm-next":
            resolver.run_next_action()
            resolver.end_if_over()
        case "gm-battle":
            _enter_result(resolver, battle_at(context, order), order)
            resolver.advance()
        case "gm-battles":
            if not context.turn_state.battles:
                raise IllegalOrder(_("No battle is waiting."), rule="C25")
            for battle in list(context.turn_state.battles):
                _enter_result(resolver, battle, order.with_args(forfeit=True))
            resolver.advance()
        case "gm-join":
            _add_side(context, order)
        case "gm-replace":
            _replace_player(context, order["side"], order["name"])
        case _:
            _change_side_status(context, order.verb.removeprefix("gm-"), order["side"])
    if order.verb in ("gm-next", "gm-battle", "gm-battles"):
        context.events.append(OrdersResolved().to_event())


def _set_player_order(context: CampaignContext, sides: list[str]) -> None:
    if context.turn_state.phase == "resolving":
        raise IllegalOrder(_("This turn's player order has been drawn."), rule="C10")
    if len(set(sides)) != len(sides):
        raise IllegalOrder(_("Name each player once."), rule="C10")
    context.turn_state.sequence = list(sides)


def battle_at(context: CampaignContext, order: Order) -> Battle:
    """Return the waiting battle that an order names, or raise IllegalOrder."""
    battle = next(
        (each for each in context.turn_state.battles if each.at == order.cell("at")), None
    )
    if battle is None:
        message = _("No battle is waiting in {cell}.")
        raise IllegalOrder(message.format(cell=context.grid.name(order.cell("at"))), rule="C25")
    return battle


def percents_lost(options: Options, battle: Battle, order: Order) -> tuple[int, int]:
    """Return the percent that an order says the attacker lost, and the defender (C24)."""
    losses = order.get("losses", [0, 0])
    if order.get("points"):
        most = [options.limits_for(force).points for force in battle.forces]
        if len(losses) != 2 or not (0 <= losses[0] <= most[0] and 0 <= losses[1] <= most[1]):
            message = _(
                "Losses in points are two numbers: the attacker's, from 0 to {attacker}, "
                "then the defender's, from 0 to {defender}."
            )
            raise IllegalOrder(message.format(attacker=most[0], defender=most[1]), rule="C24")
        losses = [
            battle_resolution.percent_of_points(options, force, points)
            for force, points in zip(battle.forces, losses, strict=True)
        ]
    elif len(losses) != 2 or not all(0 <= percent <= 100 for percent in losses):
        message = _(
            "Losses are two numbers from 0 to 100: the attacker's share, then the defender's."
        )
        raise IllegalOrder(message, rule="C24")
    return losses[0], losses[1]


def _enter_result(resolver: TurnResolver, battle: Battle, order: Order) -> None:
    winner = order["winner"].casefold()
    if winner not in _WINNERS:
        raise IllegalOrder(
            _("The result is one of: {words}.").format(words=", ".join(_WINNERS)), rule="C25"
        )
    losses = percents_lost(resolver.context.options, battle, order)
    won: bool | None
    if winner == "roll":
        check_percentile(order)
        won = battle_resolution.roll_battle(
            resolver.context, resolver.dice, battle, order.typed_roll(0), order.get("modifier", 0)
        )
    else:
        order.check_rolls(0)
        won = None if winner == "draw" else winner == "attacker"
    context = resolver.context
    context.turn_state.battles.remove(battle)
    if order.get("fought"):
        key = engagements.battle_key(context.turn, battle)
        context.events.append(BattleFought(key, battle.at).to_event(context.state.everyone()))
    resolver.resolve_battle(
        battle, won, losses, forfeit=winner != "roll" and bool(order.get("forfeit"))
    )


def _check_name(context: CampaignContext, name: str, but_side: str = "") -> None:
    taken = [side.id for side in context.state.sides if side.id != but_side]
    taken += [player.name for player in context.state.players if player.side != but_side]
    try:
        validation.check_name(name, taken)
    except InvalidValue as error:
        raise IllegalOrder(error.message) from None


def _add_side(context: CampaignContext, order: Order) -> None:
    state, name, at, size = (
        context.state,
        order["name"],
        order.cell("at"),
        order.get("size", FIRST_ARMY_SIZE),
    )
    _check_name(context, name)
    if at in context.owners:
        raise IllegalOrder(_("A new player starts in a hex that nobody holds."), rule="C13")
    if not 1 <= size <= MAX_ARMY_SIZE:
        raise IllegalOrder(_("An army has size 1 to 4."), rule="C6")
    players = (*state.players, Player(name, name)) if state.players else ()
    side = Side(name, colour=state.unused_colour(), hq=at)
    context.state = replace(state, sides=(*state.sides, side), players=players)
    context.emit("joined", side=name, at=at)
    context.capture(at, name)
    context.create("army", at, name, size=size)
    context.establish_hq(at, name)


def _replace_player(context: CampaignContext, side_id: str, name: str) -> None:
    state = context.state
    _check_name(context, name, side_id)
    # With no list of players each side is one, so all must be listed once one is.
    listed = state.players or tuple(Player(s.id, s.id) for s in state.sides if s.control == "human")
    others = tuple(player for player in listed if player.side != side_id)
    sides = tuple(replace(s, control="human") if s.id == side_id else s for s in state.sides)
    context.state = replace(state, sides=sides, players=(*others, Player(name, side_id)))
    context.turn_state.neutral = [each for each in context.turn_state.neutral if each != side_id]
    context.emit("replaced", side=side_id, name=name)


def _change_side_status(context: CampaignContext, what: str, side: str) -> None:
    """Make a side neutral, bring it back or remove it."""
    turn_state, title = context.turn_state, context.state.side_title(side)
    if what == "resume":
        if side not in turn_state.neutral:
            raise IllegalOrder(_("{side} is not neutral.").format(side=title))
        turn_state.neutral.remove(side)
        context.emit("resumed", side=side)
        return
    if turn_state.phase != "orders":
        raise IllegalOrder(_("Wait until this turn has been resolved."), rule="C10")
    if what == "neutral" and side in turn_state.neutral:
        raise IllegalOrder(_("{side} is neutral, and gives no orders.").format(side=title))
    context.emit("removed" if what == "remove" else "neutral", side=side)
    turn_state.orders.pop(side, None)
    turn_state.neutral = [*(each for each in turn_state.neutral if each != side), side]
    if what == "remove":
        for army in context.armies(side):
            context.remove(army)
        for cell in [cell for cell, owner in context.owners.items() if owner == side]:
            context.raze(cell)
            del context.owners[cell]
        context.roads = {step: owner for step, owner in context.roads.items() if owner != side}
        turn_state.troops = [troops for troops in turn_state.troops if troops.side != side]
        turn_state.scouted = [(who, cell) for who, cell in turn_state.scouted if who != side]
