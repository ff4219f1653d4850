"""The course of a game: taking each order, and going from phase to phase (W5)."""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.shared_events import HandedIn, OrdersResolved, TurnBegan
from hexwright_engine.model.shared_orders import HandIn
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.wargame import attack_rules, bots, combat, orders, victory
from hexwright_engine.rules.wargame.context import WargameContext
from hexwright_engine.rules.wargame.turn_state import Advance, AnyTask, Retreat, TurnState
from hexwright_engine.ruleset.handing_in import has_handed_in, side_of
from hexwright_engine.ruleset.names import who_name
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import N_, _

_ORDERS = {
    "move": orders.move,
    "enter": orders.enter,
    "exit": orders.leave_map,
    "attack": orders.attack,
}
_UNASKED = {
    "lose": (N_("That unit has no step to lose now."), "W12"),
    "retreat": (N_("That unit has no retreat to choose now."), "W13"),
    "advance": (N_("That unit cannot advance now."), "W14"),
    "stay": (N_("No advance is waiting for an answer."), "W14"),
    "gm-ruled": (N_("No result is waiting for the GM."), "W12"),
}


def begin(context: WargameContext) -> None:
    """Give each side the places that its formations stand in, unless they are hidden there."""
    position, owners = context.position, dict(context.state.owners)
    for cell in sorted(victory.place_cells(context.state) & position.stacks.keys()):
        for unit in position.stacks[cell]:
            if not any(position.is_hidden_from(unit, side.id) for side in context.state.sides):
                owners[cell] = unit.side
    context.state = replace(context.state, owners=owners)


def apply(context: WargameContext, order: Order) -> None:
    """Carry out one order and then the bots' until a person is needed, or raise IllegalOrder."""
    turn_state = context.turn_state
    if turn_state.winners is not None:
        raise IllegalOrder(_("The game is over."), rule="W18")
    if order.verb == "gm-eliminate":
        context.eliminate(context.position.on_map(order["unit"]).id)
        combat.run_queue(context)
        return
    turn, plays_on = context.state.turn, is_bots_move(context.state, turn_state)
    if not (plays_on and HandIn.of(order) == HandIn(GM)):
        _take_defaults(context, order)
        if turn_state.winners is not None:
            return  # Refusing the order as too late would also undo the bots' last attacks.
        _carry_out(context, order)
    _play_bots(context, turn)


def is_bots_move(state: State, turn_state: TurnState) -> bool:
    """Return whether the game waits for a side that it runs itself."""
    queue = turn_state.queue
    side = state.side(queue[0].side if queue else turn_state.side_to_play(state))
    return turn_state.winners is None and side is not None and side.control == "bot"


def _play_bots(context: WargameContext, turn: int) -> None:
    """Play the bots' phases and answers. With no person playing, stop when this turn is over."""
    turn_state = context.turn_state
    has_person = any(side.control == "human" for side in context.state.sides)
    while is_bots_move(context.state, turn_state) and (has_person or context.state.turn == turn):
        if turn_state.queue:
            _answer_for_bots(context)
        elif _play_phase(context):
            _end_phase(context)


def _answer_for_bots(context: WargameContext) -> None:
    while context.turn_state.queue and is_bots_move(context.state, context.turn_state):
        _carry_out(context, bots.answer(context.position, context.turn_state.queue[0]))


def _play_phase(context: WargameContext) -> bool:
    """Carry out a bot's orders for this phase. Return whether it got to the end of them."""
    turn_state = context.turn_state
    side = turn_state.side_to_play(context.state)
    for order in bots.phase_orders(lambda: view_of(context.current_state(), side), side):
        if isinstance(order, bots.PlannedMove):
            was_surprised = orders.follow(context, *order)
            context.finish(victory.sudden_winners(context.state))
        else:
            was_surprised = False
            _carry_out(context, order)
            _answer_for_bots(context)
        if was_surprised or turn_state.queue or turn_state.winners is not None:
            return False
    return True


def _carry_out(context: WargameContext, order: Order) -> None:
    turn_state = context.turn_state
    if order.verb in combat.ANSWERS:
        if not turn_state.queue:
            message, rule = _UNASKED[order.verb]
            raise IllegalOrder(_(message), rule=rule)
        combat.answer(context, order)
    elif order.verb in _ORDERS:
        _ORDERS[order.verb](context, order)
    else:
        _hand_in(context, order)
    if turn_state.winners is None:
        context.finish(victory.sudden_winners(context.state))


