"""Sentences that the rules say to a player."""

import re
from typing import Literal, Self

from msgspec import Struct

from hexwright_engine.errors import HexwrightError
from hexwright_engine.text import _

RULE_NUMBER = "[ACSW][0-9]{1,2}"
_CITED_RULE = re.compile(rf"\(({RULE_NUMBER})\)")
"""A rule's number as a sentence cites it, as in "… (A15)."."""


def rule_name(number: str) -> str:
    """Return a rule's number with the word for a rule. Alone, it would read as a cell's label."""
    return _("Rule {rule}").format(rule=number)


def named_rule_pattern() -> re.Pattern[str]:
    """Return the pattern of a rule as `with_rule_names` cites it. Its group is the number."""
    before, after = map(re.escape, rule_name("\0").split("\0"))
    return re.compile(rf"\({before}({RULE_NUMBER}){after}\)")


def with_rule_names(text: str) -> str:
    """Return the text with each rule that it cites named as one."""
    return _CITED_RULE.sub(lambda cited: f"({rule_name(cited[1])})", text)


class Message(Struct, frozen=True):
    """A sentence for a player, with the rule behind it and how good or bad the news is."""

    text: str
    rule: str = ""
    tone: Literal["plain", "good", "risky", "fatal"] = "plain"

    @classmethod
    def from_error(cls, error: HexwrightError) -> Self:
        return cls(error.message, error.rule or "", "risky")
