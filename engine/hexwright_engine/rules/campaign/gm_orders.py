"""The GM's orders: the player order, battles' results, and players who come and go."""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_events import BattleFought, OrdersResolved
from hexwright_engine.model.state import Player, Side
from hexwright_engine.rules.campaign import battle_resolution, engagements
from hexwright_engine.rules.campaign.context import CampaignContext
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
_WINNERS = ("attacker", "defender", "roll")


def carry_out(turn: TurnResolver, order: Order) -> None:
    world = turn.context
    if world.turn_state.winners is not None:
        raise IllegalOrder(_("The campaign is over."), rule="C26")
    match order.verb:
        case "gm-order":
            _sequence(world, order["sides"])
        case "gm-next":
            turn.run_next_action()
            turn.end_if_over()
        case "gm-battle":
            _result(turn, _battle_at(world, order), order)
            turn.advance()
        case "gm-battles":
            if not world.turn_state.battles:
                raise IllegalOrder(_("No battle is waiting."), rule="C25")
            for battle in list(world.turn_state.battles):
                _result(turn, battle, order.with_args(forfeit=True))
            turn.advance()
        case "gm-join":
            _join(world, order)
        case "gm-replace":
            _replace(world, order["side"], order["name"])
        case _:
            _stand_down(world, order.verb.removeprefix("gm-"), order["side"])
    if order.verb in ("gm-next", "gm-battle", "gm-battles"):
        world.events.append(OrdersResolved().to_event())


def _sequence(world: CampaignContext, sides: list[str]) -> None:
    if world.turn_state.phase == "resolving":
        raise IllegalOrder(_("This turn's player order has been drawn."), rule="C10")
    if len(set(sides)) != len(sides):
        raise IllegalOrder(_("Name each player once."), rule="C10")
    world.turn_state.sequence = list(sides)


def _battle_at(world: CampaignContext, order: Order) -> Battle:
    battle = next((each for each in world.turn_state.battles if each.at == order.cell("at")), None)
    if battle is None:
        message = _("No battle is waiting in {cell}.")
        raise IllegalOrder(message.format(cell=world.grid.name(order.cell("at"))), rule="C25")
    return battle


def _result(turn: TurnResolver, battle: Battle, order: Order) -> None:
    winner, losses = order["winner"].casefold(), order.get("losses", [0, 0])
    if winner not in _WINNERS:
        raise IllegalOrder(
            _("The result is one of: {words}.").format(words=", ".join(_WINNERS)), rule="C25"
        )
    if len(losses) != 2 or not all(0 <= percent <= 100 for percent in losses):
        message = _(
            "Losses are two numbers from 0 to 100: the attacker's share, then the defender's."
        )
        raise IllegalOrder(message, rule="C24")
    if winner == "roll":
        check_percentile(order)
        won = battle_resolution.roll_battle(
            turn.context, turn.dice, battle, order.typed_roll(0), order.get("modifier", 0)
        )
    else:
        order.check_rolls(0)
        won = winner == "attacker"
    world = turn.context
    world.turn_state.battles.remove(battle)
    if order.get("fought"):
        key = engagements.battle_key(world.turn, battle)
        world.events.append(BattleFought(key, battle.at).to_event(world.state.everyone()))
    turn.resolve_battle(
        battle, won, (losses[0], losses[1]), forfeit=winner != "roll" and bool(order.get("forfeit"))
    )


def _check_name(world: CampaignContext, name: str, but_side: str = "") -> None:
    taken = [side.id for side in world.state.sides if side.id != but_side]
    taken += [player.name for player in world.state.players if player.side != but_side]
    try:
        validation.check_name(name, taken)
    except InvalidValue as error:
        raise IllegalOrder(error.message) from None


def _join(world: CampaignContext, order: Order) -> None:
    state, name, at, size = world.state, order["name"], order.cell("at"), order.get("size", 2)
    _check_name(world, name)
    if at in world.owners:
        raise IllegalOrder(_("A new player starts in a hex that nobody holds."), rule="C13")
    if not 1 <= size <= MAX_ARMY_SIZE:
        raise IllegalOrder(_("An army has size 1 to 4."), rule="C6")
    players = (*state.players, Player(name, name)) if state.players else ()
    side = Side(name, colour=state.unused_colour(), hq=at)
    world.state = replace(state, sides=(*state.sides, side), players=players)
    world.emit("joined", side=name, at=at)
    world.capture(at, name)
    world.create("army", at, name, size=size)
    world.establish_hq(at, name)


def _replace(world: CampaignContext, side_id: str, name: str) -> None:
    state = world.state
    _check_name(world, name, side_id)
    # With no list of players each side is one, so all must be listed once one is.
    listed = state.players or tuple(Player(s.id, s.id) for s in state.sides if s.control == "human")
    others = tuple(player for player in listed if player.side != side_id)
    sides = tuple(replace(s, control="human") if s.id == side_id else s for s in state.sides)
    world.state = replace(state, sides=sides, players=(*others, Player(name, side_id)))
    world.turn_state.neutral = [each for each in world.turn_state.neutral if each != side_id]
    world.emit("replaced", side=side_id, name=name)


def _stand_down(world: CampaignContext, what: str, side: str) -> None:
    play, title = world.turn_state, world.state.side_title(side)
    if what == "resume":
        if side not in play.neutral:
            raise IllegalOrder(_("{side} is not neutral.").format(side=title))
        play.neutral.remove(side)
        world.emit("resumed", side=side)
        return
    if play.phase != "orders":
        raise IllegalOrder(_("Wait until this turn has been resolved."), rule="C10")
    if what == "neutral" and side in play.neutral:
        raise IllegalOrder(_("{side} is neutral, and gives no orders.").format(side=title))
    world.emit("removed" if what == "remove" else "neutral", side=side)
    play.orders.pop(side, None)
    play.neutral = [*(each for each in play.neutral if each != side), side]
    if what == "remove":
        for army in world.armies(side):
            world.remove(army)
        for cell in [cell for cell, owner in world.owners.items() if owner == side]:
            world.raze(cell)
            del world.owners[cell]
        world.roads = {step: owner for step, owner in world.roads.items() if owner != side}
        play.troops = [troops for troops in play.troops if troops.side != side]
