"""The d20 tests (A5): add the named values, and roll that total or less."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from hexwright_engine.rules.air.combatants import Aircraft, Combatant, GroundUnit
from hexwright_engine.rules.air.options import Options
from hexwright_engine.text import N_, _, format_percent

Terms = tuple[tuple[str, int], ...]

TERM_NAMES = {
    "piloting": N_("piloting"),
    "manoeuvre": N_("manoeuvre"),
    "acceleration": N_("acceleration"),
    "luck": N_("luck"),
    "accuracy": N_("accuracy"),
    "radar": N_("radar"),
    "altitude": N_("altitude"),
    "ew": N_("EW"),
    "countermeasure": N_("countermeasure"),
    "low": N_("low flying"),
    "missile": N_("missile's accuracy"),
    "their-manoeuvre": N_("target's manoeuvre"),
    "their-speed": N_("target's speed"),
    "their-altitude": N_("target's altitude"),
}
PURPOSES = {
    "terrain": N_("Terrain following"),
    "speed": N_("Forcing the speed"),
    "stall": N_("Recovery from a stall"),
    "aerobatics": N_("Aerobatics"),
    "attack": N_("Attack"),
    "evasion": N_("Evasion"),
}


class Test(NamedTuple):
    """A d20 test: what it is for, its rule, and the terms of its target number."""

    purpose: str
    rule: str
    terms: Terms
    fixed: bool = False
    """Whether it takes no modifier, so that its number or less always succeeds (A20, A26)."""
    margin_is_damage: bool = False
    """Whether the target number less the roll is damage, so that an equal roll fails (A21)."""

    @property
    def target_number(self) -> int:
        return sum(value for _name, value in self.terms)

    def passes(self, roll: int, options: Options, modifier: int = 0) -> bool:
        """Return whether a roll passes. A modifier is added to the roll, so more is harder."""
        if self.margin_is_damage:
            return roll + modifier < self.target_number
        if self.fixed:
            return roll <= self.target_number or (options.natural_rolls and roll == 1)
        if options.natural_rolls and roll in (1, 20):
            return roll == 1
        return roll + modifier <= self.target_number

    def chance(self, options: Options, modifier: int = 0) -> float:
        """Return the probability of passing, from 0 to 1."""
        highest = self.target_number - self.margin_is_damage - (0 if self.fixed else modifier)
        # Only a 1 and a 20 can be exceptions.
        ends = self.passes(1, options, modifier) + self.passes(20, options, modifier)
        return (max(0, min(19, highest) - 1) + ends) / 20

    def describe_odds(self, options: Options, modifier: int = 0) -> str:
        """Return the sum and the chance of passing, as text."""
        text = format_terms(self.terms)
        if modifier and not self.fixed:
            text = _("{sum}, with {modifier} on the roll").format(
                sum=text, modifier=format_signed(modifier)
            )
        return f"{text}: {format_percent(self.chance(options, modifier))}"


def format_signed(number: int) -> str:
    """Return a number with its sign, such as "+2"."""
    return f"{'−' if number < 0 else '+'}{abs(number)}"


def format_terms(terms: Iterable[Sequence[Any]]) -> str:
    """Return a sum as text, such as "piloting 5 + manoeuvre 4 = 9"."""
    text, total = "", 0
    for name, value in terms:
        sign = " − " if value < 0 else " + " if text else ""
        text += f"{sign}{_(TERM_NAMES[name])} {abs(value)}"
        total += value
    return f"{text.strip()} = {'−' if total < 0 else ''}{abs(total)}"


def unit_terms(combatant: Combatant, *names: str) -> Terms:
    """Return a unit's named values as the terms of a test."""
    return tuple((name, getattr(combatant, name)) for name in names)


def terrain_test(plane: Aircraft) -> Test:
    """Return the test for flying at altitude 1 over forest or city (A12)."""
    return Test("terrain", "A12", unit_terms(plane, "piloting", "manoeuvre"))


def speed_test(plane: Aircraft) -> Test:
    """Return the test for changing speed by more than the acceleration (A10)."""
    return Test("speed", "A10", unit_terms(plane, "piloting", "acceleration"))


def stall_test(plane: Aircraft) -> Test:
    """Return the test for recovering from a stall (A15)."""
    return Test("stall", "A15", unit_terms(plane, "piloting", "manoeuvre"))


def aerobatics_test(plane: Aircraft) -> Test:
    """Return the test for flying a figure (A14)."""
    return Test("aerobatics", "A14", unit_terms(plane, "piloting", "manoeuvre"))


def evasion_test(target: Aircraft | GroundUnit, accuracy: int, options: Options) -> Test:
    """Return the test for evading a missile of this accuracy (A26, A29)."""
    if isinstance(target, GroundUnit):
        return Test("evasion", "A26", unit_terms(target, "countermeasure"))
    low = (("low", -options.low_evasion_penalty),) if target.altitude == 1 else ()
    terms = (*unit_terms(target, "piloting", "luck", "ew"), ("missile", -accuracy), *low)
    return Test("evasion", "A29", terms)
