"""Rounds, turns and activations, and the end of the skirmish (S26, S27)."""

from itertools import count

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.shared_events import OrdersResolved, TurnBegan
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.skirmish import bots, deployment, objectives, orders, power_targets
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.options import options_of
from hexwright_engine.rules.skirmish.turn_state import ACTIVATIONS_PER_TURN, Activation, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, living_characters
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _

_ACTIONS = {"move": orders.move, "attack": orders.attack, "use": orders.use, "plant": orders.plant}


def living_sides(state: State) -> list[str]:
    alive = {each.side for each in living_characters(state).values()}
    return [side.id for side in state.sides if side.id in alive]


def unactivated(state: State, play: TurnState, side: str) -> list[str]:
    """Its characters whose activation has not begun."""
    busy = {*play.acted, *([play.active.unit] if play.active else [])}
    return [
        each.id
        for each in living_characters(state).values()
        if each.side == side and each.id not in busy
    ]


def is_turn_spent(state: State, play: TurnState) -> bool:
    return not play.active and (
        play.used >= ACTIVATIONS_PER_TURN or not unactivated(state, play, play.side)
    )


def apply(fight: SkirmishContext, order: Order, present: frozenset[str]) -> None:
    """The order, and then whatever the bots do until a person is needed."""
    round_before = fight.state.turn
    # With nobody there to ask, as in a file of orders, going on declines a reaction.
    while order.verb not in ("react", "pass") and (asked := fight.turn_state.question):
        if asked.side in present:
            break
        _take(fight, make_order("pass", side=asked.side))
        if fight.turn_state.winners is not None:
            return  # Refusing the order as too late would take the last blow back with it.
    _take(fight, order)
    people = any(
        side.control == "human"
        for side in fight.state.sides
        if side.id in living_sides(fight.state)
    )
    # With bots on every side, stop at each new round, or nobody would see the game.
    while (
        fight.turn_state.winners is None
        and fight.turn_state.sequence
        and (people or fight.state.turn == round_before)
    ):
        side = fight.state.side(
            fight.turn_state.question.side if fight.turn_state.question else fight.turn_state.side
        )
        if side is None or side.control != "bot":
            return
        _take(fight, bots.decide(view_of(fight.current_state(), side.id), side.id))


def _take(fight: SkirmishContext, order: Order) -> None:
    if order.verb in ("react", "pass"):
        _answer(fight, order)
    elif order.verb == "place":
        deployment.place_defence(fight, order)
    elif order.verb == "corner":
        deployment.pick_corner(fight, order)
    elif order.verb == "initiative":
        orders.check_running(fight.state, fight.turn_state)
        deployment.check_deployed(fight.state, fight.turn_state)
        if fight.turn_state.sequence:
            raise IllegalOrder(_("This round has been rolled for."), rule="S26")
        order.check_rolls(len(living_sides(fight.state)))
        _roll_for_round(fight, order.get("roll", []))
    elif order.verb == "done":
        _done(fight, order["who"])
    else:
        _act(fight, order)
    fight.run_queue()
    if not fight.turn_state.question:
        active = fight.turn_state.active
        who = active and living_characters(fight.state).get(active.unit)
        if active and (not who or orders.is_activation_spent(who, active)):
            _end_activation(fight)
        finish_if_decided(fight)


def _answer(fight: SkirmishContext, order: Order) -> None:
    question, name = fight.turn_state.question, order.get("unit")
    if question is None or not (name in question.units if name else order["side"] == question.side):
        raise IllegalOrder(_("The game has not asked for that."), rule="S13")
    order.check_rolls(1)
    if name and question.ability == "force-alter":
        orders.check_force_points(
            fight.state, orders.living_character(fight.state, name), question.ability
        )
    fight.events.append(OrdersResolved().to_event())
    fight.react(name, order.typed_roll(0))


def _act(fight: SkirmishContext, order: Order) -> None:
    name = order["unit"]
    orders.check_running(fight.state, fight.turn_state)
    side = orders.living_character(fight.state, name).side
    deployment.check_deployed(fight.state, fight.turn_state)
    if not fight.turn_state.sequence:
        # As in a position copied from a real table, where the roll has been made.
        _begin_round(fight, side)
    elif side != fight.turn_state.side and is_turn_spent(fight.state, fight.turn_state):
        _end_turn(fight)
        if fight.turn_state.winners is not None:
            return
    orders.check_turn(fight.state, fight.turn_state, name)
    if fight.turn_state.active and fight.turn_state.active.unit != name:
        _end_activation(fight)
        finish_if_decided(fight)
        if fight.turn_state.winners is not None:
            return
    if fight.turn_state.active is None:
        fight.turn_state.active = Activation(name)
        fight.turn_state.used += 1
        trails = {unit: trail for unit, trail in fight.state.trails.items() if unit != name}
        fight.state = replace(fight.state, trails=trails)
    if order.verb == "end":
        _end_activation(fight)
    else:
        _ACTIONS[order.verb](fight, fight.turn_state.active, order)


