"""The context of one skirmish order: its dice, and the changes that any order can make."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from hexwright_engine.board.board import Wall
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.dice import Dice, Roll
from hexwright_engine.model.events import make_event
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish.abilities import OWN_SAVE, power_of
from hexwright_engine.rules.skirmish.attack_sums import Term
from hexwright_engine.rules.skirmish.objectives import Objective
from hexwright_engine.rules.skirmish.own_abilities import OwnAbility
from hexwright_engine.rules.skirmish.position import Position, distance_to_wall
from hexwright_engine.rules.skirmish.turn_state import TurnState
from hexwright_engine.rules.skirmish.unit_kinds import Character, living_characters
from hexwright_engine.ruleset.turn_state import OrderContext

_DOOR_REACH = 0.7
"""The limit for holding a door: a square's side is 0.5 from its centre, and a corner over 0.7."""


def _keepers_beside(door: Wall, keepers: Mapping[str, Point]) -> list[str]:
    """Return the names of those who can reach a door. Most are too far off to need measuring."""
    start = door.points[0]
    farthest = max(math.dist(start, point) for point in door.points) + _DOOR_REACH
    return [
        name
        for name, at in keepers.items()
        if math.dist(start, at) <= farthest and distance_to_wall(door, at) < _DOOR_REACH
    ]


def _squares_beside(door: Wall, grid: Grid) -> list[Cell]:
    """Return the squares on the two sides of a door's middle. One may be off the map."""
    (x0, y0), (x1, y1) = door.points[:2]
    half = 2 * math.dist((x0, y0), (x1, y1)) or 1
    x, y, across, down = (x0 + x1) / 2, (y0 + y1) / 2, (y1 - y0) / half, (x0 - x1) / half
    sides = {grid.cell_at((x + way * across, y + way * down)) for way in (-1, 1)}
    return sorted(cell for cell in sides if cell in grid)


class SkirmishContext(OrderContext[TurnState]):
    """The state, turn state, dice and events while one order is carried out."""

    def __init__(self, state: State, dice: Dice) -> None:
        super().__init__(state, TurnState.of(state), dice)

    def position(self) -> Position:
        """Return the position as it now stands, with this order's modifiers."""
        return Position(self.state, self.turn_state.modifiers)

    def emit(self, code: str, /, **values: Any) -> None:
        """Add a skirmish event that everyone can see."""
        self.events.append(make_event(f"skirmish.{code}", self.state.everyone(), **values))

    def set_values(self, name: str, **values: Any) -> None:
        """Change some of a unit's values."""
        self.state = self.state.with_units(self.state.units[name].with_values(**values))

    def roll_d20(self, name: str, purpose: str, typed: int | None = None) -> Roll:
        """Roll a character's next d20 of this round, or use the typed result."""
        index = self.turn_state.rolls[name] = self.turn_state.rolls.get(name, 0) + 1
        return self.dice.roll(self.state.turn, name, purpose, index, typed=typed)

    def roll_save(self, name: str, ability: str, owner: Character, typed: int | None) -> bool:
        """Roll a character's save for the owner's ability, and return whether it succeeds."""
        need = power_of(self.state, ability, owner.powers).save
        return self._roll_save(name, ability, need, typed)

    def roll_own_save(self, name: str, ability: OwnAbility, typed: int | None) -> bool:
        """Roll the save that one of the GM's own abilities gives (S31)."""
        return self._roll_save(name, OWN_SAVE, ability.save, typed, own_name=ability.name)

    def _roll_save(
        self, name: str, ability: str, need: int, typed: int | None, **more: str
    ) -> bool:
        roll = self.roll_d20(name, ability, typed)
        facts = {"roll": roll.value, "typed": roll.typed, "need": need, **more}
        self.emit("saved" if roll.value >= need else "unsaved", unit=name, ability=ability, **facts)
        return roll.value >= need

    def pay_force_points(self, user: Character, ability: str) -> None:
        """Take an ability's cost from a character, and tell of its use."""
        cost = power_of(self.state, ability, user.powers).cost
        self.set_values(user.id, force_left=user.force_left - cost)
        self.emit("uses", unit=user.id, ability=ability, cost=cost, left=user.force_left - cost)

    def deal_damage(self, name: str, amount: int, terms: Sequence[Term] = ()) -> None:
        """Take hit points from a character, and defeat it if it has none left.

        `terms` are the bonuses that are counted in the amount.
        """
        if (victim := living_characters(self.state).get(name)) is None:
            return
        health = max(0, victim.health - amount)
        self.set_values(name, health=health, destroyed=not health or None)
        facts: dict[str, Any] = {"amount": amount, "health": health, "at": victim.at}
        if terms:
            facts["damage_terms"] = terms
        self.emit("hurt" if health else "defeated", unit=name, **facts)
        if not health:
            self.update_doors()

    def advance_objective(self, objective: Objective, character: Character) -> None:
        """Count one round of scouting, or one charge, towards an objective (S28)."""
        done = self.turn_state.progress[objective.name] = (
            self.turn_state.progress.get(objective.name, 0) + 1
        )
        code = "scouts" if objective.type == "scout" else "plants"
        self.emit(
            code, unit=character.id, to=objective.at, done=done, needed=objective.needed(self.state)
        )

    def update_doors(self) -> None:
        """Open the doors that characters hold, and close those that they have left (S26)."""
        turn_state, board, alive = self.turn_state, self.state.board, living_characters(self.state)
        turn_state.keepers = [name for name in turn_state.keepers if name in alive]
        keepers = {name: board.grid.centre(alive[name].at) for name in turn_state.keepers}
        turn_state.opened = [
            key for key in turn_state.opened if key in board.walls and board.walls[key].open
        ]
        changed = {}
        for key, door in ((key, wall) for key, wall in board.walls.items() if wall.door):
            beside = _keepers_beside(door, keepers)
            if beside and not door.open:
                changed[key] = replace(door, open=True)
                turn_state.opened.append(key)
                self.emit("door-opens", unit=beside[0], squares=_squares_beside(door, board.grid))
            elif not beside and key in turn_state.opened:
                changed[key] = replace(door, open=False)
                turn_state.opened.remove(key)
                self.emit("door-closes", squares=_squares_beside(door, board.grid))
        if changed:
            self.state = self.state.with_board(walls={**board.walls, **changed})

    def hold_doors(self, name: str) -> None:
        """Make a character hold open any door beside it."""
        self.turn_state.keepers = sorted({*self.turn_state.keepers, name})
        self.update_doors()
