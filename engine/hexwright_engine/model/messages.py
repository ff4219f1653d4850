"""Sentences that the rules say to a player."""

import re
from typing import Literal, Self

from msgspec import Struct

from hexwright_engine.errors import HexwrightError
from hexwright_engine.text import _

_RULE_NUMBER = "[ACSW][0-9]{1,2}"
_CITED_RULES = re.compile(rf"(?<=\(){_RULE_NUMBER}(?:, {_RULE_NUMBER})*(?=\))")
"""Rules' numbers as a sentence cites them, as in "… (A15)." or "… (S5, S6)."."""


def rule_name(number: str) -> str:
    """Return a rule's number with the word for a rule. Alone, it would read as a cell's label."""
    return _("Rule {rule}").format(rule=number)


def with_rule_names(text: str) -> str:
    """Return the text with each rule that it cites named as one."""
    return _CITED_RULES.sub(lambda cited: ", ".join(map(rule_name, cited[0].split(", "))), text)


def rule_name_pattern() -> str:
    """Return a regular expression for what `rule_name` gives. Its group is the number."""
    before, after = map(re.escape, rule_name("\0").split("\0"))
    return rf"{before}({_RULE_NUMBER})\b{after}"


class Message(Struct, frozen=True):
    """A sentence for a player, with the rule behind it and how good or bad the news is."""

    text: str
    rule: str = ""
    tone: Literal["plain", "good", "risky", "fatal"] = "plain"

    @classmethod
    def from_error(cls, error: HexwrightError) -> Self:
        return cls(error.message, error.rule or "", "risky")