def _end_activation(fight: SkirmishContext) -> None:
    active, fight.turn_state.active = fight.turn_state.active, None
    if active is None or (who := living_characters(fight.state).get(active.unit)) is None:
        return
    fight.turn_state.acted.append(who.id)
    fight.hold_doors(who.id)
    hates = (
        "sith-hatred" in who.abilities
        and who.force_left >= power_of(fight.state, "sith-hatred").cost
    )
    if hates and power_targets.area_targets(fight.position(), who, "sith-hatred"):
        fight.pay_force_points(who, "sith-hatred")
        fight.apply_area_power(who, "sith-hatred", [])


def _done(fight: SkirmishContext, who: str) -> None:
    state, play = fight.state, fight.turn_state
    orders.check_running(state, play)
    side = next((player.side for player in state.players if player.name == who), who)
    if step := deployment.pending_step(state, play):
        deployment.finish_step(fight, step, side)
        return
    if not play.sequence:
        if who == GM:
            _roll_for_round(fight, [])
            return
        _begin_round(fight, side)
    elif who == GM and (acting := state.side(play.side)) and acting.control == "bot":
        return  # The bots go on from here.
    if who != GM and side != fight.turn_state.side:
        message = _("It is not {unit}'s turn, but {side}'s.")
        raise IllegalOrder(
            message.format(unit=who, side=state.side_title(fight.turn_state.side)), rule="S26"
        )
    _end_turn(fight)


def _end_turn(fight: SkirmishContext) -> None:
    """Activations that were not used go to characters who just stand."""
    play = fight.turn_state
    fight.events.append(OrdersResolved().to_event())
    _end_activation(fight)
    for name in unactivated(fight.state, play, play.side)[: ACTIVATIONS_PER_TURN - play.used]:
        fight.emit("stands", unit=name)
        play.active = Activation(name)
        _end_activation(fight)
    finish_if_decided(fight)
    if play.winners is not None:
        return
    place = play.sequence.index(play.side) + 1 if play.side in play.sequence else 0
    onward = (
        side
        for side in play.sequence[place:] + play.sequence[:place]
        if unactivated(fight.state, play, side)
    )
    if side := next(onward, None):
        play.side, play.used = side, 0
    else:
        _end_round(fight)


def _end_round(fight: SkirmishContext) -> None:
    state, play = fight.state, fight.turn_state
    scouted = {
        objective.name: (objective, who)
        for who in living_characters(state).values()
        for objective in objectives.unmet_here(state, play, who, "scout")
    }
    for objective, who in scouted.values():
        fight.advance_objective(objective, who)
    last = state.turn >= options_of(state).turn_limit
    if (winners := objectives.winners(state, play, at_the_end=last)) is not None:
        _finish(fight, winners)
    else:
        fight.state = replace(fight.state, turn=fight.state.turn + 1)
        fight.events.append(TurnBegan(fight.state.turn).to_event(fight.state.everyone()))
        _roll_for_round(fight, [])


def _roll_for_round(fight: SkirmishContext, typed: list[int]) -> None:
    rivals = living_sides(fight.state)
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
        fight.emit("initiative", rolls=list(rolls.items()), typed=bool(given))
        rivals = [side for side, roll in rolls.items() if roll == max(rolls.values())]
    _begin_round(fight, rivals[0])


def _begin_round(fight: SkirmishContext, first: str) -> None:
    sides, play = [side.id for side in fight.state.sides], fight.turn_state
    place = sides.index(first)
    play.sequence, play.side, play.used = sides[place:] + sides[:place], first, 0
    play.acted, play.rolls = [], {}
    deployment.build_defences(fight)  # The bots', and any that the GM has added.
    trails = {
        u: trail for u, trail in fight.state.trails.items() if trail.turn >= fight.state.turn - 1
    }
    fight.state = replace(fight.state, trails=trails)
    fight.emit("starts", side=first)


def finish_if_decided(fight: SkirmishContext) -> None:
    state, play = fight.state, fight.turn_state
    fielded = {unit.side for unit in state.units.values() if unit.kind == CHARACTER.id}
    left = living_sides(state)
    if play.winners is not None or not play.sequence:
        return
    if len(left) < min(2, len(fielded)):
        _finish(fight, left)
    elif (winners := objectives.winners(state, play)) is not None:
        _finish(fight, winners)


def _finish(fight: SkirmishContext, winners: list[str]) -> None:
    play = fight.turn_state
    play.winners, play.active, play.queue, play.question = winners, None, [], None
    fight.emit("over", winners=winners)
