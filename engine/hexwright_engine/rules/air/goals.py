"""Mission goals, and who wins (A6).

There are two teams, so a team is a bool: True for the enemy, and False for players and allies.
"""

from typing import Literal

import msgspec
from msgspec import Struct

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit, all_combatants
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.tables import GOALS
from hexwright_engine.rules.air.turn_state import TurnState

GoalStatus = Literal["open", "met", "failed"]


class Goal(Struct, frozen=True):
    """An entry of the goals table."""

    name: str
    enemy: bool
    """Whether it belongs to the enemy team."""
    side: str
    type: str
    units: list[str]
    count: int
    radius: int
    turn: int
    text: str
    at: Cell | None = None


def goals_of(state: State) -> list[Goal]:
    """Return the goals in the state. A view holds only its own team's."""
    enemies = {side.id for side in state.sides if side.role == "enemy"}
    entries = {name: GOALS.entry(state, name) for name in GOALS.names(state)}
    return [
        msgspec.convert({**entry, "name": name, "enemy": entry["side"] in enemies}, Goal)
        for name, entry in entries.items()
    ]


def _subjects(goal: Goal, combatants: list[Aircraft | GroundUnit]) -> list[Aircraft | GroundUnit]:
    """Return the units that a goal is about.

    If it names none, they are the other team's aircraft for "destroy", and otherwise the side's
    own.
    """
    if goal.units:
        return [combatant for combatant in combatants if combatant.id in goal.units]
    planes = [combatant for combatant in combatants if isinstance(combatant, Aircraft)]
    if goal.type == "destroy":
        return [plane for plane in planes if plane.enemy != goal.enemy]
    return [plane for plane in planes if plane.side == goal.side]


def record_reached_goals(
    state: State, turn_state: TurnState, unit: Aircraft | GroundUnit, cells: tuple[Cell, ...]
) -> None:
    """Record each "reach" goal that a unit meets by moving through these hexes."""
    for goal in goals_of(state):
        if goal.type == "reach" and goal.at and _subjects(goal, [unit]):
            near = any(state.board.grid.distance(goal.at, cell) <= goal.radius for cell in cells)
            if near and unit.id not in turn_state.reached.get(goal.name, ()):
                turn_state.reached.setdefault(goal.name, []).append(unit.id)


def should_withdraw(state: State, turn_state: TurnState, plane: Aircraft) -> bool:
    """Return whether it has a goal to leave, and its side nothing to destroy or reach (A16)."""
    own = [goal for goal in goals_of(state) if goal.side == plane.side]
    combatants = all_combatants(state)
    work = [goal for goal in own if goal.type in ("destroy", "reach")]
    return any(goal.type == "leave" and _subjects(goal, [plane]) for goal in own) and all(
        _goal_status(state, turn_state, goal, combatants) == "met" for goal in work
    )


def _goal_status(
    state: State, turn_state: TurnState, goal: Goal, combatants: list[Aircraft | GroundUnit]
) -> GoalStatus:
    """Return a goal's status as at the end of this turn.

    A "protect" goal with no turn of its own is not met until the mission is over.
    """
    if goal.name in turn_state.goals:
        return turn_state.goals[goal.name]
    subjects = _subjects(goal, combatants)
    alive = [combatant for combatant in subjects if not combatant.destroyed]
    gone = [combatant for combatant in alive if combatant.has_left]
    due = 0 < goal.turn <= state.turn
    if goal.type in ("protect", "survive"):
        wanted = goal.count or (len(subjects) if goal.type == "protect" else 1)
        if len(alive) < wanted:
            return "failed"
        last = goal.type == "survive" and state.turn >= options_of(state).turn_limit
        return "met" if due or last else "open"
    if goal.type == "deny":
        return "open"
    if goal.type == "hold":
        return _hold_status(
            state, turn_state, goal, combatants, due or state.turn >= options_of(state).turn_limit
        )
    if goal.type == "destroy":
        # Where the goal is all the other team's aircraft, driving one off is as good.
        done = len(subjects) - len(alive) + (0 if goal.units else len(gone))
        possible, wanted = len(alive) - len(gone), goal.count or len(subjects)
    elif goal.type == "reach":
        there = turn_state.reached.get(goal.name, [])
        done, wanted = len(there), goal.count or 1
        possible = sum(combatant.id not in there and combatant not in gone for combatant in alive)
    else:
        done, possible, wanted = len(gone), len(alive) - len(gone), goal.count or max(1, len(alive))
    if done >= wanted:
        return "met"
    return "failed" if due or done + possible < wanted else "open"


