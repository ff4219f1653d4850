"""The turn sequence: rounds, turns, activations and the end of the skirmish (S26, S27)."""

from itertools import count

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.shared_events import OrdersResolved, TurnBegan
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.skirmish import (
    activation_rules,
    bots,
    combat,
    deployment,
    objectives,
    orders,
    power_targets,
)
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.options import options_of
from hexwright_engine.rules.skirmish.turn_state import ACTIVATIONS_PER_TURN, Activation, TurnState
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, living_characters
from hexwright_engine.ruleset.handing_in import side_of
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _

_ACTIONS = {"move": orders.move, "attack": orders.attack, "use": orders.use, "plant": orders.plant}


def living_sides(state: State) -> list[str]:
    """Return the sides that have a living character."""
    alive = {each.side for each in living_characters(state).values()}
    return [side.id for side in state.sides if side.id in alive]


def unactivated(state: State, turn_state: TurnState, side: str) -> list[str]:
    """Return a side's characters whose activation has not begun in this round."""
    busy = {*turn_state.acted, *([turn_state.active.unit] if turn_state.active else [])}
    return [
        character.id
        for character in living_characters(state).values()
        if character.side == side and character.id not in busy
    ]


def _is_turn_spent(state: State, turn_state: TurnState) -> bool:
    """Return whether the side whose turn it is has nothing left to do."""
    return not turn_state.active and (
        turn_state.used >= ACTIVATIONS_PER_TURN
        or not unactivated(state, turn_state, turn_state.side)
    )


def apply(context: SkirmishContext, order: Order, present: frozenset[str]) -> None:
    """Apply an order, and then the bots' orders until a person is needed."""
    round_before = context.state.turn
    # With nobody there to ask, as in a file of orders, going on declines a reaction.
    while order.verb not in ("react", "pass") and (question := context.turn_state.question):
        if question.side in present:
            break
        _apply_one(context, make_order("pass", side=question.side))
        if context.turn_state.winners is not None:
            return  # Refusing the order as too late would also undo the winning attack.
    _apply_one(context, order)
    _play_bots(context, round_before)


def resume(context: SkirmishContext) -> None:
    """Set the result aside, and go on with the turn that it ended, or with the next."""
    state, turn_state = context.state, context.turn_state
    if not living_sides(state):
        raise IllegalOrder(_("There is no character on the map."), rule="S26")
    turn_state.set_aside, turn_state.winners = turn_state.winners, None
    if not any(unactivated(state, turn_state, side) for side in turn_state.sequence):
        _begin_next_round(context)
    elif _is_turn_spent(state, turn_state):
        _end_turn(context)
    _play_bots(context, state.turn)


def _play_bots(context: SkirmishContext, round_before: int) -> None:
    """Give the bots' orders until a person is needed, or the skirmish is over."""
    turn_state = context.turn_state
    has_human_side = any(
        side.control == "human"
        for side in context.state.sides
        if side.id in living_sides(context.state)
    )
    # With bots on every side, stop at each new round, or nobody would see the game.
    while (
        turn_state.winners is None
        and turn_state.sequence
        and (has_human_side or context.state.turn == round_before)
    ):
        question = turn_state.question
        side = context.state.side(question.side if question else turn_state.side)
        if side is None or side.control != "bot":
            return
        _apply_one(context, bots.decide(view_of(context.current_state(), side.id), side.id))


def _apply_one(context: SkirmishContext, order: Order) -> None:
    """Apply one order, with the attacks and the end of an activation that follow from it."""
    if order.verb in ("react", "pass"):
        _answer_question(context, order)
    elif order.verb == "place":
        deployment.place_defence(context, order)
    elif order.verb == "corner":
        deployment.pick_corner(context, order)
    elif order.verb == "initiative":
        _apply_initiative(context, order)
    elif order.verb == "defer":
        _defer(context, order["side"], order["first"])
    elif order.verb == "modifier":
        orders.set_modifier(context, order)
    elif order.verb == "done":
        _apply_done(context, order["who"])
    else:
        _apply_character_order(context, order)
    combat.run_queue(context)
    if not context.turn_state.question:
        active = context.turn_state.active
        character = active and context.position().characters.get(active.unit)
        if active and (
            not character or activation_rules.is_activation_spent(context.state, character, active)
        ):
            _end_activation(context)
        finish_if_decided(context)


