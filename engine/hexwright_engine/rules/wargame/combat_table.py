"""The combat table: its columns (W11), its dice, and what its results mean (W12)."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import msgspec

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State
from hexwright_engine.model.unit_kinds import Table
from hexwright_engine.text import N_, _

TOLERANCE = 1e-9
"""How far apart two sums of fractions may be, and still count as equal."""

_METHODS = {"odds": N_("Odds"), "difference": N_("Difference")}
_BELOW = {"first": N_("Use the first column"), "barred": N_("The attack is barred")}
_SHIFTS = {"add": N_("Add them"), "best": N_("Take the best for the defender")}
_ROWS = [
    ["AE", "AL+AR", "AR", "NE", "DR", "DR"],
    ["AL+AR", "AR", "NE", "DR", "DR", "DL+DR"],
    ["AR", "AR", "DR", "DR", "EX", "DL+DR"],
    ["AR", "NE", "DR", "EX", "DL+DR", "DE"],
    ["NE", "DR", "EX", "DL+DR", "DL+DR2", "DE"],
    ["DR", "DR", "DL+DR", "DE", "DE", "DE"],
]
COMBAT = Table(
    "combat",
    N_("Combat table"),
    (
        Field("method", N_("Columns go by"), "choice", "odds", choices=_METHODS, rule="W11"),
        Field(
            "columns",
            N_("Columns"),
            "words",
            ["1:2", "1:1", "2:1", "3:1", "4:1", "5:1"],
            rule="W11",
        ),
        Field(
            "below_table",
            N_("Below the first column"),
            "choice",
            "first",
            choices=_BELOW,
            rule="W11",
        ),
        Field("shifts", N_("Several shifts"), "choice", "add", choices=_SHIFTS, rule="W11"),
        Field("dice", N_("Dice"), "text", "1d6", rule="W12"),
        Field("rows", N_("Results"), "rows", _ROWS, rule="W12"),
        Field("codes", N_("The game's own codes"), "texts", {}, rule="W12"),
    ),
    single=True,
)

_DECIMAL = r"[0-9]{1,4}(?:[.,][0-9]{1,3})?"
_RATIO = re.compile(rf"({_DECIMAL}) *[:-] *({_DECIMAL})")
_DIFFERENCE = re.compile(rf"[+-]?{_DECIMAL}")
_DICE = re.compile(r"([1-9])?[dD]([2-9]|[1-9][0-9]|100)")
_CODE = re.compile(r"([AD])(?:(E)|([LR])([1-9])?)")
_NOTHING = ("NE", "-", "–", "—")
_MAX_EXPANSIONS = 50
"""The most steps in which a result is expanded, since own codes can multiply each other."""


class Effect(NamedTuple):
    """One part of a result."""

    kind: str
    """One of "E", "L", "R" and "EX", as in the codes; or "text", which is for the GM."""
    on_attackers: bool = False
    amount: int = 1
    text: str = ""


class CombatTable(msgspec.Struct, frozen=True):
    """A game's combat table. Only `errors` may be asked of one that has not been checked."""

    method: str
    columns: tuple[str, ...]
    below_table: str
    shifts: str
    dice: str
    rows: tuple[tuple[str, ...], ...]
    codes: Mapping[str, str]

    @classmethod
    def of(cls, state: State) -> "CombatTable":
        return msgspec.convert(COMBAT.entry(state, ""), cls)

    def parsed_dice(self) -> tuple[int, int]:
        """Return the number of its dice, and of their sides."""
        match = _DICE.fullmatch(self.dice.strip())
        assert match
        return int(match[1] or 1), int(match[2])

    @property
    def least_total(self) -> int:
        """The total of the dice that the first row is for."""
        count, _sides = self.parsed_dice()
        return count

    def _threshold(self, heading: str) -> float | None:
        """Return the least ratio or difference that a column covers, or None if it is neither."""
        text = heading.strip().replace("−", "-").replace("–", "-").replace(",", ".")
        if self.method == "difference":
            return float(text) if _DIFFERENCE.fullmatch(text) else None
        match = _RATIO.fullmatch(text)
        return float(match[1]) / float(match[2]) if match and float(match[2]) else None

    def _compare(self, attack: float, defence: float) -> float:
        """Return the strengths' ratio or difference, whichever the columns go by."""
        if self.method == "difference":
            return attack - defence
        if not defence:
            return math.inf if attack else 0
        return attack / defence

    def is_beyond(self, attack: float, defence: float) -> bool:
        """Return whether the strengths would reach a column that is a whole 1 above the last."""
        return (
            self._compare(attack, defence) + TOLERANCE
            >= (self._threshold(self.columns[-1]) or 0) + 1
        )

    def column_reached(self, attack: float, defence: float) -> int | None:
        """Return the index of the best column that the strengths reach, if they reach any."""
        reached = self._compare(attack, defence)
        count = sum((self._threshold(each) or 0) <= reached + TOLERANCE for each in self.columns)
        return count - 1 if count else None

    def shifted(self, reached: int | None, shift: int) -> int:
        """Return the column after a shift, which stops at the table's ends."""
        return max(0, min(len(self.columns) - 1, (reached or 0) + shift))

    def result(self, column: int, total: int) -> str:
        """Return the result for a total of the dice. One off the table reads the nearest row."""
        row = self.rows[max(0, min(len(self.rows) - 1, total - self.least_total))]
        return self.spelling(row[column])

    def spelling(self, result: str) -> str:
        """Return a result with its codes in capitals, so that "de" and "DE" are one result."""
        if any(effect.kind == "text" for effect in self.effects(result)):
            return result.strip()
        own = {code.strip().upper(): code.strip() for code in self.codes}
        parts = (part.strip().upper() for part in result.split("+"))
        return "+".join(own.get(part, part) for part in parts)

    def chances(self, column: int) -> dict[str, float]:
        """Return the chance of each result in a column, in the order of the rows."""
        count, sides = self.parsed_dice()
        ways = Counter({0: 1})
        for _die in range(count):
            before, ways = ways, Counter()
            for total, number in before.items():
                ways.update(dict.fromkeys(range(total + 1, total + sides + 1), number))
        results: Counter[str] = Counter()
        for total in sorted(ways):
            results[self.result(column, total)] += ways[total]
        return {code: number / sides**count for code, number in results.items()}

    def effects(self, result: str) -> list[Effect]:
        """Return what a result does, in the order that it is written."""
        codes = {code.strip().upper(): meaning for code, meaning in self.codes.items()}
        effects: list[Effect] = []
        # Each text comes with the codes that led to it, so that DR = "DR+DL" has an end.
        waiting: list[tuple[str, frozenset[str]]] = [(result, frozenset())]
        for _step in range(_MAX_EXPANSIONS):
            if not waiting:
                break
            text, used = waiting.pop()
            code = text.strip().upper()
            parts = [part.strip().upper() for part in text.split("+")]
            if code in codes and code not in used:
                waiting.append((codes[code], used | {code}))
            elif parts[1:] and any(p in codes or p == "EX" or _CODE.fullmatch(p) for p in parts):
                waiting += [(part, used) for part in reversed(text.split("+"))]
            elif match := _CODE.fullmatch(code):
                effects.append(Effect(match[2] or match[3], match[1] == "A", int(match[4] or 1)))
            elif code == "EX":
                effects.append(Effect("EX"))
            elif code and code not in _NOTHING:
                effects.append(Effect("text", text=text.strip()))
        return effects

    def errors(self) -> Iterator[InvalidValue]:
        """Yield what is wrong with it. A path ends in the row and the column of a wrong cell."""
        yield from self._column_errors()
        if not _DICE.fullmatch(self.dice.strip()):
            message = _("“{dice}” are not dice for a combat table. Write them like 1d6 or 2d6.")
            yield InvalidValue(message.format(dice=self.dice), "combat", "dice", rule="W12")
            return
        count, sides = self.parsed_dice()
        if len(self.rows) != (totals := count * sides - count + 1):
            message = _(
                "The combat table needs a row for each total of {dice}: {needed}, not {rows}."
            )
            message = message.format(dice=self.dice, needed=totals, rows=len(self.rows))
            yield InvalidValue(message, "combat", "rows", rule="W12")
        for index, row in enumerate(self.rows):
            if len(row) != len(self.columns):
                message = _(
                    "Row {row} of the combat table needs a result for each column: "
                    "{needed}, not {given}."
                )
                message = message.format(row=index + 1, needed=len(self.columns), given=len(row))
                yield InvalidValue(message, "combat", "rows", index, rule="W12")
            for column, (heading, result) in enumerate(zip(self.columns, row, strict=False)):
                if not result.strip():
                    message = _(
                        "Row {row} of the combat table has no result under {column}. Write "
                        "NE if nothing happens."
                    )
                    message = message.format(row=index + 1, column=heading)
                    yield InvalidValue(message, "combat", "rows", index, column, rule="W12")

    def _column_errors(self) -> Iterator[InvalidValue]:
        if not self.columns:
            yield InvalidValue(
                _("The combat table needs a column."), "combat", "columns", rule="W11"
            )
        thresholds = list(map(self._threshold, self.columns))
        for index, heading in enumerate(self.columns):
            if thresholds[index] is None:
                message = (
                    _("Column {number} of the combat table must be odds like 3:1, not “{column}”.")
                    if self.method == "odds"
                    else _(
                        "Column {number} of the combat table must be a difference like +2, "
                        "not “{column}”."
                    )
                ).format(number=index + 1, column=heading)
                yield InvalidValue(message, "combat", "columns", index, rule="W11")
        for index, (one, other) in enumerate(pairwise(thresholds), 1):
            if one is not None and other is not None and other <= one:
                message = _(
                    "The combat table's columns must run from worst to best, but {column} "
                    "comes after {before}."
                )
                message = message.format(column=self.columns[index], before=self.columns[index - 1])
                yield InvalidValue(message, "combat", "columns", index, rule="W11")
