"""One order's work in progress, and the attacks, reactions and damage that it leads to."""

from typing import Any

from msgspec.structs import replace

from hexwright_engine.model.dice import Dice, Roll
from hexwright_engine.model.events import make_event
from hexwright_engine.model.state import State, Trail
from hexwright_engine.rules.skirmish import power_targets
from hexwright_engine.rules.skirmish.abilities import power_of
from hexwright_engine.rules.skirmish.objectives import Objective
from hexwright_engine.rules.skirmish.position import Position, distance_to_wall
from hexwright_engine.rules.skirmish.targeting import COVER_BONUS, Targeting, is_hit
from hexwright_engine.rules.skirmish.turn_state import (
    QueuedAttack,
    QueuedMove,
    ReactionQuestion,
    TurnState,
)
from hexwright_engine.rules.skirmish.unit_kinds import Character, living_characters
from hexwright_engine.ruleset.turn_state import OrderContext

_BESIDE = 0.7
"""From a square's centre to a door along its side is 0.5, and to its corner just over 0.7."""


class SkirmishContext(OrderContext[TurnState]):
    def __init__(self, state: State, dice: Dice) -> None:
        super().__init__(state, TurnState.of(state), dice)

    def position(self) -> Position:
        return Position(self.state)

    def emit(self, code: str, /, **values: Any) -> None:
        self.events.append(make_event(f"skirmish.{code}", self.state.everyone(), **values))

    def set_values(self, name: str, **values: Any) -> None:
        self.state = self.state.with_units(self.state.units[name].with_values(**values))

    def roll_d20(self, name: str, purpose: str, typed: int | None = None) -> Roll:
        index = self.turn_state.rolls[name] = self.turn_state.rolls.get(name, 0) + 1
        return self.dice.roll(self.state.turn, name, purpose, index, typed=typed)

    def roll_save(self, name: str, ability: str, typed: int | None = None) -> bool:
        roll, need = self.roll_d20(name, ability, typed), power_of(self.state, ability).save
        facts = {"roll": roll.value, "typed": roll.typed, "need": need}
        self.emit("saved" if roll.value >= need else "unsaved", unit=name, ability=ability, **facts)
        return roll.value >= need

    def pay_force_points(self, user: Character, ability: str) -> None:
        cost = power_of(self.state, ability).cost
        self.set_values(user.id, force_left=user.force_left - cost)
        self.emit("uses", unit=user.id, ability=ability, cost=cost, left=user.force_left - cost)

    def deal_damage(self, name: str, amount: int) -> None:
        if (victim := living_characters(self.state).get(name)) is None:
            return
        health = max(0, victim.health - amount)
        self.set_values(name, health=health, destroyed=not health or None)
        self.emit(
            "hurt" if health else "defeated", unit=name, amount=amount, health=health, at=victim.at
        )
        if not health:
            self.update_doors()

    def advance_objective(self, objective: Objective, who: Character) -> None:
        """S28."""
        done = self.turn_state.progress[objective.name] = (
            self.turn_state.progress.get(objective.name, 0) + 1
        )
        code = "scouts" if objective.type == "scout" else "plants"
        self.emit(
            code, unit=who.id, to=objective.at, done=done, needed=objective.needed(self.state)
        )

    def update_doors(self) -> None:
        """S26."""
        play, board, alive = self.turn_state, self.state.board, living_characters(self.state)
        play.keepers = [name for name in play.keepers if name in alive]
        keepers = [board.grid.centre(alive[name].at) for name in play.keepers]
        play.opened = [key for key in play.opened if key in board.walls and board.walls[key].open]
        changed = {}
        for key, door in ((key, wall) for key, wall in board.walls.items() if wall.door):
            held = any(distance_to_wall(door, keeper) < _BESIDE for keeper in keepers)
            if held != door.open and (held or key in play.opened):
                changed[key] = replace(door, open=held)
                play.opened = [*play.opened, key] if held else [k for k in play.opened if k != key]
                self.emit("door-opens" if held else "door-closes")
        if changed:
            self.state = self.state.with_board(walls={**board.walls, **changed})

    def hold_doors(self, name: str) -> None:
        self.turn_state.keepers = sorted({*self.turn_state.keepers, name})
        self.update_doors()

    def apply_area_power(self, user: Character, ability: str, typed: list[int]) -> None:
        """An ability that needs no attack roll."""
        damage, rolls = power_of(self.state, ability).damage, iter(typed)
        for victim in power_targets.area_targets(self.position(), user, ability):
            if ability != "sith-sorcery":
                self.deal_damage(victim.id, damage)
            elif (
                not self.roll_save(victim.id, ability, next(rolls, None))
                and victim.id not in self.turn_state.acted
            ):
                self.turn_state.acted.append(victim.id)
                self.emit("stunned", unit=victim.id)

    # The queue

    def run_queue(self) -> None:
        """Until it is empty, or the other side has to be asked."""
        while self.turn_state.queue and not self.turn_state.question:
            task, alive = self.turn_state.queue[0], living_characters(self.state)
            if task.unit not in alive or (
                isinstance(task, QueuedAttack) and task.target not in alive
            ):
                del self.turn_state.queue[0]
            elif isinstance(task, QueuedMove):
                self._walk(task)
            else:
                self._strike(task, alive[task.unit], alive[task.target])

    def _walk(self, walk: QueuedMove) -> None:
        del self.turn_state.queue[0]
        state, end = self.state, walk.path[-1]
        if end in self.position().occupied:
            return  # The GM has put someone there while the walk waited.
        if not all(cell in state.board.grid for cell in walk.path):
            return  # Or has taken part of the way off the map.
        earlier = state.trails[walk.unit].cells[:-1] if walk.unit in state.trails else ()
        trail = Trail((*earlier, *walk.path), state.turn, state.everyone())
        state = state.with_units(replace(state.units[walk.unit], at=end))
        self.state = replace(state, trails={**state.trails, walk.unit: trail})
        self.emit(
            "moves", unit=walk.unit, start=walk.path[0], to=end, path=walk.path, cost=walk.cost
        )
        self.hold_doors(walk.unit)

    def _strike(self, strike: QueuedAttack, attacker: Character, target: Character) -> None:
        if strike.stage == "aimed":
            strike.stage = "roll"
            self._ask("draw-fire", self._drawers(strike, target))
        elif strike.stage == "roll":
            self.roll_attack(strike, strike.typed)
            strike.stage = "rolled"
        elif strike.stage == "rolled":
            strike.stage = "lands"
            if self._is_hit(strike):
                self._ask("force-alter", self._alterers(attacker, target))
        else:
            del self.turn_state.queue[0]
            evades = strike.ranged and "evade" in target.abilities
            if self._is_hit(strike) and not (
                evades and self.roll_save(target.id, "evade", strike.typed_evade)
            ):
                self.deal_damage(target.id, attacker.damage * (2 if strike.roll == 20 else 1))

    def _defence(self, strike: QueuedAttack) -> int:
        return living_characters(self.state)[strike.target].defence + COVER_BONUS * strike.cover

    def _is_hit(self, strike: QueuedAttack) -> bool:
        attack = living_characters(self.state)[strike.unit].attack + strike.modifier
        return is_hit(strike.roll, attack, self._defence(strike))

    def roll_attack(self, strike: QueuedAttack, typed: int | None) -> None:
        roll, alive = self.roll_d20(strike.unit, "attack", typed), living_characters(self.state)
        strike.roll, attacker = roll.value, alive[strike.unit]
        self.emit(
            "attacks",
            unit=strike.unit,
            target=strike.target,
            ability=strike.weapon,
            start=attacker.at,
            at=alive[strike.target].at,
            roll=roll.value,
            typed=roll.typed,
            attack=attacker.attack + strike.modifier,
            defence=self._defence(strike),
            cover=strike.cover,
            hit=self._is_hit(strike),
        )

    def _ask(self, ability: Any, able: list[Character]) -> None:
        if able:
            self.turn_state.question = ReactionQuestion(
                able[0].side, ability, [each.id for each in able]
            )

    def _drawers(self, strike: QueuedAttack, target: Character) -> list[Character]:
        """S13."""
        position, reach = self.position(), power_of(self.state, "draw-fire").range
        aim = Targeting(position, strike.unit, strike.weapon)
        return [
            each
            for each in aim.enemies
            if each.side == target.side and each.id != target.id and "draw-fire" in each.abilities
            if position.distance(target, each) <= reach and aim.verdict(each).legal
        ]

    def _alterers(self, attacker: Character, target: Character) -> list[Character]:
        """S15: those of the side that was hit."""
        position, power = self.position(), power_of(self.state, "force-alter")
        return [
            each
            for each in position.enemies(attacker)
            if each.side == target.side and "force-alter" in each.abilities
            if each.force_left >= power.cost and position.distance(attacker, each) <= power.range
        ]

    def react(self, name: str | None, typed: int | None = None) -> None:
        """Answer the question with this character, or with nobody."""
        question, strike, self.turn_state.question = (
            self.turn_state.question,
            self.turn_state.queue[0],
            None,
        )
        if name is None or question is None or not isinstance(strike, QueuedAttack):
            return
        position = self.position()
        if question.ability == "force-alter":
            self.pay_force_points(position.characters[name], question.ability)
            self.roll_attack(strike, typed)
            return
        self.emit("draws-fire", unit=name, target=strike.unit)
        if not self.roll_save(strike.unit, question.ability, typed):
            aim, drawer = Targeting(position, strike.unit, strike.weapon), position.characters[name]
            strike.target, strike.cover = name, aim.verdict(drawer).cover
            strike.ranged = not aim.is_adjacent(drawer)
            strike.typed_evade = None  # That die was the first target's.
