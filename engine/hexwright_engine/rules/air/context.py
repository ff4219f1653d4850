"""The context in which one order is applied: its dice tests, events and questions."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.events import as_json_value, make_event
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.air.d20 import Test
from hexwright_engine.rules.air.detection import witnesses
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.turn_state import Question, TurnState
from hexwright_engine.ruleset.turn_state import OrderContext

_Answer = TypeVar("_Answer", str, int)
DEFAULT_ANSWER = "as-it-falls"
"""The answer that changes nothing: the game's own die, or the result as rolled."""
_CLEAN_MISS = -20
"""The margin of a test that the GM rules a failure, which is too wide for a near miss (A24)."""


class _Unanswered(Exception):
    """Raised to stop a task until a player or the GM answers a question."""

    def __init__(self, question: Question) -> None:
        self.question = question


class TestResult(NamedTuple):
    """The result of one d20 test."""

    passed: bool
    margin: int
    """The target number less the modified roll, so below 0 for a miss."""


class AirContext(OrderContext[TurnState]):
    """The working state of one order in the air game.

    `present` holds the sides, and the GM, who can be asked a question.
    """

    def __init__(self, state: State, dice: Dice, present: frozenset[str] = frozenset()) -> None:
        super().__init__(state, TurnState.of(state), dice)
        self.options, self.present = options_of(state), present

    def run_task(self, task: Callable[[], None]) -> bool:
        """Run a task and return whether it finished.

        If it stops at a question, undo all of it and store the question.
        """
        if not self.present:
            task()
            return True
        state, events, rolls = self.current_state(), len(self.events), len(self.dice.rolls)
        try:
            task()
        except _Unanswered as stop:
            self.state, self.turn_state = state, TurnState.of(state)
            del self.events[events:], self.dice.rolls[rolls:]
            self.turn_state.question = stop.question
            return False
        return True

    # Changes and events

    def update_unit(self, name: str, at: Cell | None = None, **values: Any) -> None:
        """Set a unit's values, and move it if `at` is given."""
        unit = self.state.units[name].with_values(**values)
        self.state = self.state.with_units(replace(unit, at=at) if at else unit)

    def emit(self, code: str, name: str, /, **values: Any) -> None:
        """Emit an event about a unit to every side that knows of it and of any target."""
        involved = [name, *([values["target"]] if values.get("target") else [])]
        self.emit_to(witnesses(self.state, *involved), code, unit=name, **values)

    def emit_to(self, audience: tuple[str, ...], code: str, /, **values: Any) -> None:
        """Emit an event to these sides. The GM sees every event."""
        self.events.append(make_event(f"air.{code}", audience, **values))

    # Dice and the GM's rulings

    def _ask(self, who: str, kind: Any, key: str, facts: dict[str, Any]) -> str | int | None:
        """Return the stored answer to a question, or None if there is nobody to ask.

        Raise _Unanswered if it has yet to be asked.
        """
        key = f"{kind} {key}"
        if key not in self.turn_state.answers and who in self.present:
            raise _Unanswered(Question(who, kind, key, as_json_value(facts)))
        return self.turn_state.answers.get(key)

    def random_index(self, name: str, purpose: str, count: int) -> int:
        """Return a number from 0 to `count - 1`, rolled by the game."""
        return self.dice.roll(self.state.turn, name, purpose, sides=count).value - 1

    def roll_d20(
        self, name: str, key: str, typed: int | None, facts: dict[str, Any]
    ) -> dict[str, Any]:
        """Roll a d20, or take a typed roll, and return the roll's event values.

        `key` distinguishes this roll from the unit's others this turn.
        """
        side = self.state.side(self.state.units[name].side)
        if typed is None and self.options.typed_dice and side and side.control == "human":
            answer = self._ask(side.id, "roll", f"{name} {key}", {"unit": name, **facts})
            typed = answer if isinstance(answer, int) else None
        roll = self.dice.roll(self.state.turn, name, key, typed=typed)
        return {"roll": roll.value, "typed": roll.typed}

    def roll_test(
        self,
        name: str,
        test: Test,
        typed: int | None = None,
        modifier: int = 0,
        *,
        detail: str = "",
        judgement_call: bool = False,
        **about: Any,
    ) -> TestResult:
        """Roll a test with its modifiers, let the GM confirm it if required, and emit it.

        `detail` distinguishes it from other tests with the same purpose.
        """
        key = f"{test.purpose} {detail}".strip()
        facts = {"purpose": test.purpose, "rule": test.rule, "terms": test.terms, **about}
        facts |= self.roll_d20(name, key, typed, facts)
        gm_modifiers = self.turn_state.modifiers_for(name, test.purpose, f"test {name} {key}")
        gm_modifiers = [] if test.fixed else gm_modifiers
        hidden = sum(each.amount for each in gm_modifiers if each.hidden)
        if test.fixed and modifier:
            self.emit_to((), "unmodified", unit=name, rule=test.rule)
            modifier = 0
        modifier += sum(each.amount for each in gm_modifiers if not each.hidden)
        passed = test.passes(facts["roll"], self.options, modifier + hidden)
        margin = test.target_number - facts["roll"] - modifier - hidden
        facts |= {"modifier": modifier, "passed": passed, "overruled": False}

        if self.options.confirm == "all" or (
            judgement_call and self.options.confirm == "judgement"
        ):
            asked = {"unit": name, **facts, "hidden": hidden, "fixed": test.fixed}
            ruled = self._ask(GM, "test", f"{name} {key}", asked)
            if ruled in ("success", "failure") and passed != (ruled == "success"):
                passed = not passed
                margin = int(test.margin_is_damage) if passed else _CLEAN_MISS
                facts |= {"passed": passed, "overruled": True}
        self.turn_state.modifiers = [
            m for m in self.turn_state.modifiers if all(m is not s for s in gm_modifiers)
        ]
        self.emit("test", name, **facts)
        if hidden:
            self.emit_to((), "hidden-modifier", unit=name, amount=hidden)
        return TestResult(passed, margin)

    def ask_judgement_call(
        self, name: str, subject: str, default: _Answer, choices: tuple[str, ...] = (), **about: Any
    ) -> _Answer:
        """Return the GM's ruling, or the default if the GM is not asked or accepts it.

        The ruling is one of `choices`, or a number if there are none.
        """
        if self.options.confirm == "none":
            return default
        facts = {"unit": name, "matter": subject, "usual": default, "choices": choices, **about}
        answer = self._ask(GM, "call", f"{name} {subject} {about.get('detail', '')}", facts)
        return default if answer in (None, DEFAULT_ANSWER) else cast(_Answer, answer)
