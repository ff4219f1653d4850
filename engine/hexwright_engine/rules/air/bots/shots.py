"""What an aircraft could attack from each end, and what that would be worth."""

import math
from collections.abc import Iterator
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from hexwright_engine.game.orders import Order, order
from hexwright_engine.rules.air.bots import dogfights, foresight
from hexwright_engine.rules.air.bots.ends import End, Ends
from hexwright_engine.rules.air.bots.geometry import Mask, Scores, bearing, covers
from hexwright_engine.rules.air.bots.harm import ATTACK_ALTITUDE, harm
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.bots.tasks import Aim
from hexwright_engine.rules.air.forces import Aircraft, Ground
from hexwright_engine.rules.air.missiles import NEEDS_SECTOR
from hexwright_engine.rules.air.sums import Sum
from hexwright_engine.rules.air.weapons import Weapon, weapons_of

# What destroying a target is worth, where losing one's own aircraft costs 1.
GROUND_TARGET = 4.0
AIR_TARGET = 2.0
PASSING_TARGET = 0.4
"""An aircraft that is no part of the task."""
LEAST_REMAINS = 0.1
"""Even a target that others should destroy is worth a shot, if there is no other."""
MOST_BOMBS = 12


class Shot(NamedTuple):
    weapon: Weapon
    target: Aircraft | Ground
    worth: Scores


class Shots:
    def __init__(self, situation: Situation, ends: Ends, aim: Aim) -> None:
        self.situation, self.ends, self.aim = situation, ends, aim
        self.sky, self.plane = situation.sky, ends.plane
        self._shots = list(self._find())

    def worth(self) -> Scores:
        """Of the best attack from each end."""
        return reduce(np.maximum, (shot.worth for shot in self._shots), self.ends.zeros())

    def fire(self, end: End) -> Order | None:
        """The best attack from there that the rules allow. The other pilots are told of it."""
        situation, plane = self.situation, self.ends.plane_at(end)
        for weapon, target, worth in sorted(self._shots, key=lambda shot: -shot.worth[end]):
            if worth[end] > 0 and isinstance(self.sky.judge(plane, weapon, target), Sum):
                count = self._count(plane, weapon, target)
                situation.remains[target.id] *= 1 - harm(self.sky, plane, weapon, target, count)
                claims = situation.grappled if weapon.type == "dogfight" else situation.shot_at
                claims.add(target.id)
                given = order("attack", unit=plane.id, target=target.id, weapon=weapon.name)
                return given.with_args(count=count) if count > 1 else given
        return None

    def _find(self) -> Iterator[Shot]:
        situation, ends, plane = self.situation, self.ends, self.plane
        weapons = [weapon for weapon in weapons_of(situation.view, plane) if weapon.left != 0]
        reach = plane.speed + max(weapon.farthest for weapon in weapons)
        for target, prize in self._prizes():
            if situation.grid.distance(plane.at, target.at) > reach:
                continue
            levels = abs(ends.altitude - target.altitude) if isinstance(target, Aircraft) else 0
            for weapon in (weapon for weapon in weapons if self._may_use(weapon, target)):
                placed = covers(weapon, ends.towards(target.at), levels, situation.options.sector)
                if not placed.any():
                    continue
                worth = ends.rate(placed, target, partial(self._gain, weapon, target))
                if weapon.guidance in NEEDS_SECTOR and isinstance(target, Aircraft):
                    worth *= self._hold(target, np.asarray(worth.any(axis=0)))
                yield Shot(weapon, target, prize * worth)

    def _prizes(self) -> Iterator[tuple[Aircraft | Ground, float]]:
        """Stores for the ground are kept for the task's own targets."""
        wanted = {target.id for target in self.aim.targets}
        for target in self.situation.enemies.values():
            remains = max(LEAST_REMAINS, self.situation.remains[target.id])
            if isinstance(target, Aircraft):
                yield target, remains * (AIR_TARGET if target.id in wanted else PASSING_TARGET)
            elif target.id in wanted:
                yield target, remains * GROUND_TARGET

    def _may_use(self, weapon: Weapon, target: Aircraft | Ground) -> bool:
        """A dogfight spoils others' shots at the target (A21), and keeps it from any other task."""
        if weapon.type == "dogfight":
            return target in self.aim.targets and target.id not in self.situation.shot_at
        return target.id not in self.situation.grappled

    def _gain(self, weapon: Weapon, target: Aircraft | Ground, plane: Aircraft) -> float:
        if weapon.type == "dogfight" and isinstance(target, Aircraft):
            return dogfights.gain_by_entering(self.situation, plane, target)
        count = self._count(plane, weapon, target)
        return harm(self.sky, plane, weapon, target, count) if count else 0.0

    def _count(self, plane: Aircraft, weapon: Weapon, target: Aircraft | Ground) -> int:
        """Enough bombs to do the job, leaving some for other targets. Of anything else, one."""
        test = self.sky.judge(plane, weapon, target) if weapon.type == "bomb" else None
        if not isinstance(test, Sum):
            return 1
        # It comes round again if a lower pass would more than double the chance.
        if test.need <= max(0, plane.altitude - ATTACK_ALTITUDE - 1):
            return 0
        left, hits = weapon.left or 1, math.ceil(target.health / max(1, weapon.damage))
        enough = round(hits / test.chance(self.sky.options))
        return min(left, enough, max(hits, left // len(self.aim.targets)), MOST_BOMBS)

    def _hold(self, target: Aircraft, columns: Mask) -> Scores:
        """How likely the target is to stay in the sector, wherever it flies (A30)."""
        ends, hold = self.ends, np.zeros(len(columns))
        q, r = (axis[:, np.newaxis] for axis in foresight.next_hexes(ends.grid, target))
        seen = bearing(ends.grid, ends.facing[columns], q - ends.q[columns], r - ends.r[columns])
        # Squared, since a pilot who has a way out will look for it.
        hold[columns] = seen.in_sector(self.sky.options.sector).mean(axis=0) ** 2
        return hold
