"""Dice that depend only on the seed and on what is being rolled for.

So undoing a roll gains nothing, and neither a hidden roll nor a correction shifts any other.
"""

import hashlib
import json
import secrets

from msgspec import Struct


class Roll(Struct, frozen=True):
    turn: int
    unit: str
    purpose: str
    index: int
    sides: int
    value: int
    typed: bool = False
    """Thrown at the table or on the forum, not by the game."""


def draw_seed() -> int:
    # Within what TOML, SQLite and JavaScript's numbers all hold exactly.
    return secrets.randbits(53)


class Dice:
    """Rolls for one step, and remembers them for its history."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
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
        key = json.dumps([self._seed, turn, unit, purpose, index]).encode()
        own = int.from_bytes(hashlib.blake2b(key, digest_size=8).digest()) % sides + 1
        value = own if typed is None else typed
        roll = Roll(turn, unit, purpose, index, sides, value, typed is not None)
        self.rolls.append(roll)
        return roll
