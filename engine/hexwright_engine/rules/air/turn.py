"""Handing in, and running the turn on until it needs someone (A6)."""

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
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.ruleset.views import view_of
from hexwright_engine.text import _


def hand_in(battle: AirContext, who: str) -> None:
    """The GM hands in for everyone who has not."""
    state, play = battle.state, battle.turn_state
    orders.check_running(play)
    if deployment.hand_in(battle, who):
        return
    if who != GM:
        side = next((player.side for player in state.players if player.name == who), who)
        waiting = awaited_sides(state, play)
        if who in play.done or side not in (each.id for each in waiting):
            message = _("The game is not waiting for {who}, but for {sides}.")
            sides = ", ".join(each.title for each in waiting) or _("the GM")
            raise IllegalOrder(message.format(who=who, sides=sides), rule="A6")
        play.done.append(who)
        battle.events.append(HandedIn(who).to_event(state.everyone()))
    if who == GM or not awaited_sides(state, play):
        _line_up(battle)
        run_queue(battle)


def run_queue(battle: AirContext) -> None:
    """Work through the queue, and through the groups after it that need nobody."""
    battle.events.append(OrdersResolved().to_event())
    battle.turn_state.question = None
    while battle.turn_state.queue:
        if not battle.run_task(partial(_do, battle, battle.turn_state.queue[0])):
            return
        del battle.turn_state.queue[0]
        battle.turn_state.answers = {}
        if not battle.turn_state.queue and _runs_by_itself(battle):
            _line_up(battle)


def _runs_by_itself(battle: AirContext) -> bool:
    state, play = battle.state, battle.turn_state
    if play.winners is not None or awaited_sides(state, play):
        return False
    reviewed = GM in battle.present and battle.options.review_bots and (play.moves or play.attacks)
    return not reviewed and not is_start_of_bots_only_turn(state, play)


def _line_up(battle: AirContext) -> None:
    state, play = battle.state, battle.turn_state
    play.group = group = acting_group(state, play)
    plan_for_bots(battle)  # For a side that has been handed to the game since its turn began.
    trails = {name: trail for name, trail in state.trails.items() if trail.turn == state.turn}
    battle.state = replace(state, trails=trails)
    sides = {side.id for side in state.sides if side.role == group}
    own = sorted(
        (force for force in active_combatants(state) if force.side in sides), key=acting_order
    )
    play.attacked = [name for name in play.attacked if all(name != force.id for force in own)]
    play.queue = [
        *(Task("movement", force.id) for force in own if isinstance(force, Aircraft)),
        Task("detection"),
        *(
            Task("attack", force.id)
            for force in own
            if isinstance(force, Aircraft) or force.batteries
        ),
        *(Task("evasion", force.id) for force in own if play.missiles_at(force.id)),
        Task("end"),
    ]


def _do(battle: AirContext, task: Task) -> None:
    match task.phase:
        case "movement":
            with contact_tracking.tracking_move(battle, task.unit):
                movement.resolve_move(battle, task.unit)
        case "detection":
            contact_tracking.run_detection(battle)
        case "attack":
            combat.resolve_attacks(battle, task.unit)
        case "evasion":
            missiles.resolve_evasion(battle, task.unit)
        case "end":
            _next_group(battle)


def _next_group(battle: AirContext) -> None:
    state, play = battle.state, battle.turn_state
    playing = [group for group in GROUPS if any(side.role == group for side in state.sides)]
    later = [group for group in playing if GROUPS.index(group) > GROUPS.index(play.group)]
    play.start_group((later or playing or GROUPS)[0])
    if not later:
        _end_turn(battle)
    if play.winners is None:
        plan_for_bots(battle)


def _end_turn(battle: AirContext) -> None:
    state, play = battle.state, battle.turn_state
    settled = dict(play.goals)
    goals.update_goals_and_winners(state, play)
    for goal in goals.goals_of(state):
        if goal.name in play.goals and goal.name not in settled and play.winners is None:
            team = tuple(side.id for side in state.sides if (side.role == "enemy") == goal.enemy)
            battle.emit_to(team, f"goal-{play.goals[goal.name]}", goal=goal.name)
    if play.winners is not None:
        battle.emit_to(state.everyone(), "over", winners=play.winners)
        return
    battle.state = replace(state, turn=state.turn + 1)
    battle.events.append(TurnBegan(state.turn + 1).to_event(state.everyone()))
    for unit in state.sorted_units():
        if unit.kind in KINDS and KINDS[unit.kind].values(state, unit)["arrives"] == state.turn + 1:
            battle.emit("arrived", unit.id, at=unit.at)


def plan_for_bots(battle: AirContext) -> None:
    """Give orders to the acting group's bots that have none, each side from its own view."""
    from hexwright_engine.rules.air import bots  # They build on the rest of the rules.

    state, play = battle.state, battle.turn_state
    group = acting_group(state, play)
    for side in (side for side in state.sides if side.role == group and side.control == "bot"):
        if side.id in play.planned or side.id in play.done:
            continue
        play.planned.append(side.id)
        ordered = {name for name in state.units if play.orders_of(name)}
        # What a player has handed in stands, if the game has taken the side over since.
        ordered.update(*(player.units for player in state.players if player.name in play.done))
        for order in bots.plan_turn(view_of(battle.current_state(), side.id), side.id):
            if order["unit"] not in ordered:
                orders.apply_order(battle, order)
