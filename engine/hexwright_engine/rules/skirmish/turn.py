"""Rounds, turns and activations, and the end of the skirmish (S26, S27)."""

from itertools import count

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.events import event
from hexwright_engine.game.orders import Order, order
from hexwright_engine.game.state import GM, State
from hexwright_engine.game.views import view_of
from hexwright_engine.rules.skirmish import bots, deployment, objectives, orders, powers
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.fight import Fight
from hexwright_engine.rules.skirmish.options import options_of
from hexwright_engine.rules.skirmish.pieces import KIND, standing
from hexwright_engine.rules.skirmish.play import ACTIVATIONS, Activation, Play
from hexwright_engine.text import _

_ACTIONS = {"move": orders.move, "attack": orders.attack, "use": orders.use, "plant": orders.plant}


def sides_standing(state: State) -> list[str]:
    alive = {each.side for each in standing(state).values()}
    return [side.id for side in state.sides if side.id in alive]


def waiting(state: State, play: Play, side: str) -> list[str]:
    """Its characters whose activation has not begun."""
    busy = {*play.acted, *([play.active.unit] if play.active else [])}
    return [
        each.id for each in standing(state).values() if each.side == side and each.id not in busy
    ]


def is_turn_spent(state: State, play: Play) -> bool:
    return not play.active and (play.used >= ACTIVATIONS or not waiting(state, play, play.side))


def apply(fight: Fight, given: Order, present: frozenset[str]) -> None:
    """The order, and then whatever the bots do until a person is needed."""
    round_before = fight.state.turn
    # With nobody there to ask, as in a file of orders, going on declines a reaction.
    while given.verb not in ("react", "pass") and (asked := fight.play.question):
        if asked.side in present:
            break
        _take(fight, order("pass", side=asked.side))
        if fight.play.winners is not None:
            return  # Refusing the order as too late would take the last blow back with it.
    _take(fight, given)
    people = any(
        side.control == "human"
        for side in fight.state.sides
        if side.id in sides_standing(fight.state)
    )
    # With bots on every side, stop at each new round, or nobody would see the game.
    while (
        fight.play.winners is None
        and fight.play.sequence
        and (people or fight.state.turn == round_before)
    ):
        side = fight.state.side(
            fight.play.question.side if fight.play.question else fight.play.side
        )
        if side is None or side.control != "bot":
            return
        _take(fight, bots.decide(view_of(fight.now(), side.id), side.id))


def _take(fight: Fight, given: Order) -> None:
    if given.verb in ("react", "pass"):
        _answer(fight, given)
    elif given.verb == "place":
        deployment.place(fight, given)
    elif given.verb == "corner":
        deployment.pick_corner(fight, given)
    elif given.verb == "initiative":
        orders.check_running(fight.state, fight.play)
        deployment.check_over(fight.state, fight.play)
        if fight.play.sequence:
            raise IllegalOrder(_("This round has been rolled for."), rule="S26")
        given.check_rolls(len(sides_standing(fight.state)))
        _roll_for_round(fight, given.get("roll", []))
    elif given.verb == "done":
        _done(fight, given["who"])
    else:
        _act(fight, given)
    fight.work()
    if not fight.play.question:
        active = fight.play.active
        who = active and standing(fight.state).get(active.unit)
        if active and (not who or orders.is_spent(who, active)):
            _end_activation(fight)
        judge(fight)


def _answer(fight: Fight, given: Order) -> None:
    question, name = fight.play.question, given.get("unit")
    if question is None or not (name in question.units if name else given["side"] == question.side):
        raise IllegalOrder(_("The game has not asked for that."), rule="S13")
    given.check_rolls(1)
    if name and question.ability == "force-alter":
        orders.check_power(fight.state, orders.character(fight.state, name), question.ability)
    fight.events.append(event("resolved"))
    fight.react(name, given.typed_roll(0))


def _act(fight: Fight, given: Order) -> None:
    name = given["unit"]
    orders.check_running(fight.state, fight.play)
    side = orders.character(fight.state, name).side
    deployment.check_over(fight.state, fight.play)
    if not fight.play.sequence:
        # As in a position copied from a real table, where the roll has been made.
        _begin_round(fight, side)
    elif side != fight.play.side and is_turn_spent(fight.state, fight.play):
        _end_turn(fight)
        if fight.play.winners is not None:
            return
    orders.check_turn(fight.state, fight.play, name)
    if fight.play.active and fight.play.active.unit != name:
        _end_activation(fight)
        judge(fight)
        if fight.play.winners is not None:
            return
    if fight.play.active is None:
        fight.play.active = Activation(name)
        fight.play.used += 1
        trails = {unit: trail for unit, trail in fight.state.trails.items() if unit != name}
        fight.state = replace(fight.state, trails=trails)
    if given.verb == "end":
        _end_activation(fight)
    else:
        _ACTIONS[given.verb](fight, fight.play.active, given)