def _apply_initiative(context: SkirmishContext, order: Order) -> None:
    activation_rules.check_running(context.state, context.turn_state)
    deployment.check_deployed(context.state, context.turn_state)
    if context.turn_state.sequence:
        raise IllegalOrder(_("This round has been rolled for."), rule="S26")
    order.check_rolls(len(living_sides(context.state)))
    _roll_for_round(context, order.get("roll", []))


def _answer_question(context: SkirmishContext, order: Order) -> None:
    question, name = context.turn_state.question, order.get("unit")
    if question is None or not (name in question.units if name else order["side"] == question.side):
        raise IllegalOrder(_("The game has not asked for that."), rule="S13")
    order.check_rolls(1)
    if name and question.ability == "force-alter":
        activation_rules.check_force_points(
            context.state, activation_rules.living_character(context.state, name), question.ability
        )
    context.events.append(OrdersResolved().to_event())
    combat.react(context, name, order.typed_roll(0))


def _apply_character_order(context: SkirmishContext, order: Order) -> None:
    """Apply a character's order, first ending any other activation or any spent turn."""
    name, turn_state = order["unit"], context.turn_state
    activation_rules.check_running(context.state, turn_state)
    side = activation_rules.living_character(context.state, name).side
    deployment.check_deployed(context.state, turn_state)
    if not turn_state.sequence:
        # As in a position copied from a real table, where the roll has been made.
        _begin_round(context, side)
    elif side != turn_state.side and _is_turn_spent(context.state, turn_state):
        _end_turn(context)
        if turn_state.winners is not None:
            return
    activation_rules.check_turn(context.state, turn_state, name)
    if turn_state.active and turn_state.active.unit != name:
        _end_activation(context)
        finish_if_decided(context)
        if turn_state.winners is not None:
            return
    if turn_state.active is None:
        character = context.position().characters[name]
        turn_state.active = activation_rules.activation_of(turn_state, character)
        turn_state.chooser = ""
        turn_state.used += 1
        trails = {unit: trail for unit, trail in context.state.trails.items() if unit != name}
        context.state = replace(context.state, trails=trails)
    if order.verb == "end":
        _end_activation(context)
    else:
        _ACTIONS[order.verb](context, turn_state.active, order)


def _end_activation(context: SkirmishContext) -> None:
    """End the activation under way, if any, with its doors and its Sith Hatred (S22)."""
    active, context.turn_state.active = context.turn_state.active, None
    if active is None or (character := context.position().characters.get(active.unit)) is None:
        return
    context.turn_state.acted.append(character.id)
    context.turn_state.modifiers.pop(character.id, None)
    context.hold_doors(character.id)
    hates = (
        "sith-hatred" in character.abilities
        and character.force_left >= power_of(context.state, "sith-hatred", character.powers).cost
    )
    if hates and power_targets.area_targets(context.position(), character, "sith-hatred"):
        context.pay_force_points(character, "sith-hatred")
        combat.apply_area_power(context, character, "sith-hatred", [])


def _apply_done(context: SkirmishContext, who: str) -> None:
    """Carry out a `done` order, which ends a deployment step or a turn."""
    state, turn_state = context.state, context.turn_state
    activation_rules.check_running(state, turn_state)
    side = side_of(state, who)
    if step := deployment.pending_step(state, turn_state):
        deployment.finish_step(context, step, side)
        return
    if not turn_state.sequence:
        if who == GM:
            _roll_for_round(context, [])
            return
        _begin_round(context, side)
    elif who == GM and (acting := state.side(turn_state.side)) and acting.control == "bot":
        return  # The bots go on from here.
    if who != GM and side != context.turn_state.side:
        message = _("It is not {unit}'s turn, but {side}'s.")
        raise IllegalOrder(
            message.format(
                unit=state.side_title(who), side=state.side_title(context.turn_state.side)
            ),
            rule="S26",
        )
    _end_turn(context)


def _end_turn(context: SkirmishContext) -> None:
    """End a side's turn. Its unused activations go to characters who do nothing."""
    turn_state = context.turn_state
    turn_state.chooser = ""
    context.events.append(OrdersResolved().to_event())
    _end_activation(context)
    unused = ACTIVATIONS_PER_TURN - turn_state.used
    for name in unactivated(context.state, turn_state, turn_state.side)[:unused]:
        context.emit("stands", unit=name)
        turn_state.active = Activation(name)
        _end_activation(context)
    finish_if_decided(context)
    if turn_state.winners is not None:
        return
    index = (
        turn_state.sequence.index(turn_state.side) + 1
        if turn_state.side in turn_state.sequence
        else 0
    )
    onward = (
        side
        for side in turn_state.sequence[index:] + turn_state.sequence[:index]
        if unactivated(context.state, turn_state, side)
    )
    if side := next(onward, None):
        turn_state.side, turn_state.used = side, 0
    else:
        _end_round(context)


