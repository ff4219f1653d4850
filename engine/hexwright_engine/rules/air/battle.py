"""One order's work in progress: the state as it changes, the dice, and what has happened."""

from typing import Any

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.game.dice import Dice
from hexwright_engine.game.events import Event, event
from hexwright_engine.game.ruleset import Outcome
from hexwright_engine.game.state import State
from hexwright_engine.rules.air.detection import witnesses
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.play import Play
from hexwright_engine.rules.air.sums import Sum


class Battle:
    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.play = Play.of(state)
        self.options = options_of(state)
        self.dice = dice
        self.events: list[Event] = []

    def outcome(self) -> Outcome:
        return Outcome(replace(self.state, play=self.play.stored()), self.events)

    def change(self, name: str, at: Cell | None = None, **values: Any) -> None:
        unit = self.state.units[name].with_values(**values)
        self.state = self.state.with_units(replace(unit, at=at) if at else unit)

    def tell(self, code: str, name: str, **values: Any) -> None:
        """Something about a unit, for everyone who knows of it."""
        audience = witnesses(self.state, name)
        self.events.append(event(f"air.{code}", audience, unit=name, **values))

    def destroy(self, name: str, cause: str) -> None:
        self.change(name, destroyed=True, health=0, stalled=None)
        self.tell("destroyed", name, cause=cause, at=self.state.units[name].at)

    def roll(self, name: str, purpose: str, sides: int) -> int:
        return self.dice.roll(self.state.turn, name, purpose, sides=sides).value

    def test(self, name: str, test: Sum, typed: int | None = None, modifier: int = 0) -> bool:
        roll = self.dice.roll(self.state.turn, name, test.purpose, typed=typed)
        passed = test.passes(roll.value, self.options, modifier)
        self.tell(
            "test",
            name,
            purpose=test.purpose,
            rule=test.rule,
            terms=test.terms,
            roll=roll.value,
            typed=roll.typed,
            modifier=modifier,
            passed=passed,
        )
        return passed
