"""Reads army lists from CSV, in the many ways that people lay them out."""

import re
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files.csv import csv_file
from hexwright_engine.files.csv.header_search import (
    SplitLine,
    find_best_header,
    split_by_every_separator,
)
from hexwright_engine.model.fields import quote_value
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.ruleset.rosters import MAX_POINTS, Pick, Roster, RosterRules, Term, find_term
from hexwright_engine.text import N_, _

_COLUMNS = {
    "name": Term(N_("Name"), ("choice", "unit", "unit name")),
    "slot": Term(N_("Slot"), ("role", "type", "category")),
    "points": Term(N_("Points"), ("pts", "cost", "points cost")),
    "list": Term(N_("List"), ("size", "list size", "army list")),
    "faction": Term(N_("Faction")),
    "side": Term(N_("Side"), ("player",)),
}
_REQUIRED = ("name", "slot", "points")
_UNIT = re.compile(r" ?(pts?\.?|points)$", re.IGNORECASE)
_THOUSANDS = re.compile(r"^([1-9]\d{0,2})[ ,.'’](\d{3})(?![\dEe])")


def read_rosters(
    path: Path,
    rules: RosterRules,
    state: State,
    side: str,
    list_key: str,
    encoding: str | None = None,
) -> dict[str, Roster]:
    """Return each side's roster, with only the lists that the file has.

    `side` and `list_key` apply to choices for which the file names no side or list.
    """
    text = csv_file.read_text(path, encoding)
    reader = _Reader(rules, state, side, list_key)
    for line, _number, cells in csv_file.read_rows(text, _separator(text, path), path):
        try:
            reader.read_row([" ".join(cell.split()) for cell in cells])
        except InvalidValue as error:
            raise FileError(error.message).at(path, line) from None
    if not reader.rosters:
        raise FileError(_("There are no choices under the header.")).at(path)
    return reader.rosters


# The header, and the points


def _separator(text: str, path: Path) -> str:
    """Return the separator by which some line names all the required columns."""

    def rate(line: SplitLine) -> tuple[float, SplitLine]:
        return len(set(_REQUIRED).intersection(_columns(line.titles))), line

    best = find_best_header(text, split_by_every_separator, rate, len(_REQUIRED))
    missing = [key for key in _REQUIRED if not best or key not in _columns(best.titles)]
    if best and not missing:
        return best.separator
    message = _("A header must name the columns {needed}. Not found: {missing}.")
    needed, absent = (
        ", ".join(_(_COLUMNS[key].label) for key in keys) for keys in (_REQUIRED, missing)
    )
    raise FileError(message.format(needed=needed, missing=absent)).at(
        path, best.number if best else None
    )


def _columns(cells: list[str]) -> list[str | None]:
    """Return the column that each cell would name in a header, ignoring text in brackets."""
    return [find_term(re.sub(r"\(.*\)", "", cell), _COLUMNS) for cell in cells]


def _parse_points(text: str) -> int:
    """Parse a points cost. Points are whole, so a mark before three digits means thousands."""
    with suppress(ValueError):
        points = float(_THOUSANDS.sub(r"\1\2", _UNIT.sub("", text)).replace(",", "."))
        if points.is_integer() and 0 <= points <= MAX_POINTS:
            return int(points)
    message = _("Points must be a whole number from 0 to {most}, not {value}.")
    raise InvalidValue(message.format(most=MAX_POINTS, value=quote_value(text)))


# From cells to lists


class _Reader:
    """A reader of rows. A side or a list, once named, applies to the rows below it too."""

    def __init__(self, rules: RosterRules, state: State, side: str, list_key: str) -> None:
        self._rules, self._state, self._side, self._list = rules, state, side, list_key
        self._header: list[str | None] = []
        self.rosters: dict[str, Roster] = {}

    def read_row(self, cells: list[str]) -> None:
        named, filled = _columns(cells), [cell for cell in cells if cell]
        heading = find_term(filled[0], self._rules.lists) if len(filled) == 1 else None
        if set(_REQUIRED) <= set(named):
            self._read_header(cells, named)
        elif heading:
            self._list = heading
        elif self._header and not self._is_total_or_comment(cells):
            self._read_choice(cells)

    def _read_header(self, cells: list[str], named: list[str | None]) -> None:
        for key in _COLUMNS:
            duplicates = [cell for cell, column in zip(cells, named, strict=True) if column == key]
            if len(duplicates) > 1:
                message = _("The columns “{0}” and “{1}” mean the same. Rename one of them.")
                raise InvalidValue(message.format(*duplicates))
        self._header = named

    def _by_column(self, cells: list[str]) -> dict[str, str]:
        present = {key: cell for key, cell in zip(self._header, cells, strict=False) if key}
        return {**dict.fromkeys(_COLUMNS, ""), **present}

    def _is_total_or_comment(self, cells: list[str]) -> bool:
        row = self._by_column(cells)
        if row["slot"]:
            return bool(
                csv_file.TOTAL.search(row["slot"])
                or csv_file.TOTAL.fullmatch(row["name"].rstrip(":"))
            )
        bare_sum = row["points"] and not row["name"]
        return bool(bare_sum or cells[0].startswith("#") or any(map(csv_file.TOTAL.search, cells)))

    def _read_choice(self, cells: list[str]) -> None:
        if any(cells[len(self._header) :]):
            message = _("The row has more cells than the header. Put a text with commas in quotes.")
            raise InvalidValue(message)
        row = self._by_column(cells)
        if row["side"]:
            self._side = self._parse_side(row["side"])
        if row["list"]:
            self._list = self._parse_list(row["list"])
        roster = self.rosters.get(self._side, Roster())
        if roster.faction and row["faction"].casefold() not in ("", roster.faction.casefold()):
            message = _("A side has one faction, and this is a second: “{other}” after “{one}”.")
            raise InvalidValue(message.format(one=roster.faction, other=row["faction"]))
        lists = {}
        if any(row[key] for key in _REQUIRED):
            lists[self._list] = (*roster.lists.get(self._list, ()), self._pick(row))
        if lists or row["faction"]:
            self.rosters[self._side] = roster.updated(Roster(row["faction"], lists))

    def _pick(self, row: dict[str, str]) -> Pick:
        for key in _REQUIRED:
            if not row[key]:
                message = _("The row has nothing under “{column}”.")
                raise InvalidValue(message.format(column=_(_COLUMNS[key].label)))
        return Pick(
            row["name"],
            self._rules.slot_named(normalize("NFKC", row["slot"])),
            _parse_points(row["points"]),
        )

    def _parse_list(self, word: str) -> str:
        if (key := find_term(re.sub(r"[.,]0+$", "", word), self._rules.lists)) is None:
            message = _("{word} is not a list. Choose one of: {names}.")
            names = ", ".join(_(term.label) for term in self._rules.lists.values())
            raise InvalidValue(message.format(word=quote_value(word), names=names))
        return key

    def _parse_side(self, word: str) -> str:
        state = self._state
        sides = {player.name: player.side for player in state.players}
        sides |= {name: side.id for side in state.sides for name in (side.title, side.id)}
        if (name := find_name(word, sides)) is None:
            message = _("There is no side “{word}”. Choose one of: {names}.")
            names = ", ".join(side.title for side in state.sides)
            raise InvalidValue(message.format(word=word, names=names))
        return sides[name]