def _end_round(context: SkirmishContext) -> None:
    state, turn_state = context.state, context.turn_state
    scouted = {
        objective.name: (objective, character)
        for character in living_characters(state).values()
        for objective in objectives.unmet_here(state, turn_state, character, "scout")
    }
    for objective, character in scouted.values():
        context.advance_objective(objective, character)
    last = state.turn >= options_of(state).turn_limit
    winners = _winners(context.state, turn_state, at_the_end=last)
    if winners is not None and (last or turn_state.unless_set_aside(winners) is not None):
        _finish(context, winners)
    else:
        _begin_next_round(context)


def _begin_next_round(context: SkirmishContext) -> None:
    context.state = replace(context.state, turn=context.state.turn + 1)
    context.turn_state.modifiers = {}
    context.events.append(TurnBegan(context.state.turn).to_event(context.state.everyone()))
    _roll_for_round(context, [])


def _roll_for_round(context: SkirmishContext, typed: list[int]) -> None:
    """Roll for initiative, again after a tie, and begin the round."""
    rivals = living_sides(context.state)
    if not rivals:
        raise IllegalOrder(_("There is no character on the map."), rule="S26")
    for attempt in count():
        if len(rivals) == 1:
            break
        typed_rolls = dict(zip(rivals, [] if attempt else typed, strict=False))
        rolls = {
            side: context.dice.roll(
                context.state.turn, side, "initiative", attempt, typed=typed_rolls.get(side)
            ).value
            for side in rivals
        }
        context.emit("initiative", rolls=list(rolls.items()), typed=bool(typed_rolls))
        rivals = [side for side, roll in rolls.items() if roll == max(rolls.values())]
    _begin_round(context, rivals[0])
    context.turn_state.chooser = rivals[0]


def _defer(context: SkirmishContext, side: str, first: str) -> None:
    """Carry out a `defer` order, by which the winner of the roll lets another side start."""
    activation_rules.check_running(context.state, context.turn_state)
    if side != context.turn_state.chooser:
        message = _("Only the side that won the roll chooses who starts, before anyone acts.")
        raise IllegalOrder(message, rule="S26")
    if first == side or first not in living_sides(context.state):
        raise IllegalOrder(_("Name another side that has a character standing."), rule="S26")
    context.turn_state.chooser = ""
    _put_first(context, first)
    context.emit("defers", side=side, first=first)


def _put_first(context: SkirmishContext, first: str) -> None:
    sides, turn_state = [side.id for side in context.state.sides], context.turn_state
    index = sides.index(first)
    turn_state.sequence, turn_state.side, turn_state.used = sides[index:] + sides[:index], first, 0


def _begin_round(context: SkirmishContext, first: str) -> None:
    _put_first(context, first)
    turn_state = context.turn_state
    turn_state.acted, turn_state.rolls, turn_state.chooser = [], {}, ""
    deployment.build_defences(context)  # The bots', and any that the GM has added.
    trails = {
        u: trail
        for u, trail in context.state.trails.items()
        if trail.turn >= context.state.turn - 1
    }
    context.state = replace(context.state, trails=trails)
    context.emit("starts", side=first)


def finish_if_decided(context: SkirmishContext) -> None:
    """End the skirmish if at most one side is left, or if the objectives decide it."""
    turn_state = context.turn_state
    if turn_state.winners is not None or not turn_state.sequence:
        return
    if (winners := turn_state.unless_set_aside(_winners(context.state, turn_state))) is not None:
        _finish(context, winners)


def _winners(state: State, turn_state: TurnState, *, at_the_end: bool = False) -> list[str] | None:
    fielded = {unit.side for unit in state.units.values() if unit.kind == CHARACTER.id}
    if len(left := living_sides(state)) < min(2, len(fielded)):
        return left
    return objectives.winners(state, turn_state, at_the_end=at_the_end)


def _finish(context: SkirmishContext, winners: list[str]) -> None:
    turn_state = context.turn_state
    if turn_state.active:  # If the GM plays on, it does not act twice.
        turn_state.acted.append(turn_state.active.unit)
    turn_state.winners = winners
    turn_state.active = None
    turn_state.queue = []
    turn_state.question = None
    context.emit("over", winners=winners)
