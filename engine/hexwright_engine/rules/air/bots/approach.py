"""Getting to where the aim lies: by place, altitude and speed."""

import numpy as np
from msgspec.structs import replace

from hexwright_engine.rules.air.bots import foresight
from hexwright_engine.rules.air.bots.ends import Ends
from hexwright_engine.rules.air.bots.geometry import Mask, Scores, bearing, can_circle
from hexwright_engine.rules.air.bots.harm import ATTACK_ALTITUDE
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.bots.tasks import Aim
from hexwright_engine.rules.air.flight import speeds_within
from hexwright_engine.rules.air.forces import Aircraft
from hexwright_engine.rules.air.pieces import FASTEST_SUBSONIC, HIGHEST_SUBSONIC
from hexwright_engine.rules.air.weapons import Weapon

# What each is worth, where losing the aircraft costs 1.
FULL_MOVE = 0.3
"""Coming nearer by as much as it flies in a turn."""
LEVEL = 0.02
"""Each level nearer to the altitude that it wants."""
AHEAD = 0.03
"""Having the aim before its nose."""
LINED_UP = 0.2
"""Being able to attack a ground target, or to reach a hex, with its next move."""
ARRIVAL = 2.0
TREETOPS = 0.05
"""The cost of altitude 1, where it turns and evades badly (A8, A12)."""

LOWEST_CRUISE = 4
"""From here a stalled aircraft has a second chance (A15)."""
_OVERFLIGHT = Weapon("", "bomb")
"""Reaching a hex takes the same flying as bombing it."""


def progress(situation: Situation, ends: Ends, aim: Aim) -> Scores:
    plane, seen = ends.plane, ends.towards(aim.at)
    scores = ends.zeros() - LEVEL * abs(ends.altitude - _altitude_for(plane, aim))
    scores -= TREETOPS * (ends.altitude == 1)
    scores += AHEAD * seen.in_sector(situation.options.sector)
    # Flying right up to a ground target would leave no room to line up on it.
    on_a_run = aim.is_errand and aim.purpose != "leave"
    near_enough = _cruise(plane) if on_a_run else 0
    scores -= FULL_MOVE * np.maximum(seen.distance, near_enough) / plane.speed
    if on_a_run:
        weapon, sector = aim.weapon or _OVERFLIGHT, situation.options.sector
        runs = [
            foresight.openings(replace(plane, speed=speed), weapon, seen, 0, sector)
            for speed in _alike_speeds(plane, ends.flight.speed)
        ]
        scores += LINED_UP * np.any(runs, axis=0)
    if aim.purpose == "reach":
        scores += ARRIVAL * (seen.distance <= aim.radius) * (not ends.flight.via)
    return scores


def _altitude_for(plane: Aircraft, aim: Aim) -> int:
    if isinstance(aim.quarry, Aircraft):
        return aim.quarry.altitude
    if aim.quarry:
        return ATTACK_ALTITUDE
    return min(max(plane.altitude, LOWEST_CRUISE), HIGHEST_SUBSONIC)


def cornered(ends: Ends, aim: Aim) -> Mask:
    """The ends from which it might have to leave the map against its will (A16)."""
    stuck = ~can_circle(ends.grid, ends.q, ends.r, ends.facing)
    if aim.purpose == "leave":
        return np.zeros_like(stuck)
    if aim.is_errand:
        q, r = (np.array([axis]) for axis in ends.grid.to_axial(aim.at))
        # If the job lies in the very corner, there is no other way of doing it.
        if not can_circle(ends.grid, q, r, np.arange(1, 7)).any():
            stuck &= ends.towards(aim.at).distance > 0
    return stuck


# Speed. Whether it will be supersonic limits the move (A8, A11, A13), so that is settled first.


def _cruise(plane: Aircraft) -> int:
    """As fast as it can go and still use every weapon, or as near to that as it can get."""
    speeds = speeds_within(plane, 1)
    return max(speeds[0], min(speeds[-1], FASTEST_SUBSONIC))


def _alike_speeds(plane: Aircraft, speed: int) -> list[int]:
    """The new speeds that need no test, and allow the same moves as this one."""
    if speed > FASTEST_SUBSONIC:
        return [speed]
    return [each for each in speeds_within(plane, 1) if each <= FASTEST_SUBSONIC]


def pace(situation: Situation, plane: Aircraft, aim: Aim) -> int:
    """Supersonic on a long way, but no faster than it can shed in one turn."""
    dash = max(
        _cruise(plane), min(speeds_within(plane, 1)[-1], FASTEST_SUBSONIC + plane.acceleration)
    )
    way = situation.grid.distance(plane.at, aim.at) - plane.speed
    if isinstance(aim.quarry, Aircraft):
        way -= aim.quarry.speed  # It may be coming to meet us.
    far = way > dash + (FASTEST_SUBSONIC if aim.purpose != "leave" else 0)
    return dash if far and plane.altitude > 1 else _cruise(plane)


def trim(situation: Situation, moved: Aircraft, aim: Aim, speed: int) -> int:
    """The speed like this one that is likeliest to bring it to its aim next turn."""
    if aim.purpose == "leave":
        return speed
    grid, weapon = situation.grid, aim.weapon or _OVERFLIGHT
    if isinstance(aim.quarry, Aircraft):
        q, r = foresight.next_hexes(grid, aim.quarry)
    else:
        q, r = (np.array([axis]) for axis in grid.to_axial(aim.at))
    own_q, own_r = grid.to_axial(moved.at)
    seen = bearing(grid, moved.facing, q - own_q, r - own_r)

    def promise(speed: int) -> tuple[int, int]:
        plane = replace(moved, speed=speed)
        openings = foresight.openings(plane, weapon, seen, 0, situation.options.sector)
        return int(np.count_nonzero(openings)), speed

    return max(_alike_speeds(moved, speed), key=promise)
