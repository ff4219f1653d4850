"""Choosing an aircraft's objective for this turn, from its task and its side's goals."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.air.bots import routes
from hexwright_engine.rules.air.bots.expected_damage import best_expected_damage
from hexwright_engine.rules.air.bots.situation import Situation
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit
from hexwright_engine.rules.air.goals import Goal
from hexwright_engine.rules.air.unit_kinds import MAX_SUBSONIC_SPEED
from hexwright_engine.rules.air.weapons import Weapon, weapons_of

GUARD_RADIUS = 8
"""The distance from what it guards within which a patrol or escort attacks enemies."""
PURSUER_PENALTY = 4
"""The hexes added to a target's distance for each bot that is already pursuing it."""
SPARE_TURNS = 1
"""The turns kept in hand when an aircraft must be off the map by a certain turn."""

_Combatant = TypeVar("_Combatant", bound=Aircraft | GroundUnit)


class Objective(NamedTuple):
    """What one aircraft is trying to do this turn, and where."""

    purpose: Literal["attack", "wait", "reach", "leave"]
    at: Cell
    radius: int = 0
    """The distance from `at` that counts as reaching it."""
    targets: tuple[Aircraft | GroundUnit, ...] = ()
    """Every unit that its task is to attack. It flies at the first."""
    weapon: Weapon | None = None
    """Its best weapon against the first target."""

    @property
    def main_target(self) -> Aircraft | GroundUnit | None:
        return self.targets[0] if self.targets else None

    @property
    def has_fixed_destination(self) -> bool:
        """Whether it must get to a fixed hex, rather than chase aircraft or wait."""
        return self.purpose != "wait" and not isinstance(self.main_target, Aircraft)


def choose_objective(situation: Situation, plane: Aircraft) -> Objective:
    """Return what the aircraft should try to do this turn."""
    return _ObjectiveChooser(situation, plane).choose()


def _among(combatants: dict[str, _Combatant], names: Iterable[str]) -> list[_Combatant]:
    return [combatants[name] for name in dict.fromkeys(names) if name in combatants]


