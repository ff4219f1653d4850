"""Scoring moves by their progress towards the objective, and choosing a speed."""

import numpy as np
from msgspec.structs import replace

from hexwright_engine.rules.air.bots import lookahead
from hexwright_engine.rules.air.bots.expected_damage import ATTACK_ALTITUDE
from hexwright_engine.rules.air.bots.geometry import Mask, Scores, bearing, can_circle
from hexwright_engine.rules.air.bots.move_ends import MoveEnds
from hexwright_engine.rules.air.bots.objectives import Objective
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.combatants import Aircraft
from hexwright_engine.rules.air.move_rules import reachable_speeds
from hexwright_engine.rules.air.unit_kinds import (
    MAX_SUBSONIC_ALTITUDE,
    MAX_SUBSONIC_SPEED,
    STALL_FALL,
)
from hexwright_engine.rules.air.weapons import Weapon

# The weights of the score, where losing the aircraft costs 1.
FULL_MOVE_VALUE = 0.3
"""The value of coming nearer by as many hexes as the aircraft flies in a turn."""
LEVEL_VALUE = 0.02
"""The value of each level nearer to the wanted altitude."""
AHEAD_VALUE = 0.03
"""The value of having the objective in the forward sector."""
LINED_UP_VALUE = 0.2
"""The value of being able to attack a ground target, or reach a hex, with the next move."""
ARRIVAL_VALUE = 2.0
LOWEST_ALTITUDE_COST = 0.05
"""The cost of altitude 1, where an aircraft turns and evades badly (A8, A12)."""

MIN_CRUISE_ALTITUDE = STALL_FALL + 1
"""The lowest altitude from which a stalled aircraft has a second chance (A15)."""
_OVERFLIGHT = Weapon("", "bomb")
"""A dummy weapon for reaching a hex, which takes the same flying as bombing it."""


def score_progress(situation: Situation, ends: MoveEnds, objective: Objective) -> Scores:
    """Return how well each end is positioned for the objective."""
    plane, seen = ends.plane, ends.bearing_to(objective.at)
    scores = ends.zeros() - LEVEL_VALUE * abs(ends.altitude - _altitude_for(plane, objective))
    scores -= LOWEST_ALTITUDE_COST * (ends.altitude == 1)
    scores += AHEAD_VALUE * seen.in_sector(situation.options.sector)
    # Flying right up to a ground target would leave no room to line up on it.
    on_a_run = objective.has_fixed_destination and objective.purpose != "leave"
    near_enough = _cruise_speed(plane) if on_a_run else 0
    scores -= FULL_MOVE_VALUE * np.maximum(seen.distance, near_enough) / plane.speed
    if on_a_run:
        weapon, sector = objective.weapon or _OVERFLIGHT, situation.options.sector
        runs = [
            lookahead.firing_chance(replace(plane, speed=speed), weapon, seen, 0, sector)
            for speed in _equivalent_speeds(plane, ends.moves.speed)
        ]
        scores += LINED_UP_VALUE * np.any(runs, axis=0)
    if objective.purpose == "reach":
        scores += ARRIVAL_VALUE * (seen.distance <= objective.radius) * (not ends.moves.via)
    return scores


def _altitude_for(plane: Aircraft, objective: Objective) -> int:
    if isinstance(objective.main_target, Aircraft):
        return objective.main_target.altitude
    if objective.main_target:
        return ATTACK_ALTITUDE
    return min(max(plane.altitude, MIN_CRUISE_ALTITUDE), MAX_SUBSONIC_ALTITUDE)


def cornered_ends(ends: MoveEnds, objective: Objective) -> Mask:
    """Return the ends from which the aircraft might be forced off the map (A16)."""
    stuck = ~can_circle(ends.grid, ends.q, ends.r, ends.facing)
    if objective.purpose == "leave":
        return np.zeros_like(stuck)
    if objective.has_fixed_destination:
        q, r = (np.array([axis]) for axis in ends.grid.to_axial(objective.at))
        # An objective in the very corner cannot be reached without the risk.
        if not can_circle(ends.grid, q, r, np.arange(1, 7)).any():
            stuck &= ends.bearing_to(objective.at).distance > 0
    return stuck


# Speed. Whether it will be supersonic limits the move (A8, A11, A13), so that is chosen first.


def _cruise_speed(plane: Aircraft) -> int:
    """Return the highest speed that allows every weapon, or the nearest reachable one."""
    speeds = reachable_speeds(plane, 1)
    return max(speeds[0], min(speeds[-1], MAX_SUBSONIC_SPEED))


def _equivalent_speeds(plane: Aircraft, speed: int) -> list[int]:
    """Return the new speeds that need no test, and allow the same moves as this one."""
    if speed > MAX_SUBSONIC_SPEED:
        return [speed]
    return [each for each in reachable_speeds(plane, 1) if each <= MAX_SUBSONIC_SPEED]


def choose_speed(situation: Situation, plane: Aircraft, objective: Objective) -> int:
    """Return the speed to plan with: supersonic if far off, but no more than one turn can shed."""
    dash = max(
        _cruise_speed(plane),
        min(reachable_speeds(plane, 1)[-1], MAX_SUBSONIC_SPEED + plane.acceleration),
    )
    distance_left = situation.grid.distance(plane.at, objective.at) - plane.speed
    if isinstance(objective.main_target, Aircraft):
        distance_left -= objective.main_target.speed  # It may be coming to meet us.
    far = distance_left > dash + (MAX_SUBSONIC_SPEED if objective.purpose != "leave" else 0)
    return dash if far and plane.altitude > 1 else _cruise_speed(plane)


def adjust_speed(situation: Situation, moved: Aircraft, objective: Objective, speed: int) -> int:
    """Return the equivalent speed that is likeliest to reach the objective next turn."""
    if objective.purpose == "leave":
        return speed
    grid, weapon = situation.grid, objective.weapon or _OVERFLIGHT
    if isinstance(objective.main_target, Aircraft):
        q, r = lookahead.next_hexes(grid, objective.main_target)
    else:
        q, r = (np.array([axis]) for axis in grid.to_axial(objective.at))
    own_q, own_r = grid.to_axial(moved.at)
    seen = bearing(grid, moved.facing, q - own_q, r - own_r)

    def rank(speed: int) -> tuple[int, int]:
        plane = replace(moved, speed=speed)
        openings = lookahead.firing_chance(plane, weapon, seen, 0, situation.options.sector)
        return int(np.count_nonzero(openings)), speed

    return max(_equivalent_speeds(moved, speed), key=rank)
