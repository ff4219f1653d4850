"""The context of one skirmish order, which resolves moves, attacks, reactions and damage."""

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

_DOOR_REACH = 0.7
"""The limit for holding a door: a square's side is 0.5 from its centre, and a corner over 0.7."""


class SkirmishContext(OrderContext[TurnState]):
    """The state, turn state, dice and events while one order is carried out."""

    def __init__(self, state: State, dice: Dice) -> None:
        super().__init__(state, TurnState.of(state), dice)

    def position(self) -> Position:
        return Position(self.state)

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

    def roll_save(self, name: str, ability: str, typed: int | None = None) -> bool:
        """Roll a character's save for an ability, and return whether it succeeds."""
        roll, need = self.roll_d20(name, ability, typed), power_of(self.state, ability).save
        facts = {"roll": roll.value, "typed": roll.typed, "need": need}
        self.emit("saved" if roll.value >= need else "unsaved", unit=name, ability=ability, **facts)
        return roll.value >= need

    def pay_force_points(self, user: Character, ability: str) -> None:
        cost = power_of(self.state, ability).cost
        self.set_values(user.id, force_left=user.force_left - cost)
        self.emit("uses", unit=user.id, ability=ability, cost=cost, left=user.force_left - cost)

    def deal_damage(self, name: str, amount: int) -> None:
        """Take hit points from a character, and defeat it if it has none left."""
        if (victim := living_characters(self.state).get(name)) is None:
            return
        health = max(0, victim.health - amount)
        self.set_values(name, health=health, destroyed=not health or None)
        self.emit(
            "hurt" if health else "defeated", unit=name, amount=amount, health=health, at=victim.at
        )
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
        keepers = [board.grid.centre(alive[name].at) for name in turn_state.keepers]
        turn_state.opened = [
            key for key in turn_state.opened if key in board.walls and board.walls[key].open
        ]
        changed = {}
        for key, door in ((key, wall) for key, wall in board.walls.items() if wall.door):
            held = any(distance_to_wall(door, keeper) < _DOOR_REACH for keeper in keepers)
            if held != door.open and (held or key in turn_state.opened):
                changed[key] = replace(door, open=held)
                turn_state.opened = (
                    [*turn_state.opened, key]
                    if held
                    else [k for k in turn_state.opened if k != key]
                )
                self.emit("door-opens" if held else "door-closes")
        if changed:
            self.state = self.state.with_board(walls={**board.walls, **changed})

    def hold_doors(self, name: str) -> None:
        """Make a character hold open any door beside it."""
        self.turn_state.keepers = sorted({*self.turn_state.keepers, name})
        self.update_doors()

    def apply_area_power(self, user: Character, ability: str, typed: list[int]) -> None:
        """Apply an ability that needs no attack roll to everyone in its area."""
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

    # Queued moves and attacks

    def run_queue(self) -> None:
        """Run queued moves and attacks until none is left or a side must be asked to react."""
        while self.turn_state.queue and not self.turn_state.question:
            task, alive = self.turn_state.queue[0], living_characters(self.state)
            if task.unit not in alive or (
                isinstance(task, QueuedAttack) and task.target not in alive
            ):
                del self.turn_state.queue[0]
            elif isinstance(task, QueuedMove):
                self._run_move(task)
            else:
                self._run_attack(task, alive[task.unit], alive[task.target])

    def _run_move(self, move: QueuedMove) -> None:
        del self.turn_state.queue[0]
        state, end = self.state, move.path[-1]
        if end in self.position().occupied:
            return  # The GM has put someone there while the walk waited.
        if not all(cell in state.board.grid for cell in move.path):
            return  # Or has taken part of the way off the map.
        earlier = state.trails[move.unit].cells[:-1] if move.unit in state.trails else ()
        trail = Trail((*earlier, *move.path), state.turn, state.everyone())
        state = state.with_units(replace(state.units[move.unit], at=end))
        self.state = replace(state, trails={**state.trails, move.unit: trail})
        self.emit(
            "moves", unit=move.unit, start=move.path[0], to=end, path=move.path, cost=move.cost
        )
        self.hold_doors(move.unit)

    def _run_attack(self, attack: QueuedAttack, attacker: Character, target: Character) -> None:
        """Take an attack through its next stage."""
        if attack.stage == "aimed":
            attack.stage = "roll"
            self._ask_for_reaction("draw-fire", self._can_draw_fire(attack, target))
        elif attack.stage == "roll":
            self.roll_attack(attack, attack.typed)
            attack.stage = "rolled"
        elif attack.stage == "rolled":
            attack.stage = "lands"
            if self._is_hit(attack):
                self._ask_for_reaction("force-alter", self._can_force_alter(attacker, target))
        else:
            del self.turn_state.queue[0]
            evades = attack.ranged and "evade" in target.abilities
            if self._is_hit(attack) and not (
                evades and self.roll_save(target.id, "evade", attack.typed_evade)
            ):
                self.deal_damage(target.id, attacker.damage * (2 if attack.roll == 20 else 1))

    def _defence(self, attack: QueuedAttack) -> int:
        return living_characters(self.state)[attack.target].defence + COVER_BONUS * attack.cover

    def _is_hit(self, attack: QueuedAttack) -> bool:
        bonus = living_characters(self.state)[attack.unit].attack + attack.modifier
        return is_hit(attack.roll, bonus, self._defence(attack))

    def roll_attack(self, attack: QueuedAttack, typed: int | None) -> None:
        """Roll an attack's d20, and emit the result."""
        roll, alive = self.roll_d20(attack.unit, "attack", typed), living_characters(self.state)
        attack.roll, attacker = roll.value, alive[attack.unit]
        self.emit(
            "attacks",
            unit=attack.unit,
            target=attack.target,
            ability=attack.weapon,
            start=attacker.at,
            at=alive[attack.target].at,
            roll=roll.value,
            typed=roll.typed,
            attack=attacker.attack + attack.modifier,
            defence=self._defence(attack),
            cover=attack.cover,
            hit=self._is_hit(attack),
        )

    def _ask_for_reaction(self, ability: Any, candidates: list[Character]) -> None:
        if candidates:
            self.turn_state.question = ReactionQuestion(
                candidates[0].side, ability, [enemy.id for enemy in candidates]
            )

    def _can_draw_fire(self, attack: QueuedAttack, target: Character) -> list[Character]:
        """Return the target's allies who can draw this attack (S13)."""
        position, reach = self.position(), power_of(self.state, "draw-fire").range
        targeting = Targeting(position, attack.unit, attack.weapon)
        return [
            enemy
            for enemy in targeting.enemies
            if enemy.side == target.side
            and enemy.id != target.id
            and "draw-fire" in enemy.abilities
            if position.distance(target, enemy) <= reach and targeting.verdict(enemy).legal
        ]

    def _can_force_alter(self, attacker: Character, target: Character) -> list[Character]:
        """Return the characters on the target's side who can force a second roll (S15)."""
        position, power = self.position(), power_of(self.state, "force-alter")
        return [
            enemy
            for enemy in position.enemies(attacker)
            if enemy.side == target.side and "force-alter" in enemy.abilities
            if enemy.force_left >= power.cost and position.distance(attacker, enemy) <= power.range
        ]

    def react(self, name: str | None, typed: int | None = None) -> None:
        """Answer the pending reaction question with this character, or decline with None."""
        question, attack, self.turn_state.question = (
            self.turn_state.question,
            self.turn_state.queue[0],
            None,
        )
        if name is None or question is None or not isinstance(attack, QueuedAttack):
            return
        position = self.position()
        if question.ability == "force-alter":
            self.pay_force_points(position.characters[name], question.ability)
            self.roll_attack(attack, typed)
            return
        self.emit("draws-fire", unit=name, target=attack.unit)
        if not self.roll_save(attack.unit, question.ability, typed):
            targeting, drawer = (
                Targeting(position, attack.unit, attack.weapon),
                position.characters[name],
            )
            attack.target, attack.cover = name, targeting.verdict(drawer).cover
            attack.ranged = not targeting.is_adjacent(drawer)
            attack.typed_evade = None  # That die was the first target's.