def waiting_refusal(state: State, task: AnyTask) -> IllegalOrder:
    """Return the refusal of an order that comes while a combat's question waits."""
    message = _("The last combat still waits for an answer: {who}.")
    return IllegalOrder(message.format(who=who_name(state, task.side)), rule="W12")


def _take_defaults(context: WargameContext, order: Order) -> None:
    """Give its default to each question that comes before the one which this order answers.

    Nobody who is present loses their choice, except that going on passes up an advance.
    """
    while (queue := context.turn_state.queue) and not combat.answers(order, queue[0]):
        task = queue[0]
        if task.side in context.present and not (
            isinstance(task, Advance) and _is_by(context.state, order, task.side)
        ):
            raise waiting_refusal(context.state, task)
        combat.answer(context, combat.default_answer(context.position, task))
        # The question may have stopped a bot's phase, which comes before this order too.
        _play_bots(context, context.state.turn)


def _is_by(state: State, order: Order, side: str) -> bool:
    """Return whether an order is this side's own, or the GM's."""
    if name := order.get("unit"):
        return state.units[name].side == side
    return side_of(state, order.get("side") or order.get("who", GM)) in (side, GM)


def chooser_of(order: Order, view: State) -> str | None:
    """Return the side that chooses this retreat, which may be the victor (W13)."""
    queue = TurnState.of(view).queue if order.verb == "retreat" else []
    return next(
        (t.side for t in queue if isinstance(t, Retreat) and order["unit"] in t.units), None
    )


def _hand_in(context: WargameContext, order: Order) -> None:
    """End the phase for one player, and for the side once all its players have."""
    state, turn_state, who = context.state, context.turn_state, order["who"]
    side = turn_state.side_to_play(state)
    if who != GM:
        orders.check_side_to_play(state, turn_state, side_of(state, who))
        if who in turn_state.done:
            raise IllegalOrder(_("{who} has already handed in.").format(who=who))
        if not has_handed_in(state, side, [*turn_state.done, who]):
            turn_state.done.append(who)
            context.events.append(HandedIn(who).to_event(state.everyone()))
            return
    # The GM's own "done" ends the phase whatever is owed.
    if who != GM and (owed := list(attack_rules.owed_attacks(context.position, turn_state))):
        with context.waivable(order):
            raise IllegalOrder(attack_rules.owed_text(context.position, owed), rule="W9")
    _end_phase(context)


def _end_phase(context: WargameContext) -> None:
    """Go on to the side's next phase, the next side, the next turn or the end of the game."""
    state, turn_state = context.state, context.turn_state
    sides, side = [each.id for each in state.sides], turn_state.side_to_play(state)
    context.emit("phase-ends", side=side, kind=turn_state.current_phase(state).kind)
    context.events.append(OrdersResolved().to_event())
    turn_state.side, turn_state.done, turn_state.acted, turn_state.attacked = side, [], [], []
    if turn_state.phase + 1 < len(context.position.options.phases):
        turn_state.phase += 1
    elif side in sides[:-1]:
        _begin_side(context, sides[sides.index(side) + 1])
    else:
        if 0 < context.position.options.turn_limit <= state.turn:
            turn_state.set_aside = None  # The last turn ends the game in any case.
        if not context.finish(victory.winners_after_turn(state)):
            _begin_turn(context)


def _begin_turn(context: WargameContext) -> None:
    state = context.state = replace(context.state, turn=context.state.turn + 1)
    context.events.append(TurnBegan(state.turn).to_event(state.everyone()))
    _begin_side(context, next((side.id for side in state.sides), ""))


def _begin_side(context: WargameContext, side: str) -> None:
    state = context.state
    context.turn_state.side, context.turn_state.phase = side, 0
    trails = {name: trail for name, trail in state.trails.items() if state.units[name].side != side}
    context.state = replace(state, trails=trails)


def resume(context: WargameContext) -> None:
    """Set the result aside, and play on from where the game ended."""
    turn_state = context.turn_state
    was_sudden = victory.sudden_winners(context.state) == turn_state.winners
    turn_state.set_aside, turn_state.winners = turn_state.winners, None
    if not was_sudden:
        _begin_turn(context)
    if any(side.control == "human" for side in context.state.sides):
        _play_bots(context, context.state.turn)
