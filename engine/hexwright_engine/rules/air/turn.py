"""The turn sequence: handing in, and running the turn until it needs someone (A6)."""

from functools import partial

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.shared_events import HandedIn, OrdersResolved, TurnBegan
from hexwright_engine.model.state import GM
from hexwright_engine.rules.air import (
    combat,
    contact_tracking,
    deployment,
    goals,
    missiles,
    movement,
    orders,
)
from hexwright_engine.rules.air.combatants import Aircraft, acting_order, active_combatants
from hexwright_engine.rules.air.context import AirContext
from hexwright_engine.rules.air.turn_state import (
    GROUPS,
    Task,
    acting_group,
    awaited_sides,
    is_start_of_bots_only_turn,
)
from hexwright_engine.rules.air.unit_kinds import KINDS, team_sides
from hexwright_engine.ruleset.handing_in import side_of
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _


def hand_in(context: AirContext, who: str) -> None:
    """Hand in a side's or player's orders, and run the turn if nobody else is awaited.

    The GM hands in for everyone who has not.
    """
    state, turn_state = context.state, context.turn_state
    orders.check_running(context.state, turn_state)
    if deployment.hand_in(context, who):
        return
    if who != GM:
        side = side_of(state, who)
        waiting = awaited_sides(state, turn_state)
        if who in turn_state.done or side not in (each.id for each in waiting):
            message = _("The game is not waiting for {who}, but for {sides}.")
            sides = ", ".join(each.title for each in waiting) or _("the GM")
            raise IllegalOrder(message.format(who=state.side_title(who), sides=sides), rule="A6")
        turn_state.done.append(who)
        context.events.append(HandedIn(who).to_event(state.everyone()))
    if who == GM or not awaited_sides(state, turn_state):
        _queue_tasks(context)
        run_queue(context)


def run_queue(context: AirContext) -> None:
    """Run the queued tasks, and then the turns of the following groups that need nobody."""
    context.events.append(OrdersResolved().to_event())
    context.turn_state.question = None
    while context.turn_state.queue:
        if not context.run_task(partial(_perform_task, context, context.turn_state.queue[0])):
            return
        del context.turn_state.queue[0]
        context.turn_state.answers, context.turn_state.partial_result = {}, None
        if not context.turn_state.queue and _runs_by_itself(context):
            _queue_tasks(context)


def _runs_by_itself(context: AirContext) -> bool:
    state, turn_state = context.state, context.turn_state
    if turn_state.winners is not None or awaited_sides(state, turn_state):
        return False
    reviewed = (
        GM in context.present
        and context.options.review_bots
        and (turn_state.moves or turn_state.attacks)
    )
    return not reviewed and not is_start_of_bots_only_turn(state, turn_state)


def _queue_tasks(context: AirContext) -> None:
    """Queue the acting group's moves, detection, attacks and evasions."""
    state, turn_state = context.state, context.turn_state
    turn_state.group = group = acting_group(state, turn_state)
    plan_for_bots(context)  # For a side that has been handed to the game since its turn began.
    trails = {name: trail for name, trail in state.trails.items() if trail.turn == state.turn}
    context.state = replace(state, trails=trails)
    sides = {side.id for side in state.sides if side.role == group}
    own = sorted(
        (combatant for combatant in active_combatants(state) if combatant.side in sides),
        key=acting_order,
    )
    names = [each.id for each in own]
    movers = [each.id for each in own if isinstance(each, Aircraft) or each.route]
    armed = [each.id for each in own if isinstance(each, Aircraft) or each.batteries]
    turn_state.attacked = [name for name in turn_state.attacked if name not in names]
    turn_state.queue = [
        *(Task("movement", name) for name in movers),
        Task("detection"),
        *(Task("attack", name) for name in armed),
        *(Task("evasion", name) for name in names if turn_state.missiles_at(name)),
        Task("end"),
    ]


def _perform_task(context: AirContext, task: Task) -> None:
    match task.phase:
        case "movement":
            with contact_tracking.tracking_move(context, task.unit):
                movement.resolve_move(context, task.unit)
        case "detection":
            contact_tracking.run_detection(context)
        case "attack":
            combat.resolve_attacks(context, task.unit)
        case "evasion":
            missiles.resolve_evasion(context, task.unit)
        case "end":
            _next_group(context)


def _next_group(context: AirContext) -> None:
    state, turn_state = context.state, context.turn_state
    playing = [group for group in GROUPS if any(side.role == group for side in state.sides)]
    later = [group for group in playing if GROUPS.index(group) > GROUPS.index(turn_state.group)]
    turn_state.start_group((later or playing or GROUPS)[0])
    if not later:
        _end_turn(context)
    if turn_state.winners is None:
        plan_for_bots(context)


def _end_turn(context: AirContext) -> None:
    state, turn_state = context.state, context.turn_state
    decided = dict(turn_state.goals)
    goals.update_goals_and_winners(state, turn_state)
    for goal in goals.goals_of(state):
        if (
            goal.name in turn_state.goals
            and goal.name not in decided
            and turn_state.winners is None
        ):
            team = team_sides(state, enemy=goal.enemy)
            context.emit_to(team, f"goal-{turn_state.goals[goal.name]}", goal=goal.name)
    if turn_state.winners is not None:
        context.emit_to(state.everyone(), "over", winners=turn_state.winners)
    else:
        _begin_next_turn(context)


def resume(context: AirContext) -> None:
    """Set the result aside, and begin the next turn."""
    turn_state = context.turn_state
    turn_state.set_aside, turn_state.winners, turn_state.overtime = turn_state.winners, None, False
    goals.reopen_goals(context.state, turn_state)
    _begin_next_turn(context)
    plan_for_bots(context)
    if _runs_by_itself(context):
        _queue_tasks(context)
        run_queue(context)


def _begin_next_turn(context: AirContext) -> None:
    state = context.state
    context.state = replace(state, turn=state.turn + 1)
    context.events.append(TurnBegan(state.turn + 1).to_event(state.everyone()))
    for unit in state.sorted_units():
        if unit.kind in KINDS and KINDS[unit.kind].values(state, unit)["arrives"] == state.turn + 1:
            context.emit("arrived", unit.id, at=unit.at)


def plan_for_bots(context: AirContext) -> None:
    """Give orders to the acting group's bots that have none, each side from its own view."""
    from hexwright_engine.rules.air import bots  # They import numpy, which is slow to load.

    state, turn_state = context.state, context.turn_state
    group = acting_group(state, turn_state)
    for side in (side for side in state.sides if side.role == group and side.control == "bot"):
        if side.id in turn_state.planned or side.id in turn_state.done:
            continue
        turn_state.planned.append(side.id)
        ordered = {name for name in state.units if turn_state.orders_of(name)}
        # What a player has handed in stands, if the game has taken the side over since.
        ordered.update(
            *(player.units for player in state.players if player.name in turn_state.done)
        )
        for order in bots.plan_turn(view_of(context.current_state(), side.id), side.id):
            if order["unit"] not in ordered:
                orders.apply_order(context, order)
