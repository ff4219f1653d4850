"""Sentences that the rules say to a player."""

from typing import Literal, Self

from msgspec import Struct

from hexwright_engine.errors import HexwrightError


class Message(Struct, frozen=True):
    """A sentence for a player, with the rule behind it and how good or bad the news is."""

    text: str
    rule: str = ""
    tone: Literal["plain", "good", "risky", "fatal"] = "plain"

    @classmethod
    def from_error(cls, error: HexwrightError) -> Self:
        return cls(error.message, error.rule or "", "risky")