def _hold_status(
    state: State,
    turn_state: TurnState,
    goal: Goal,
    combatants: list[Aircraft | GroundUnit],
    due: bool,
) -> GoalStatus:
    """Return a "hold" goal's status.

    Strength is the durability that a team's aircraft have left, near the goal's hex or anywhere.
    """
    _had, have = _teams_with_aircraft(combatants)
    if goal.enemy not in have:
        return "failed"
    if have == {goal.enemy}:
        # The beaten team's last missiles may yet leave nobody to hold the sky.
        beaten = {c.id for c in combatants if isinstance(c, Aircraft) and c.enemy != goal.enemy}
        chased = not due and any(missile.launcher in beaten for missile in turn_state.missiles)
        return "open" if chased else "met"
    if not due:
        return "open"
    lead = sum(
        plane.health if plane.enemy == goal.enemy else -plane.health
        for plane in combatants
        if isinstance(plane, Aircraft)
        and plane.is_active
        and (goal.at is None or state.board.grid.distance(goal.at, plane.at) <= goal.radius)
    )
    return "met" if lead > 0 else "failed"


def update_goals_and_winners(state: State, turn_state: TurnState) -> None:
    """Record the goals met or failed this turn, and the winners if the mission is over."""
    goals, combatants = goals_of(state), all_combatants(state)
    for goal in goals:
        if (status := _goal_status(state, turn_state, goal, combatants)) != "open":
            turn_state.goals[goal.name] = status
    last_turn = state.turn >= options_of(state).turn_limit
    judged = [goal for goal in goals if goal.type != "deny"]
    won = (
        _winners_by_goals(judged, turn_state, combatants, last_turn)
        if judged
        else _winners_by_aircraft(combatants)
    )
    teams = won if won and len(won) == 1 else set()
    winners = [side.id for side in state.sides if (side.role == "enemy") in teams]
    decided = turn_state.unless_set_aside(None if won is None else winners) is not None
    # What is in the air still arrives, but further launches do not prolong the mission.
    turn_state.overtime = decided and bool(turn_state.missiles) and not turn_state.overtime
    if (not decided or turn_state.overtime) and not last_turn:
        return
    turn_state.winners = winners
    for goal in goals:
        denied = goal.type == "deny" and (not goal.enemy) not in teams
        kept = denied or goal.type in ("protect", "survive")
        turn_state.goals.setdefault(goal.name, "met" if kept else "failed")


def reopen_goals(state: State, turn_state: TurnState) -> None:
    """Open again the goals that only the end of the mission had decided."""
    decided, combatants = turn_state.goals, all_combatants(state)
    turn_state.goals = {}  # So that each is judged afresh.
    turn_state.goals = {
        goal.name: decided[goal.name]
        for goal in goals_of(state)
        if goal.name in decided and _goal_status(state, turn_state, goal, combatants) != "open"
    }


def _teams_with_aircraft(combatants: list[Aircraft | GroundUnit]) -> tuple[set[bool], set[bool]]:
    """Return the teams that have had aircraft, and those that still have, reserves included."""
    planes = [combatant for combatant in combatants if isinstance(combatant, Aircraft)]
    left = [plane for plane in planes if not (plane.destroyed or plane.withdrawn)]
    return {plane.enemy for plane in planes}, {plane.enemy for plane in left}


def _winners_by_aircraft(combatants: list[Aircraft | GroundUnit]) -> set[bool] | None:
    """Return the winning teams, or None if the mission goes on."""
    had, have = _teams_with_aircraft(combatants)
    return None if had == have else {False, True} - (had - have)


def _winners_by_goals(
    goals: list[Goal],
    turn_state: TurnState,
    combatants: list[Aircraft | GroundUnit],
    last_turn: bool,
) -> set[bool] | None:
    """Return the winning teams, or None if the mission goes on."""
    had, have = _teams_with_aircraft(combatants)
    won, lost, busy = set(), set(), set()
    for team in (False, True):
        own = [goal for goal in goals if goal.enemy == team]
        statuses = [turn_state.goals.get(goal.name, "open") for goal in own]
        undecided = [goal for goal in own if goal.name not in turn_state.goals]
        to_do = [goal for goal in undecided if goal.type not in ("protect", "survive")]
        to_last = [goal for goal in undecided if goal.type == "survive"]
        unopposed = (not team) in had - have or not have
        if to_do:
            busy.add(team)
        grounded = team in had - have and not all(_is_on_the_way(g, combatants) for g in to_do)
        if "failed" in statuses or grounded:
            lost.add(team)
        elif own and not to_do and (last_turn or unopposed or ("met" in statuses and not to_last)):
            won.add(team)
    # The other team's failure does not excuse a team from what it has still to do.
    won |= {not team for team in lost} - lost - busy
    open_goals = (goal for goal in goals if goal.name not in turn_state.goals)
    goes_on = have or any(_is_on_the_way(goal, combatants) for goal in open_goals)
    return won if won or len(lost) == 2 or not goes_on else None


def _is_on_the_way(goal: Goal, combatants: list[Aircraft | GroundUnit]) -> bool:
    """Return whether a ground unit may yet meet the goal, with no aircraft to help it (A39)."""
    return goal.type == "reach" and any(
        isinstance(unit, GroundUnit) and unit.route and unit.speed and not unit.destroyed
        for unit in _subjects(goal, combatants)
    )