class _ObjectiveChooser:
    """Chooses one aircraft's objective. A method returns None if it finds nothing to do."""

    def __init__(self, situation: Situation, plane: Aircraft) -> None:
        self.situation, self.plane, self.grid = situation, plane, situation.grid
        self.weapons = [w for w in weapons_of(situation.view, plane) if w.left != 0]
        self.stores = {weapon.type for weapon in self.weapons if weapon.left}
        self.cruise = min(plane.speeds[1], MAX_SUBSONIC_SPEED)

    def choose(self) -> Objective:
        task = {
            "patrol": self.patrol,
            "escort": self.escort,
            "strike": self.strike,
            "withdraw": self.withdraw,
        }.get(self.plane.task, self.intercept)
        named = [goal for goal in self.own_goals("reach") if goal.units]
        return self.leave_for_goal() or self.reach(named) or task() or self.intercept()

    # The tasks

    def intercept(self) -> Objective:
        situation = self.situation
        wanted = _among(situation.enemies, situation.named_in_goals("destroy"))
        return (
            self.attack(_among(situation.enemies, self.plane.task_units))
            or self.reach(self.own_goals("reach"))
            or self.attack(combatant for combatant in wanted if isinstance(combatant, Aircraft))
            or self.attack(situation.enemy_aircraft)
            or self.attack(wanted)
            or self.stand_by()
        )

    def patrol(self) -> Objective | None:
        return self.guard([self.plane.task_at] if self.plane.task_at else [])

    def escort(self) -> Objective | None:
        situation = self.situation
        strikers = [plane.id for plane in situation.friendly_aircraft if plane.task == "strike"]
        escorted = (
            self.friend_cells(self.plane.task_units)
            or self.friend_cells(situation.named_in_goals("protect", "reach", "leave"))
            or self.friend_cells(strikers)
        )
        return self.guard(escorted)

    def strike(self) -> Objective | None:
        situation, plane = self.situation, self.plane
        armed = bool(self.stores - {"air-missile"})
        # With only the gun left, it does not go looking for a duel with AA.
        others = [
            combatant
            for combatant in situation.enemies.values()
            if isinstance(combatant, GroundUnit) and (armed or not combatant.batteries)
        ]
        if objective := (
            self.attack(_among(situation.enemies, plane.task_units))
            or self.attack(_among(situation.enemies, situation.named_in_goals("destroy")))
            or self.reach(self.own_goals("reach"))
            or self.attack(others)
        ):
            return objective
        was_briefed = plane.task_units or any(
            g.type == "destroy" and g.units for g in situation.goals
        )
        if armed and not was_briefed:
            return self.stand_by()
        if "air-missile" in self.stores or self.must_stay():
            return None
        return Objective("leave", routes.nearest_edge(self.grid, plane.at))

    def withdraw(self) -> Objective:
        return Objective(
            "leave", routes.nearest_edge(self.grid, self.plane.task_at or self.plane.at)
        )

    # The side's goals

    def own_goals(self, goal_type: str) -> list[Goal]:
        """Return the open goals of this type that this aircraft can meet."""
        plane = self.plane
        return [
            goal
            for goal in self.situation.open_goals(goal_type)
            if (plane.id in goal.units if goal.units else goal.side == plane.side)
        ]

    def reach(self, goals: list[Goal]) -> Objective | None:
        for goal in goals:
            if goal.at and self.plane.id not in self.situation.turn_state.reached.get(
                goal.name, ()
            ):
                return Objective("reach", goal.at, goal.radius)
        return None

    def leave_for_goal(self) -> Objective | None:
        """Return an objective to leave, once the side's work is done or time is running out."""
        situation, plane = self.situation, self.plane
        if not (goals := self.own_goals("leave")):
            return None
        way_out = Objective("leave", routes.nearest_edge(self.grid, plane.at))
        if not any(goal.side == plane.side for goal in situation.open_goals("destroy", "reach")):
            return self.withdraw() if plane.task == "withdraw" else way_out
        last_turn = min(goal.turn or situation.options.turn_limit for goal in goals)
        turns = self.grid.distance(plane.at, way_out.at) // self.cruise + SPARE_TURNS
        return way_out if situation.view.turn + turns >= last_turn else None

    def must_stay(self) -> bool:
        """Return whether it must stay: without goals, a team that flies home has lost (A6)."""
        fighters = [
            p for p in self.situation.friendly_aircraft if p.task not in ("strike", "withdraw")
        ]
        return not (self.situation.goals or fighters)

    # Steps that the tasks share

    def friend_cells(self, names: Iterable[str]) -> list[Cell]:
        """Return the hexes of these friendly units, nearest first."""
        friends = _among(self.situation.friends, names)
        cells = [friend.at for friend in friends if friend.id != self.plane.id]
        return sorted(cells, key=lambda cell: self.grid.distance(self.plane.at, cell))

    def guard(self, guarded_cells: list[Cell]) -> Objective | None:
        if not guarded_cells:
            return None
        intruders = [
            enemy
            for enemy in self.situation.enemy_aircraft
            if any(self.grid.distance(enemy.at, cell) <= GUARD_RADIUS for cell in guarded_cells)
        ]
        return self.attack(intruders) or Objective("wait", guarded_cells[0])

    def stand_by(self) -> Objective:
        situation, plane = self.situation, self.plane
        if plane.task_at:
            return Objective("wait", plane.task_at)
        protected = self.friend_cells(situation.named_in_goals("protect"))
        if protected and plane.task != "strike" and not situation.open_goals("destroy"):
            return Objective("wait", protected[0])
        names = [each.id for each in situation.friendly_aircraft]
        searcher, turn = names.index(plane.id), situation.view.turn
        return Objective(
            "wait", routes.search_point(self.grid, turn, self.cruise, searcher, len(names))
        )

    def attack(self, candidates: Iterable[Aircraft | GroundUnit]) -> Objective | None:
        def remoteness(target: Aircraft | GroundUnit) -> int:
            crowd = PURSUER_PENALTY * self.situation.pursuers[target.id]
            return self.grid.distance(self.plane.at, target.at) + crowd

        targets = sorted(candidates, key=remoteness)
        for index, target in enumerate(targets):
            if weapon := self.weapon_for(target):
                return Objective("attack", target.at, targets=tuple(targets[index:]), weapon=weapon)
        return None

    def weapon_for(self, target: Aircraft | GroundUnit) -> Weapon | None:
        """Return the best weapon against a target, preferring stores, which are easier to aim."""
        slowed = replace(self.plane, speed=self.plane.speeds[0])
        ranks = {
            weapon: (weapon.left is not None, weapon.type != "dogfight", damage)
            for weapon in self.weapons
            if (
                damage := best_expected_damage(
                    self.situation.unmasked_rules, slowed, weapon, target
                )
            )
        }
        return max(ranks, key=ranks.__getitem__, default=None)
