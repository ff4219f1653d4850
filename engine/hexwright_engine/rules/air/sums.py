"""Tests (A5): add the named values, and roll that or less on a d20."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from hexwright_engine.rules.air.forces import Aircraft
from hexwright_engine.rules.air.options import Options
from hexwright_engine.text import N_, _, percent

TERMS = {
    "piloting": N_("piloting"),
    "manoeuvre": N_("manoeuvre"),
    "acceleration": N_("acceleration"),
}


class Sum(NamedTuple):
    purpose: str
    rule: str
    terms: tuple[tuple[str, int], ...]

    @property
    def need(self) -> int:
        return sum(value for _name, value in self.terms)

    def passes(self, roll: int, options: Options, modifier: int = 0) -> bool:
        if options.natural_rolls and roll in (1, 20):
            return roll == 1
        return roll + modifier <= self.need

    def chance(self, options: Options, modifier: int = 0) -> float:
        return sum(self.passes(roll, options, modifier) for roll in range(1, 21)) / 20

    def odds(self, options: Options) -> str:
        return f"{written(self.terms)}: {percent(self.chance(options))}"


def written(terms: Iterable[Sequence[Any]]) -> str:
    """Like "piloting 5 + manoeuvre 4 = 9"."""
    text, total = "", 0
    for name, value in terms:
        sign = " − " if value < 0 else " + " if text else ""
        text += f"{sign}{_(TERMS[name])} {abs(value)}"
        total += value
    return f"{text.strip()} = {'−' if total < 0 else ''}{abs(total)}"


def _own(plane: Aircraft, *names: str) -> tuple[tuple[str, int], ...]:
    return tuple((name, getattr(plane, name)) for name in names)


def terrain_test(plane: Aircraft) -> Sum:
    return Sum("terrain", "A12", _own(plane, "piloting", "manoeuvre"))


def speed_test(plane: Aircraft) -> Sum:
    return Sum("speed", "A10", _own(plane, "piloting", "acceleration"))


def stall_test(plane: Aircraft) -> Sum:
    return Sum("stall", "A15", _own(plane, "piloting", "manoeuvre"))