def _end_activation(fight: Fight) -> None:
    active, fight.play.active = fight.play.active, None
    if active is None or (who := standing(fight.state).get(active.unit)) is None:
        return
    fight.play.acted.append(who.id)
    fight.hold_doors(who.id)
    hates = (
        "sith-hatred" in who.abilities
        and who.force_left >= power_of(fight.state, "sith-hatred").cost
    )
    if hates and powers.victims(fight.position(), who, "sith-hatred"):
        fight.pay(who, "sith-hatred")
        fight.blast(who, "sith-hatred", [])


def _done(fight: Fight, who: str) -> None:
    state, play = fight.state, fight.play
    orders.check_running(state, play)
    side = next((player.side for player in state.players if player.name == who), who)
    if step := deployment.awaited(state, play):
        deployment.finish(fight, step, side)
        return
    if not play.sequence:
        if who == GM:
            _roll_for_round(fight, [])
            return
        _begin_round(fight, side)
    elif who == GM and (acting := state.side(play.side)) and acting.control == "bot":
        return  # The bots go on from here.
    if who != GM and side != fight.play.side:
        message = _("It is not {unit}'s turn, but {side}'s.")
        raise IllegalOrder(
            message.format(unit=who, side=state.side_title(fight.play.side)), rule="S26"
        )
    _end_turn(fight)


def _end_turn(fight: Fight) -> None:
    """Activations that were not used go to characters who just stand."""
    play = fight.play
    fight.events.append(event("resolved"))
    _end_activation(fight)
    for name in waiting(fight.state, play, play.side)[: ACTIVATIONS - play.used]:
        fight.tell("stands", unit=name)
        play.active = Activation(name)
        _end_activation(fight)
    judge(fight)
    if play.winners is not None:
        return
    place = play.sequence.index(play.side) + 1 if play.side in play.sequence else 0
    onward = (
        side
        for side in play.sequence[place:] + play.sequence[:place]
        if waiting(fight.state, play, side)
    )
    if side := next(onward, None):
        play.side, play.used = side, 0
    else:
        _end_round(fight)


def _end_round(fight: Fight) -> None:
    state, play = fight.state, fight.play
    scouted = {
        objective.name: (objective, who)
        for who in standing(state).values()
        for objective in objectives.open_at(state, play, who, "scout")
    }
    for objective, who in scouted.values():
        fight.further(objective, who)
    last = state.turn >= options_of(state).turn_limit
    if (winners := objectives.winners(state, play, at_the_end=last)) is not None:
        _finish(fight, winners)
    else:
        fight.state = replace(fight.state, turn=fight.state.turn + 1)
        fight.events.append(event("turn", fight.state.everyone(), turn=fight.state.turn))
        _roll_for_round(fight, [])


def _roll_for_round(fight: Fight, typed: list[int]) -> None:
    rivals = sides_standing(fight.state)
    if not rivals:
        raise IllegalOrder(_("There is no character on the map."), rule="S26")
    for attempt in count():
        if len(rivals) == 1:
            break
        given = dict(zip(rivals, [] if attempt else typed, strict=False))
        rolls = {
            side: fight.dice.roll(
                fight.state.turn, side, "initiative", attempt, typed=given.get(side)
            ).value
            for side in rivals
        }
        fight.tell("initiative", rolls=list(rolls.items()), typed=bool(given))
        rivals = [side for side, roll in rolls.items() if roll == max(rolls.values())]
    _begin_round(fight, rivals[0])


def _begin_round(fight: Fight, first: str) -> None:
    sides, play = [side.id for side in fight.state.sides], fight.play
    place = sides.index(first)
    play.sequence, play.side, play.used = sides[place:] + sides[:place], first, 0
    play.acted, play.rolls = [], {}
    deployment.build(fight)  # The bots', and any that the GM has added.
    trails = {
        u: trail for u, trail in fight.state.trails.items() if trail.turn >= fight.state.turn - 1
    }
    fight.state = replace(fight.state, trails=trails)
    fight.tell("starts", side=first)


def judge(fight: Fight) -> None:
    state, play = fight.state, fight.play
    fielded = {unit.side for unit in state.units.values() if unit.kind == KIND.id}
    left = sides_standing(state)
    if play.winners is not None or not play.sequence:
        return
    if len(left) < min(2, len(fielded)):
        _finish(fight, left)
    elif (winners := objectives.winners(state, play)) is not None:
        _finish(fight, winners)


def _finish(fight: Fight, winners: list[str]) -> None:
    play = fight.play
    play.winners, play.active, play.queue, play.question = winners, None, [], None
    fight.tell("over", winners=winners)
