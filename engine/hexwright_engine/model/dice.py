"""Dice that depend only on the seed and on what is being rolled for.

So undoing a roll gains nothing, and neither a hidden roll nor a correction shifts any other.
"""

import hashlib
import json
import secrets
from collections.abc import Iterable

from msgspec import Struct

_GUESSABLE_BELOW = 2**40


class Roll(Struct, frozen=True):
    """One die's result, and what it was rolled for."""

    turn: int
    unit: str
    purpose: str
    index: int
    sides: int
    value: int
    typed: bool = False
    """Whether it was thrown at the table or on the forum, and not by the game."""


def draw_seed() -> int:
    """Return a random seed for a new game."""
    # Within what TOML, SQLite and JavaScript's numbers all hold exactly.
    return _GUESSABLE_BELOW + secrets.randbelow(2**53 - _GUESSABLE_BELOW)


def is_guessable(seed: int) -> bool:
    """Return whether the seed could be found by trying each in turn against a few known rolls."""
    return abs(seed) < _GUESSABLE_BELOW


def _roll_key(unit: str, purpose: str, index: int, sides: int) -> tuple[object, ...]:
    """Return the key under which a roll is recognised when its step is run again."""
    # A free roll's purpose ends in its serial number, which a correction may shift.
    return unit, purpose.partition(" #")[0], index, sides


class Dice:
    """The dice of one step. They remember their rolls for its history."""

    def __init__(self, seed: int, recorded: Iterable[Roll] = ()) -> None:
        """Start a step. `recorded` are the rolls that it had before, if it is being run again."""
        self._seed = seed
        self._recorded = {_roll_key(r.unit, r.purpose, r.index, r.sides): r for r in recorded}
        self.rolls: list[Roll] = []

    def roll(
        self,
        turn: int,
        unit: str,
        purpose: str,
        index: int = 0,
        *,
        sides: int = 20,
        typed: int | None = None,
    ) -> Roll:
        """Roll one die, or use the `typed` value in its place."""
        key = json.dumps([self._seed, turn, unit, purpose, index]).encode()
        own = int.from_bytes(hashlib.blake2b(key, digest_size=8).digest()) % sides + 1
        before = self._recorded.get(_roll_key(unit, purpose, index, sides))
        if before and not before.typed:
            own = before.value
        value = own if typed is None else typed
        roll = Roll(turn, unit, purpose, index, sides, value, typed is not None)
        self.rolls.append(roll)
        return roll
